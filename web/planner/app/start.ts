import { openFromAddress, openLink } from '../panels/files/opening.js';
import type { Workbench } from '../panels/workbench.js';
import { exampleWorld } from '../state/plans/example.js';

const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** Opens what the address asks for; or else the last plan; or else, on a first visit, the example. */
export async function start(workbench: Workbench): Promise<void> {
  addEventListener('hashchange', () => fragment().has('plan') && openLink(workbench));
  const input = new URLSearchParams(location.search).get('open');
  const token = fragment().get('join');
  if (token !== null) return (await import('./shared/join.js')).join(workbench, token);
  if (fragment().has('plan')) await openLink(workbench);
  else if (input) await openFromAddress(workbench, input);

  const { library } = workbench;
  if (!library.autosave.peek() && !(await library.resume())) await library.adopt(exampleWorld(), 'Example base');
}
