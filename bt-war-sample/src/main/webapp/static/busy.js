// Runs the action on a click, one at a time. A disabled button would lose the keyboard's focus, so this one only says that it is busy.
export function onClick(button, action) {
  button.addEventListener('click', async () => {
    if (button.ariaDisabled === 'true') return;
    button.ariaDisabled = 'true';
    try {
      await action();
    } finally {
      button.ariaDisabled = 'false';
    }
  });
}
