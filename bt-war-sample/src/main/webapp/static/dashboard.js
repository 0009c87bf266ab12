import {drawChart} from './chart.js';

const LOAD_MS = 5000;
// A browser opens six connections to a site, and the event stream has one of them.
const LOAD_CONNECTIONS = 5;

const $ = selector => document.querySelector(selector);

function showConnection(text, style) {
  $('#connection').textContent = text;
  $('#connection').className = `tag ${style}`;
}

const events = new EventSource('events.bt');
events.onerror = () => showConnection('reconnecting', 'rejected');
events.onmessage = event => {
  const {samples, history, interval} = JSON.parse(event.data);
  showConnection('live', 'allowed');
  for (const name of ['running', 'queued', 'completed', 'timeouts', 'rejected']) {
    $(`#${name}`).textContent = samples.at(-1)[name].toLocaleString('en');
  }
  const draw = (chart, ...names) =>
    drawChart($(`${chart} svg`), names.map(name => samples.map(sample => sample[name])), history, history * interval / 1000);
  draw('#pool', 'running', 'queued');
  draw('#latency', 'median', 'slow');
};

$('#load').addEventListener('click', async ({target: button}) => {
  const end = performance.now() + LOAD_MS;
  const keepBusy = async () => {
    while (performance.now() < end) await (await fetch('work.bt', {method: 'POST'})).text();
  };
  button.disabled = true;
  await Promise.allSettled(Array.from({length: LOAD_CONNECTIONS}, keepBusy));
  button.disabled = false;
});
