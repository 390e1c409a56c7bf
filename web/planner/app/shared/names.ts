import { effect } from '@preact/signals';
import { playerNames } from '../../state/owners.js';
import type { SharedSession } from './session.js';

/** Keeps `playerNames` up to date: with those who are here, and with those whom the server remembers. */
export function followNames(session: SharedSession): () => void {
  const leaving = new AbortController();
  async function fetchNames(): Promise<void> {
    const response = await fetch(`names?${new URLSearchParams(session.credentials)}`, { signal: leaving.signal });
    const remembered: [string, string][] = await response.json();
    playerNames.value = new Map([...remembered, ...(playerNames.peek() ?? [])]);
  }
  playerNames.value = new Map();
  const stops = [
    // Without the list, those who are away show as unnamed until the next connection.
    session.state.subscribe((state) => state === 'connected' && fetchNames().catch(() => {})),
    effect(() => {
      const known = playerNames.peek() ?? new Map();
      const here = new Map(session.people.all.value.map(({ id, name }) => [id, name]));
      if ([...here].some(([id, name]) => known.get(id) !== name)) playerNames.value = new Map([...known, ...here]);
    }),
  ];
  return () => {
    leaving.abort();
    for (const stop of stops) stop();
    playerNames.value = null;
  };
}
