import { init } from 'basewright';
import { render } from 'preact';
import { keepRoomForTheScene } from './app/room.js';
import { listenForShortcuts } from './app/shortcuts.js';
import { start } from './app/start.js';
import { Workspace } from './app/Workspace.js';
import { keepOffline } from './offline/register.js';
import { askToAbandon } from './panels/files/questions.js';
import { Workbench, WorkbenchContext } from './panels/workbench.js';
import { messageOf } from './state/text.js';

declare global {
  /** For the browser's console, and for tests. Set once the first plan is open. */
  var basewright: Workbench | undefined;
}

async function main(root: HTMLElement): Promise<void> {
  await init();
  const workbench = new Workbench(askToAbandon);
  keepRoomForTheScene(workbench);
  root.replaceChildren();
  render(
    <WorkbenchContext value={workbench}>
      <Workspace />
    </WorkbenchContext>,
    root,
  );
  listenForShortcuts(workbench);

  const report = (error: unknown): unknown =>
    workbench.planner.status.notify(`Something went wrong: ${messageOf(error)}`, 'error');
  addEventListener('error', (event) => event.error && report(event.error));
  addEventListener('unhandledrejection', (event) => report(event.reason));

  await start(workbench);
  globalThis.basewright = workbench;
  const tellOfUpdate = (): unknown => workbench.planner.status.notify('There is a new version. Reload to use it.');
  // Where the browser forbids service workers, the planner works as well, but not offline.
  if (import.meta.env.PROD) keepOffline(tellOfUpdate).catch(() => {});
}

main(document.body).catch((error: unknown) => {
  const message = document.createElement('p');
  message.className = 'splash';
  message.textContent = `The planner could not start: ${messageOf(error)} Your plans are still stored in this browser.`;
  document.body.replaceChildren(message);
});
