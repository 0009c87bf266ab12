// For the pages of a signed-in visitor.
import {isUnsaved} from './forms.js';

const LOCAL_TIME = new Intl.DateTimeFormat(undefined, {
  year: 'numeric', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', timeZoneName: 'short',
});

export function showLocalTimes(root) {
  for (const time of root.querySelectorAll('time')) time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
}

// Takes what is stored off the screen. What the visitor has typed stays, and sending it leads to the sign-in form.
export function showSignedOut() {
  if (document.getElementById('signed-out')) return;
  document.querySelectorAll('[data-private]').forEach(part => part.remove());
  for (const area of document.querySelectorAll('textarea')) {
    if (!isUnsaved(area)) area.defaultValue = '';
  }
  document.querySelector('main').insertAdjacentHTML('afterbegin',
    '<p class="notice deadline" id="signed-out" role="alert">You are signed out. <a href="login">Sign in again</a></p>');
}

// Signing out in one tab clears the others.
const signOuts = new BroadcastChannel('sign-out ' + new URL('.', location));
signOuts.onmessage = showSignedOut;
document.querySelector('form[action$="/logout"]')?.addEventListener('submit', () => signOuts.postMessage(''));

// A browser may keep a whole page for its Back button, even one that was sent with no-store.
addEventListener('pagehide', () => { document.body.hidden = true; });
addEventListener('pageshow', event => { if (event.persisted) location.reload(); });

showLocalTimes(document);
