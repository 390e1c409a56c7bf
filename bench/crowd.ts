/** Well-behaved clients of real servers, which run in processes of their own on loopback. */
import assert from 'node:assert/strict';
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Placement, Result, Vec3 } from 'basewright';
import type { Replica } from 'basewright/net';
import { type Connect, whole } from './wire.js';
import { seeded } from './worlds/random.js';

export const REQUESTS_A_SECOND = 5;

/** It builds in the air above the bases, where nothing is in the way. Those near each other need levels of their own. */
export class Builder {
  readonly #replica: Replica;
  readonly #floor: Placement;
  readonly #hits: number;
  #id = 0;
  #turn = 0;

  constructor(replica: Replica, level: number, [x, , z]: Vec3, hits = 2) {
    [this.#replica, this.#hits] = [replica, hits];
    this.#floor = { item: 'floor_metal', position: [x, 60 + 14 * level, z] };
  }

  /** A placement, the hits and a salvage, over and over. */
  async ask(): Promise<Result> {
    const step = this.#turn++ % (this.#hits + 2);
    if (step > this.#hits) return this.#replica.salvage(this.#id);
    if (step > 0) return this.#replica.damage(this.#id, { amount: 50 });
    const result = await this.#replica.place(this.#floor);
    if (result.ok) this.#id = result.id;
    return result;
  }
}

export const percentile99 = (times: readonly number[]): number =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)];

/** Runs one of the benchmark's programs for as long as `use` takes, which is given the first thing that it says. */
export async function withProcess<T>(
  name: string,
  args: string[],
  use: (said: string, child: ChildProcess) => Promise<T>,
): Promise<T> {
  const child = fork(join(dirname(process.argv[1]), `${name}.js`), args, { execArgv: [] });
  const exited = once(child, 'exit');
  try {
    const [said] = await Promise.race([once(child, 'message'), exited.then(() => assert.fail(`${name} has stopped`))]);
    return await use(said, child);
  } finally {
    if (child.connected) child.disconnect();
    await exited;
  }
}

export class Crowd {
  readonly #builders: readonly Builder[];
  readonly #gapMs: number;

  constructor(builders: readonly Builder[], requestsASecond = REQUESTS_A_SECOND) {
    [this.#builders, this.#gapMs] = [builders, 1000 / requestsASecond];
  }

  /** One client for each home. They leave when the server stops. */
  static async join(url: string, homes: readonly Vec3[], connect: Connect = whole): Promise<Crowd> {
    const builders: Builder[] = [];
    const levels: number[] = [];
    for (const [number, home] of homes.entries()) {
      const taken = levels.filter((_, other) => Math.hypot(homes[other][0] - home[0], homes[other][2] - home[2]) < 20);
      for (levels[number] = 0; taken.includes(levels[number]); ) levels[number]++;
      const replica = await connect(url);
      assert((await replica.look(home)).ok);
      builders.push(new Builder(replica, levels[number], home));
    }
    return new Crowd(builders);
  }

  /** The seconds that each answer took. They count from when the request was due, so a stall cannot hide itself. */
  async build(until: number | Promise<unknown>): Promise<number[]> {
    const [random, start, times] = [seeded(3), performance.now() + 200, [] as number[]];
    let end = typeof until === 'number' ? start + 1000 * until : Number.POSITIVE_INFINITY;
    const work = async (builder: Builder): Promise<void> => {
      for (let due = start + random() * this.#gapMs; due < end; due += this.#gapMs) {
        await setTimeout(Math.max(0, due - performance.now()));
        const asked = Math.min(due, performance.now());
        const result = await builder.ask();
        if (!result.ok) assert.fail(JSON.stringify(result));
        times.push((performance.now() - asked) / 1000);
      }
    };
    const ending = typeof until === 'number' || until.finally(() => (end = performance.now()));
    await Promise.all([ending, ...this.#builders.map(work)]);
    return times;
  }
}

/** Asks a process of the benchmark's, and gives its reply. */
export async function ask<Reply>(child: ChildProcess, question: string): Promise<Reply> {
  child.send(question);
  return (await once(child, 'message'))[0];
}
