/** Answers questions about a copy of the plan, off the page's thread. */
import { findBases, findRooms, findWeakPoints, init, planRaid, World } from 'basewright';
import { messageOf } from '../../state/text.js';
import { surveyAll } from './survey.js';

const QUESTIONS = { findBases, findRooms, findWeakPoints, planRaid, surveyAll };

export type Question = keyof typeof QUESTIONS;
export type Answer<Q extends Question> = ReturnType<(typeof QUESTIONS)[Q]>;
export type Arguments<Q extends Question> =
  Parameters<(typeof QUESTIONS)[Q]> extends [World, ...infer Rest] ? Rest : never;

export interface Request {
  question: Question;
  args: unknown[];
  /** Sent when the plan has changed since the last request. */
  blob?: Uint8Array;
}

export type Reply = { answer: unknown } | { error: string };

let world: World | undefined;

async function answer({ question, args, blob }: Request): Promise<Reply> {
  await init();
  if (blob) {
    world?.free();
    world = World.load(blob);
  }
  return { answer: Reflect.apply(QUESTIONS[question], undefined, [world, ...args]) };
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  postMessage(await answer(data).catch((error: unknown): Reply => ({ error: messageOf(error) })));
});
