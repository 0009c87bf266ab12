import {onClick} from './busy.js';

// How long past the deadline the answer may take to arrive.
const GRACE_MS = 10000;

const deadline = Number(document.querySelector('#demos').dataset.deadline);

async function run(card) {
  const [button, progress, timing, output] =
    ['button', 'progress', '.timing', 'output'].map(selector => card.querySelector(selector));
  const start = performance.now();
  const tick = () => {
    const elapsed = performance.now() - start;
    progress.value = elapsed / deadline;
    timing.textContent = `${Math.round(elapsed)} ms`;
  };
  const ticker = setInterval(tick, 40);
  output.textContent = '';
  try {
    const response = await fetch(button.dataset.url, {
      method: 'POST',
      headers: {Accept: 'text/plain'},
      signal: AbortSignal.timeout(deadline + GRACE_MS),
    });
    output.textContent = `${response.status} · ${await response.text()}`;
    output.className = response.ok ? 'allowed' : 'rejected';
  } catch {
    output.textContent = 'The server did not answer.';
    output.className = 'rejected';
  } finally {
    clearInterval(ticker);
    tick();
  }
}

for (const card of document.querySelectorAll('.demo')) {
  onClick(card.querySelector('button'), () => run(card));
}
