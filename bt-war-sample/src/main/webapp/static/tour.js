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
  button.disabled = true;
  output.textContent = '';
  try {
    const response = await fetch(button.dataset.url, {cache: 'no-store'});
    output.textContent = `${response.status} · ${await response.text()}`;
    output.className = response.ok ? 'allowed' : 'rejected';
  } catch {
    output.textContent = 'The server did not answer.';
    output.className = 'rejected';
  } finally {
    clearInterval(ticker);
    tick();
    button.disabled = false;
  }
}

for (const card of document.querySelectorAll('.demo')) {
  card.querySelector('button').addEventListener('click', () => run(card));
}
