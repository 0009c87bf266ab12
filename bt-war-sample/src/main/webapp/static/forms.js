// Comforts for forms. The server checks everything again, so the forms also work without this file.
const RESEND_AFTER_MS = 3000;

export const isUnsaved = area => area.dataset.unsaved === 'true' || area.value !== area.defaultValue;

let sentAt = -Infinity;
const isSending = () => performance.now() - sentAt < RESEND_AFTER_MS;

// The second click of a double click may even land on the next page.
addEventListener('click', event => {
  if (event.detail > 1 && event.target.closest('a, button')) event.preventDefault();
});

addEventListener('submit', event => {
  if (isSending()) event.preventDefault();
  else sentAt = performance.now();
});

addEventListener('pageshow', event => {
  if (event.persisted) sentAt = -Infinity;
});

addEventListener('beforeunload', event => {
  if ([...document.querySelectorAll('textarea')].some(isUnsaved) && !isSending()) event.preventDefault();
});

// A file far past the limit is refused before any script of ours runs, so it must not be sent at all.
for (const input of document.querySelectorAll('[data-max-bytes]')) {
  const help = document.getElementById(input.getAttribute('aria-describedby'));
  input.addEventListener('change', () => {
    const file = input.files[0];
    const tooLarge = file?.size > Number(input.dataset.maxBytes);
    help.role = 'alert';
    help.classList.toggle('wrong', tooLarge);
    help.textContent = tooLarge ? `${file.name} is too large, and is not attached. ${input.dataset.tooLarge}` : '';
    if (tooLarge) input.value = '';
  });
}
