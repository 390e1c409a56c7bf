/** Three processes with Redis and PostgreSQL. Players build in six worlds from the first test to the last. */
import { setTimeout } from 'node:timers/promises';
import type { Room } from '@colyseus/sdk';
import { init, type Vec3, type World } from 'basewright';
import type { JoinedWorld } from 'basewright/colyseus/client';
import { postgresStore, type WorldStore } from 'basewright/server';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { Cluster, type GameServer, storedWorld, visit } from './support.js';

await init();
const WORLDS = ['a', 'b', 'c', 'd', 'e', 'f'];
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 90_000, interval: 50 });

/** Places floors, each where no other is. A request with no answer is not asked again, since it may have been kept. */
class Builder {
  static #places = 0;
  readonly answered = new Map<number, Vec3>();
  /** Where the server has refused to build, and why. */
  readonly refused = new Map<string, string>();
  #working: Promise<void> | null = null;

  constructor(
    readonly world: string,
    readonly joined: JoinedWorld<Room>,
  ) {}

  async place(): Promise<boolean> {
    const number = Builder.#places++;
    const position: Vec3 = [(number % 60) * 8 - 240, 0, (Math.floor(number / 60) % 60) * 8 - 240];
    const result = await this.joined.replica.place({ item: 'floor_maple', position });
    if (result.ok) expect(this.answered.has(result.id), 'an id was given twice').toBe(false);
    if (result.ok) this.answered.set(result.id, position);
    else if (!result.message.startsWith('The connection is closed')) this.refused.set(`${position}`, result.message);
    return result.ok;
  }

  start(): void {
    const work = async (): Promise<void> => {
      do await Promise.all([this.joined.replica.status === 'ready' && this.place(), setTimeout(150)]);
      while (this.#working);
    };
    this.#working ??= work();
  }

  async rest(): Promise<void> {
    const working = this.#working;
    this.#working = null;
    await working;
  }
}

let cluster: Cluster;
let store: WorldStore;
const builders: Builder[] = [];

async function enter(world: string): Promise<Builder> {
  const asked = { world, key: `the secret of builder ${builders.length}` };
  const builder = new Builder(world, await visit(cluster.servers, asked, { silenceSeconds: 3, patienceSeconds: 90 }));
  builders.push(builder);
  return builder;
}

const layout = (world: World): string[] => [...world.pieces()].map(({ id, position }) => `${id} at ${position}`);
const hostOf = ({ joined }: Builder) => cluster.hostOf(joined);
const at = (server: GameServer): Builder[] => builders.filter((builder) => hostOf(builder) === server);

async function everybodyBuilds(): Promise<void> {
  const before = builders.map(({ answered }) => answered.size);
  for (const builder of builders) builder.start();
  await until(() => builders.every(({ answered }, index) => answered.size > before[index] + 1));
}

/** The server with most players, while they all build. */
async function busiest(): Promise<GameServer> {
  await everybodyBuilds();
  return cluster.servers.toSorted((a, b) => at(b).length - at(a).length)[0];
}

beforeAll(async () => {
  cluster = await Cluster.start(3);
  store = postgresStore(cluster.postgres.url);
  for (const world of WORLDS) await Promise.all([enter(world), enter(world)]);
});

afterAll(async () => {
  for (const { joined } of builders) joined.leave();
  await store.close();
  await cluster.stop();
});

afterEach(async () => {
  await everybodyBuilds();
  await Promise.all(builders.map((builder) => builder.rest()));
  for (const id of WORLDS) {
    const [world, own] = [await storedWorld(store, id), builders.filter((builder) => builder.world === id)];
    const answered = own.flatMap((builder) => [...builder.answered].map(([id, position]) => `${id} at ${position}`));
    const [kept, places] = [new Set(layout(world)), [...world.pieces()].map(({ position }) => `${position}`)];
    expect(
      answered.filter((piece) => !kept.has(piece)),
      'lost',
    ).toEqual([]);
    expect(places.length, 'doubled').toBe(new Set(places).size);
    expect(
      places.filter((place) => own.some(({ refused }) => refused.has(place))),
      'refused, but kept',
    ).toEqual([]);
    for (const { joined } of own) await expect.poll(() => layout(joined.replica.world)).toEqual([...kept]);
    await expect.poll(() => new Set(own.map(({ joined }) => joined.room?.roomId)).size, { message: 'rooms' }).toBe(1);
    world.free();
  }
  for (const { output, child } of cluster.servers) {
    expect(output).not.toContain(cluster.postgres.password);
    expect([child?.exitCode, child?.signalCode], output).toEqual([null, null]);
  }
});

test('the worlds are spread over the processes', async () => {
  await everybodyBuilds();
  expect(new Set(builders.map(hostOf)).size).toBeGreaterThan(1);
});

test('after kill -9, a process’s worlds go on in the others', async () => {
  const victim = await busiest();
  await victim.stop('SIGKILL');
  await until(() => at(victim).length === 0 && builders.every(({ joined }) => joined.replica.status === 'ready'));
  await everybodyBuilds();
  await victim.start();
});

test('a process that was paused until its world had moved writes nothing and answers nothing', async () => {
  const victim = await busiest();
  const { world } = at(victim)[0];
  // This one has the patience to wait for the paused process.
  const loyal = await visit([victim], { world }, { silenceSeconds: 600 });
  await until(() => cluster.hostOf(loyal) === victim);
  victim.child?.kill('SIGSTOP');
  const late = [loyal.replica.place({ item: 'floor_maple', position: [0, 50, 0] }), loyal.replica.salvage(999_999)];
  await until(() => at(victim).length === 0);
  await everybodyBuilds();
  victim.child?.kill('SIGCONT');

  const closed = { ok: false, message: expect.stringMatching(/^The connection is closed/) };
  expect(await Promise.all(late)).toMatchObject([closed, closed]);
  await until(() => victim.output.includes(`Another server has taken ${world}`) && loyal.replica.status === 'ready');
  expect(layout(await storedWorld(store, world)).filter((piece) => piece.includes(',50,'))).toEqual([]);
  loyal.leave();
});

test('while PostgreSQL is down requests are refused with the reason, and nobody loses a room', async () => {
  await everybodyBuilds();
  await cluster.postgres.stop();
  const rooms = builders.map(({ joined }) => joined.room);
  // Those that were taken before the fault was known are answered when the database is back.
  await until(
    () => builders.forEach((builder) => void builder.place()) ?? builders.every(({ refused }) => refused.size),
  );
  const reasons = new Set(builders.flatMap(({ refused }) => [...refused.values()]));
  expect([...reasons]).toEqual(['The server cannot save changes just now.']);
  const newcomer = visit(cluster.servers, { world: 'new' }, { patienceSeconds: 2 });
  await expect(newcomer).rejects.toThrow('The server cannot load worlds just now.');

  await cluster.postgres.start();
  await everybodyBuilds();
  expect(builders.filter(({ joined }, index) => joined.room !== rooms[index])).toEqual([]);
});

test('building goes on while Redis is down, and newcomers find the same rooms once it is back, empty', async () => {
  await cluster.redis.stop();
  await everybodyBuilds();
  await cluster.redis.start();
  const newcomers = await Promise.all(WORLDS.map(enter));
  for (const { world, joined } of newcomers) {
    expect(joined.room?.roomId).toBe(builders.find((builder) => builder.world === world)?.joined.room?.roomId);
  }
});

test('a process that is told to stop hands its worlds on', async () => {
  const leaving = await busiest();
  await leaving.stop('SIGTERM');
  expect(leaving.child?.exitCode, leaving.output).toBe(0);
  await everybodyBuilds();
  await leaving.start();
});
