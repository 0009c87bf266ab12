// Added by bt serve --dev. It polls, since a browser keeps only six connections to a host open.
(() => {
  const script = new URL(document.currentScript.src);
  const check = async () => {
    if (!document.hidden) {
      try {
        const response = await fetch(new URL('version', script));
        if (response.ok && (await response.text()) !== script.searchParams.get('version')) {
          location.reload();
          return;
        }
      } catch {
        // The server is restarting.
      }
    }
    setTimeout(check, 600);
  };
  setTimeout(check, 600);
})();
