import { init } from 'basewright';
import { render } from 'preact';
import { App, AppContext } from './app/app.js';
import { start } from './app/start.js';
import { messageOf } from './app/text.js';
import { listenForShortcuts } from './ui/shortcuts.js';
import { Workspace } from './ui/Workspace.js';

declare global {
  /** For the browser's console, and for tests. Set once the first plan is open. */
  var basewright: App | undefined;
}

async function main(root: HTMLElement): Promise<void> {
  await init();
  const app = new App();
  root.replaceChildren();
  render(
    <AppContext value={app}>
      <Workspace />
    </AppContext>,
    root,
  );
  listenForShortcuts(app);

  const report = (error: unknown): unknown =>
    app.planner.status.notify(`Something went wrong: ${messageOf(error)}`, 'error');
  addEventListener('error', (event) => event.error && report(event.error));
  addEventListener('unhandledrejection', (event) => report(event.reason));

  await start(app);
  globalThis.basewright = app;
  // Where the browser forbids service workers, the planner works as well, but not offline.
  if (import.meta.env.PROD) navigator.serviceWorker?.register('./sw.js').catch(() => {});
}

main(document.body).catch((error: unknown) => {
  const message = document.createElement('p');
  message.className = 'splash';
  message.textContent = `The planner could not start: ${messageOf(error)} Your plans are still stored in this browser.`;
  document.body.replaceChildren(message);
});
