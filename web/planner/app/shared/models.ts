import { effect, untracked } from '@preact/signals';
import { openZippedKit } from '../../state/kit.js';
import type { Planner } from '../../state/planner.js';
import { messageOf } from '../../state/text.js';
import type { SharedSession } from './session.js';

/** Fetches the server's models whenever its items name others than before. Until they are here, solids are drawn. */
export function followModels(planner: Planner, session: SharedSession): () => void {
  let fetchedFor = '[]';
  async function fetchKit(wanted: string): Promise<void> {
    const response = await fetch(`kit?${new URLSearchParams(session.credentials)}`);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    if (response.status === 204) throw new Error('The server was started without --kit.');
    const kit = await openZippedKit(new Uint8Array(await response.arrayBuffer()));
    if (planner.session.peek() === session && fetchedFor === wanted) planner.kit.value = kit;
  }
  return effect(() => {
    if (session.state.value !== 'connected') return;
    const wanted = JSON.stringify(planner.items.value.filter(({ model }) => model));
    if (wanted === fetchedFor) return;
    fetchedFor = wanted;
    untracked(() => fetchKit(wanted)).catch((error: unknown) => {
      fetchedFor = '[]';
      planner.status.notify(`The kit’s models cannot be shown. ${messageOf(error)}`, 'error');
    });
  });
}
