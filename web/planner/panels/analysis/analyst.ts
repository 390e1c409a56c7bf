import { useEffect, useState } from 'preact/hooks';
import type { PlannerContext } from '../../state/context.js';
import type { Answer, Arguments, Question, Reply, Request } from './worker.js';

/** Lets a run of edits, or of key presses in a field, end first. */
const SETTLE_MS = 150;

/** A worker that holds a copy of the plan, and answers one question at a time. */
class Analyst {
  #worker: Worker | undefined;
  /** The revision of the plan that the worker holds. */
  #revision: number | undefined;
  #isBusy = false;

  /** Returns a function that calls the question off. */
  ask(planner: PlannerContext, request: Request, onReply: (reply: Reply) => void): () => void {
    this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const revision = planner.revision.peek();
    const blob = revision === this.#revision ? undefined : planner.world.save();
    const finish = (reply: Reply): void => {
      if ('error' in reply) this.stop();
      this.#isBusy = false;
      onReply(reply);
    };
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => finish(data);
    this.#worker.onerror = () => finish({ error: 'The analysis could not be started. Reload the page to try again.' });
    this.#worker.postMessage({ ...request, blob }, blob ? [blob.buffer] : []);
    this.#revision = revision;
    this.#isBusy = true;
    return () => this.#isBusy && this.stop();
  }

  /** Ending the worker is the only way to interrupt it, and frees its copy. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#revision = undefined;
    this.#isBusy = false;
  }
}

export interface Analysis<T> {
  /** While busy, the previous answer. */
  answer?: T;
  error?: string;
  busy: boolean;
  /** Whether the answer is to other arguments, and not only about an earlier state of the plan. */
  isForOthers?: boolean;
}

/** Keeps the answer to a question up to date with the plan. With null for the arguments, nothing is asked. */
export function useAnalysis<Q extends Question>(
  planner: PlannerContext,
  question: Q,
  args: Arguments<Q> | null,
): Analysis<Answer<Q>> {
  const [analyst] = useState(() => new Analyst());
  const [last, setLast] = useState<{ answer?: Answer<Q>; error?: string; asked?: string; about?: string }>({});
  const about = JSON.stringify(args);
  const asked = `${planner.revision.value} ${about}`;

  useEffect(() => () => analyst.stop(), []);
  useEffect(() => {
    if (!args) return;
    let callOff: (() => void) | undefined;
    const timer = setTimeout(() => {
      callOff = analyst.ask(planner, { question, args }, (reply) => setLast({ ...(reply as object), asked, about }));
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      callOff?.();
    };
  }, [asked]);
  return args ? { ...last, busy: last.asked !== asked, isForOthers: last.about !== about } : { busy: false };
}
