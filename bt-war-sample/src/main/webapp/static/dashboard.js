import {onClick} from './busy.js';
import {drawChart} from './chart.js';

// The server sends twice a second, so this much silence means that it is gone or frozen.
const SILENCE_MS = 3000;
const LOAD_MS = 5000;
// A browser opens six connections to a site, and the event stream has one of them.
const LOAD_CONNECTIONS = 5;

const connection = document.getElementById('connection');
let events;
let watchdog;

// Without samples, it clears the figures and the charts, so that nothing old passes for current.
function show(state, style, {samples = [], history = 0} = {}) {
  if (connection.textContent !== state) connection.textContent = state;
  connection.className = `tag ${style}`;
  for (const figure of document.querySelectorAll('[data-figure]')) {
    figure.textContent = samples.at(-1)?.[figure.dataset.figure].toLocaleString('en') ?? '–';
  }
  for (const chart of document.querySelectorAll('.chart')) {
    drawChart(chart.querySelector('svg'), samples, chart.dataset.lines.split(' '), history);
  }
}

// EventSource gives up after an error status and never notices silence, so a timer does all the reconnecting.
function expectMessage() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    show('reconnecting', 'rejected');
    connect();
  }, SILENCE_MS);
}

function connect() {
  events?.close();
  events = new EventSource('events');
  events.onerror = () => show('reconnecting', 'rejected');
  events.onmessage = event => {
    show('live', 'allowed', JSON.parse(event.data));
    expectMessage();
  };
  expectMessage();
}

// A hidden tab gives its connection back, or six of them would block the whole site.
function followVisibility() {
  clearTimeout(watchdog);
  events?.close();
  show('connecting', '');
  if (!document.hidden) connect();
}

document.addEventListener('visibilitychange', followVisibility);
followVisibility();

onClick(document.getElementById('load'), () => {
  const end = performance.now() + LOAD_MS;
  const keepBusy = async () => {
    while (performance.now() < end) {
      const response = await fetch('work', {method: 'POST', signal: AbortSignal.timeout(LOAD_MS)});
      await response.text();
      if (!response.ok) return;
    }
  };
  return Promise.allSettled(Array.from({length: LOAD_CONNECTIONS}, keepBusy));
});
