import { type Signal, signal } from '@preact/signals';
import type { PieceId, Thing, Vec3, World } from 'basewright';
import { useEffect } from 'preact/hooks';
import type { Coloring } from '../../state/context.js';
import { add, distance, locate, subtract } from '../../state/geometry.js';
import type { Planner } from '../../state/planner.js';
import type { Session } from '../../state/session.js';
import { messageOf } from '../../state/text.js';
import type { Analysis } from '../analysis/analyst.js';
import { useSettled } from '../controls/hooks.js';
import { useWorkbench } from '../workbench.js';

/** More outlines than this take too long to make, and are too many to tell apart. */
const MOST_GHOSTS = 1500;
/** Less than a panel's usual, as the user is waiting for these answers. */
const PATIENCE = 2;

/** A hook for a value that lasts as long as the plan is open, also while another job or panel is shown. */
export function keptForPlan<T>(initial: T): () => Signal<T> {
  const kept = new WeakMap<Session, Signal<T>>();
  return () => {
    const session = useWorkbench().planner.session.value;
    const value = kept.get(session) ?? signal(initial);
    kept.set(session, value);
    return value;
  };
}

export function inFork<T>(world: World, trial: (fork: World) => T): T {
  const fork = world.fork();
  try {
    return trial(fork);
  } finally {
    fork.free();
  }
}

/**
 * Keeps the outcome of a function of the package up to date with the plan. It is given a fork, so it serves
 * for a preview. With null for the question, nothing is asked.
 */
export function useTrial<Question, T>(
  question: Question | null,
  trial: (world: World, question: Question) => T,
): Analysis<T> {
  const { planner } = useWorkbench();
  const session = planner.session.value;
  const asked = `${planner.revision.value} ${JSON.stringify(question)}`;
  const last = useSettled(
    () => {
      if (question === null || session !== planner.session.peek()) return { asked };
      try {
        return { asked, answer: inFork(session.world, (world) => trial(world, question)) };
      } catch (error) {
        return { asked, error: messageOf(error) };
      }
    },
    [asked],
    PATIENCE,
  );
  return question === null ? { busy: false } : { ...last, busy: last?.asked !== asked };
}

export type Coat = readonly [color: string, label: string, ids: Iterable<PieceId>];

/** Colours pieces while the component is shown. Where coats overlap, the later one shows. */
export function useCoats<T>(subject: T | undefined, coatsOf: (subject: T) => readonly Coat[]): void {
  const { coloring } = useWorkbench().planner;
  useEffect(() => {
    if (subject === undefined) return;
    const coats = coatsOf(subject);
    const own: Coloring = {
      pieces: new Map(coats.flatMap(([color, , ids]) => Array.from(ids, (id) => [id, color] as const))),
      legend: coats.map(([color, label]) => ({ color, label })),
    };
    coloring.value = own;
    return () => {
      if (coloring.peek() === own) coloring.value = null;
    };
  }, [subject]);
}

/** Those of the pieces that are worth drawing as ghosts: all, or the nearest to a point. */
export function nearest(world: World, ids: readonly PieceId[], point: Vec3): readonly PieceId[] {
  if (ids.length <= MOST_GHOSTS) return ids;
  return Array.from(locate(world, ids), ({ id, position }) => ({ id, away: distance(position, point) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_GHOSTS)
    .map(({ id }) => id);
}

export function flyTo(planner: Planner, point: Vec3): void {
  planner.frameBox(subtract(point, [1, 1, 1]), add(point, [1, 1, 1]));
}

/** Flies to a thing and, if it is a piece, selects it. */
export function visit(planner: Planner, { id, position }: Pick<Thing, 'id' | 'position'>): void {
  planner.selection.value = id !== null && planner.world.get(id) ? [id] : [];
  if (position) flyTo(planner, position);
  else planner.status.notify('Where this vehicle stands takes the save’s Vehicles.dat. Trains’ cars have no place.');
}
