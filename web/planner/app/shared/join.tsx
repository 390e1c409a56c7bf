import { effect, untracked } from '@preact/signals';
import type { Vec3 } from 'basewright';
import type { Workbench } from '../../panels/workbench.js';
import { frameLargestBase } from '../../state/framing.js';
import { add } from '../../state/geometry.js';
import type { Planner } from '../../state/planner.js';
import { remembered } from '../../state/preferences.js';
import { hasSharedWorld, lastToken } from '../../state/server.js';
import { Badge } from './Badge.js';
import { followModels } from './models.js';
import { followNames } from './names.js';
import { askForLink, askWhoIsJoining } from './questions.js';
import { SharedSession } from './session.js';
import './shared.css';

const REGION = 128;
const LOOK_AGAIN_MS = 1000;

/** Shows the world of the server that served this page. Resolves once it is there, or the first try has failed. */
export async function join({ planner, library }: Workbench, token: string): Promise<void> {
  const { hash } = location;
  const stops: (() => void)[] = [];
  const session = new SharedSession(token, () => {
    for (const stop of stops) stop();
    // Otherwise a reload would leave the plan that was opened instead.
    if (location.hash === hash) history.replaceState(null, '', location.pathname);
  });
  session.Badge = () => <Badge session={session} />;
  if (!(await library.join(session))) return session.close();
  lastToken.value = token;

  stops.push(
    followCamera(planner, session),
    followModels(planner, session),
    followNames(session),
    askForNameOnce(session),
    session.denial.subscribe((reason) => {
      if (reason && token === '' && hasSharedWorld() && !session.replica.actor) askForLink(session);
      else if (reason) planner.status.notify(reason, 'error');
    }),
  );
  await planner.status.work('Joining the shared world', () => {
    return new Promise<void>((resolve) => {
      stops.push(
        resolve,
        session.state.subscribe((state) => state !== 'connecting' && resolve()),
      );
    });
  });
}

function askForNameOnce(session: SharedSession): () => void {
  let isNeeded = session.name.peek() === '';
  return session.state.subscribe((state) => {
    if (state !== 'connected' || !isNeeded) return;
    isNeeded = false;
    askWhoIsJoining(session);
  });
}

/** A survival server sends only the regions around where the camera looks, so a return starts where the last visit ended. */
function followCamera(planner: Planner, session: SharedSession): () => void {
  const isPoint = (value: unknown): boolean =>
    Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
  const lastTarget = remembered<Vec3 | null>('sharedTarget', null, isPoint);
  let hasFramed = false;
  let asked = '';
  let retry: ReturnType<typeof setTimeout> | undefined;

  const frame = (): void => {
    const target = lastTarget.peek();
    if (session.replica.editor || !target) frameLargestBase(planner);
    else planner.frameBox(add(target, [-20, 0, -20]), add(target, [20, 8, 20]));
  };
  const look = async (): Promise<void> => {
    const result = await session.replica.look(planner.target.peek());
    clearTimeout(retry);
    if (!result.ok && result.reason === 'rateLimited') retry = setTimeout(look, LOOK_AGAIN_MS);
  };
  const stop = effect(() => {
    if (session.state.value !== 'connected') {
      asked = '';
      return;
    }
    if (!hasFramed) untracked(frame);
    hasFramed = true;
    const target = planner.target.value;
    const region = [target[0], target[2]].map((along) => Math.floor(along / REGION)).join();
    if (region !== asked) untracked(look);
    asked = region;
    if (!session.replica.editor) lastTarget.value = target;
  });
  return () => {
    stop();
    clearTimeout(retry);
  };
}
