/** Well-behaved clients of the real server, which runs in a process of its own on loopback. */
import assert from 'node:assert/strict';
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Placement, Result, Vec3 } from 'basewright';
import { Replica } from 'basewright/net';
import { WebSocket } from 'ws';
import { seeded } from './worlds/random.js';

export const REQUESTS_A_SECOND = 5;

/** Each client keeps a whole replica, and builds in the air above the bases, where nothing is in the way. */
class Client {
  readonly replica: Replica;
  readonly ready: Promise<unknown>;
  readonly #floor: Placement;
  #id = 0;

  constructor(url: string, number: number, [x, , z]: Vec3) {
    const socket = new WebSocket(url);
    this.#floor = { item: 'floor_metal', position: [x, 60 + 14 * (number % 64), z] };
    this.replica = new Replica((message) => socket.send(message));
    socket.on('message', (data: Buffer, isBinary) => isBinary && this.replica.receive(data));
    socket.on('close', () => this.replica.close());
    this.ready = this.replica.look([x, 0, z]);
  }

  /** A placement, two hits and a salvage, over and over. */
  async ask(turn: number): Promise<Result> {
    if (turn % 4 === 3) return this.replica.salvage(this.#id);
    if (turn % 4 > 0) return this.replica.damage(this.#id, { amount: 50 });
    const result = await this.replica.place(this.#floor);
    if (result.ok) this.#id = result.id;
    return result;
  }
}

/** The seconds that each answer took. They count from when the request was due, so a stall cannot hide itself. */
async function load(client: Client, start: number, turns: number): Promise<number[]> {
  const times: number[] = [];
  for (let turn = 0; turn < turns; turn++) {
    const due = start + (turn * 1000) / REQUESTS_A_SECOND;
    await setTimeout(Math.max(0, due - performance.now()));
    const asked = Math.min(due, performance.now());
    const result = await client.ask(turn);
    assert(result.ok, JSON.stringify(result));
    times.push((performance.now() - asked) / 1000);
  }
  return times;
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
  readonly #clients: Client[] = [];

  /** One client for each home. They leave when the server stops. */
  static async join(url: string, homes: readonly Vec3[]): Promise<Crowd> {
    const crowd = new Crowd();
    for (const [number, home] of homes.entries()) {
      crowd.#clients.push(new Client(url, number, home));
      await crowd.#clients[number].ready;
    }
    return crowd;
  }

  /** The seconds that each answer took. To be run again, it must have come to a whole number of rounds of four. */
  async build(seconds: number): Promise<number[]> {
    const [random, start] = [seeded(3), performance.now() + 200];
    const spread = (): number => start + (random() * 1000) / REQUESTS_A_SECOND;
    return (await Promise.all(this.#clients.map((it) => load(it, spread(), seconds * REQUESTS_A_SECOND)))).flat();
  }
}
