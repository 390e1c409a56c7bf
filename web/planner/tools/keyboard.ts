/** Whether a key press belongs to a field or a dialog, and not to the shortcuts. */
export function isTyping({ target }: KeyboardEvent): boolean {
  const fields = 'dialog, textarea, select, input:not([type=checkbox], [type=range])';
  return target instanceof Element && target.closest(fields) !== null;
}

/** The press as shortcuts name it: "V", "Shift+R", "Ctrl+Z", "?". The Command key counts as Ctrl. */
export function chordOf(event: KeyboardEvent): string {
  const control = event.ctrlKey || event.metaKey;
  // These take Shift or AltGr on many layouts, so only the character counts.
  if (/^[?/[\]]$/.test(event.key) && !control) return event.key;
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const modifiers = [control && 'Ctrl', event.altKey && 'Alt', event.shiftKey && key !== '+' && 'Shift'];
  return [...modifiers.filter(Boolean), key].join('+');
}
