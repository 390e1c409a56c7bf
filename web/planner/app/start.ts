import { openFromAddress, openLink } from '../panels/files/opening.js';
import type { Workbench } from '../panels/workbench.js';
import { exampleWorld } from '../state/plans/example.js';
import { isPlanLink } from '../state/plans/link.js';
import { hasSharedWorld, joinLink, lastToken } from '../state/server.js';

/** Opens what the address asks for; or else the last plan; or else, on a first visit, the example. */
export async function start(workbench: Workbench): Promise<void> {
  const { planner, library } = workbench;
  addEventListener('hashchange', async ({ oldURL }) => {
    const before = planner.session.peek();
    await followFragment(workbench);
    // Whoever stays in the shared world should come back to it with a reload.
    if (before.sharing && planner.session.peek() === before) history.replaceState(null, '', oldURL);
  });

  const input = new URLSearchParams(location.search).get('open');
  const isPlain = !input && !location.hash && !library.hasHadPlan;
  if (isPlain && hasSharedWorld()) history.replaceState(null, '', joinLink(lastToken.peek()));
  if (!(await followFragment(workbench)) && input) await openFromAddress(workbench, input);

  if (library.autosave.peek() || planner.session.peek().sharing) return;
  if (!(await library.resume())) await library.adopt(exampleWorld(), 'Example base');
}

/** False if the address is neither a join link nor a plan's link. */
async function followFragment(workbench: Workbench): Promise<boolean> {
  const token = new URLSearchParams(location.hash.slice(1)).get('join');
  if (token !== null) await (await import('./shared/join.js')).join(workbench, token);
  else if (isPlanLink(location.hash)) await openLink(workbench);
  else return false;
  return true;
}
