import { type Signal, signal } from '@preact/signals';

const PREFIX = 'basewright.v1.';

/** A signal that is remembered between visits where the browser allows it. */
export function remembered<T>(
  name: string,
  fallback: T,
  accepts: (value: unknown) => boolean = (value) => typeof value === typeof fallback,
  storage: 'localStorage' | 'sessionStorage' = 'localStorage',
): Signal<T> {
  const preference = signal(fallback);
  attempt(() => {
    const stored: unknown = JSON.parse(window[storage].getItem(PREFIX + name) ?? 'null');
    if (stored !== null && accepts(stored)) preference.value = stored as T;
  });
  const initial = preference.peek();
  let chosen = false;
  preference.subscribe((value) => {
    // A default that was never chosen isn't stored, so that it keeps following the system.
    chosen ||= value !== initial;
    if (chosen) attempt(() => window[storage].setItem(PREFIX + name, JSON.stringify(value)));
  });
  return preference;
}

function attempt(access: () => void): void {
  try {
    access();
  } catch {
    // Storage is blocked or full. The preference then lasts for this visit only.
  }
}
