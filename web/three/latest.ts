/**
 * Remembers the last value of each setting. Apps set the ghost and the markers on every move of the pointer, mostly to
 * what they were, and a frame is far dearer than the comparison.
 */
export class Latest {
  readonly #values = new Map<string, string>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Calls `apply` unless the setting has this value already. A setting starts as null, which equals an empty list. */
  set(setting: string, value: unknown, apply: () => void): void {
    const isNothing = value === null || value === false || (Array.isArray(value) && value.length === 0);
    const text = isNothing ? undefined : JSON.stringify(value);
    if (text === this.#values.get(setting)) return;
    apply();
    if (text === undefined) this.#values.delete(setting);
    else this.#values.set(setting, text);
    this.#onChange();
  }

  forget(): void {
    for (const setting of this.#values.keys()) this.#values.set(setting, '');
  }
}
