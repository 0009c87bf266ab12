// Keeps the list of notes current, whichever window or device changes it.
import {showLocalTimes, showSignedOut} from './private.js';

const RETRY_MS = 3000;

const list = document.getElementById('notes');
let latestRequest = 0;

async function refresh() {
  const request = ++latestRequest;
  const response = await fetch('list?account=' + list.dataset.account);
  const fresh = document.createElement('div');
  fresh.innerHTML = await response.text();
  if (response.status === 401) showSignedOut();
  if (!response.ok || request !== latestRequest) return;

  showLocalTimes(fresh);
  if (fresh.innerHTML.trim() === list.innerHTML.trim()) return;
  const focused = list.contains(document.activeElement) && document.activeElement.id;
  list.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus();
}

function connect() {
  const socket = new WebSocket(new URL('live', location.href.replace(/^http/, 'ws')));
  // If the server cannot be reached, the socket closes too, and the next one catches up.
  const tryRefresh = () => refresh().catch(() => socket.close());
  socket.onmessage = tryRefresh;
  socket.onclose = () => setTimeout(async () => {
    await tryRefresh();
    if (list.isConnected) connect();
  }, RETRY_MS);
}

connect();
