import { openFromAddress, openLink } from '../files/opening.js';
import { exampleWorld } from '../plans/example.js';
import type { App } from './app.js';

const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** Opens what the address asks for; or else the last plan; or else, on a first visit, the example. */
export async function start(app: App): Promise<void> {
  addEventListener('hashchange', () => fragment().has('plan') && openLink(app));
  const input = new URLSearchParams(location.search).get('open');
  const token = fragment().get('join');
  if (token !== null) return (await import('../shared/join.js')).join(app, token);
  if (fragment().has('plan')) await openLink(app);
  else if (input) await openFromAddress(app, input);

  const { library } = app;
  if (!library.autosave.peek() && !(await library.resume())) await library.adopt(exampleWorld(), 'Example base');
}
