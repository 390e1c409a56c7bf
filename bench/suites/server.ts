/** The real server, in a process of its own on loopback, under the load of many clients. */
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Placement, Result, Vec3 } from 'basewright';
import { Replica } from 'basewright/net';
import { WebSocket } from 'ws';
import { count, median, type Suite } from '../bench.js';
import type { Row } from '../report.js';
import { seeded } from '../worlds/random.js';
import { samplePieces } from '../worlds/samples.js';

const REQUESTS_A_SECOND = 5;

/** Each client keeps a whole replica, and builds in the air above the bases, where nothing is in the way. */
class Client {
  readonly replica: Replica;
  readonly ready: Promise<unknown>;
  readonly #socket: WebSocket;
  readonly #floor: Placement;
  #id = 0;

  constructor(url: string, number: number, [x, , z]: Vec3) {
    const socket = new WebSocket(url);
    this.#socket = socket;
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

  close(): void {
    this.#socket.terminate();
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

const suite: Suite = async (bench) => {
  const [pieces, crowd, seconds] = bench.short ? [1000, 4, 1] : [60_000, 200, 20];
  const file = join(bench.folder, 'served.bwld');
  writeFileSync(file, bench.townBlob(pieces));
  const town = bench.town(pieces);
  const homes = samplePieces(town, crowd).map(({ position }) => position);
  town.free();

  const server = fork(join(dirname(process.argv[1]), 'host.js'), [file], { execArgv: [] });
  const clients: Client[] = [];
  try {
    const [url] = await once(server, 'message');
    for (const [number, home] of homes.entries()) {
      clients.push(new Client(url, number, home));
      await clients[number].ready;
    }
    const [random, start] = [seeded(3), performance.now() + 200];
    const spread = (): number => start + (random() * 1000) / REQUESTS_A_SECOND;
    const times = (await Promise.all(clients.map((it) => load(it, spread(), seconds * REQUESTS_A_SECOND)))).flat();
    server.send('memory');
    const [peak] = await once(server, 'message');

    const setting = `${crowd} clients × ${REQUESTS_A_SECOND} a second, ${count(pieces)} pieces`;
    const slowest = times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)];
    return [
      { work: `Answer time, 99th percentile, ${setting}`, value: slowest, target: { value: 0.05 } },
      { work: 'Answer time, median', value: median(times) },
      { work: 'The server’s peak memory', unit: 'bytes', value: peak },
    ] satisfies Row[];
  } finally {
    for (const client of clients) client.close();
    server.disconnect();
    await once(server, 'exit');
  }
};

export default suite;
