/** Many small worlds on Colyseus, with Redis and PostgreSQL, beside the same players in one `serve` on files. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Room } from '@colyseus/sdk';
import type { Vec3 } from 'basewright';
import type { JoinedWorld } from 'basewright/colyseus/client';
import type { Replica } from 'basewright/net';
import { postgresStore } from 'basewright/server';
import pg from 'pg';
import { type Bench, count, median, type Suite } from '../bench.js';
import { Cluster, visit } from '../cluster/cluster.js';
import { Builder, Crowd, percentile99, withProcess } from '../crowd.js';
import type { Row } from '../report.js';
import { whole } from '../wire.js';
import { town } from '../worlds/town.js';

const [PIECES, PLAYERS] = [1000, 5];
/** Hamlets this many metres apart cannot see each other. */
const SPACING = 500;

type Joined = JoinedWorld<Room>;

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** The numbers up to `total`, a few at a time. */
async function inTurns<T>(total: number, work: (number: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  const lanes = Math.min(4, total);
  const lane = async (first: number): Promise<void> => {
    for (let number = first; number < total; number += lanes) results[number] = await work(number);
  };
  await Promise.all(upTo(lanes).map(lane));
  return results;
}

/** The answer times of one world that has a hamlet, and its players, for each of the cluster's worlds. */
async function onFiles(bench: Bench, worlds: number, seconds: number): Promise<number[]> {
  const [file, world] = [join(bench.folder, 'hamlets.bwld'), town(worlds * PIECES, SPACING)];
  writeFileSync(file, world.save());
  const homes = upTo(worlds).map((hamlet): Vec3 => world.get(1 + hamlet * PIECES)?.position ?? assert.fail());
  world.free();
  let replicas: Replica[] = [];
  const times = await withProcess('host', [file], async (url) => {
    replicas = await inTurns(worlds * PLAYERS, async (number) => {
      const replica = await whole(url);
      assert((await replica.look(homes[number % worlds])).ok);
      return replica;
    });
    const builders = replicas.map(
      (it, number) => new Builder(it, Math.floor(number / worlds), homes[number % worlds], 0),
    );
    const crowd = new Crowd(builders, 1);
    if (!bench.short) await crowd.build(4);
    return crowd.build(seconds);
  });
  while (replicas.some(({ status }) => status !== 'closed')) await setTimeout(20);
  for (const replica of replicas) replica.world.free();
  return times;
}

async function fill({ postgres }: Cluster, worlds: number, blob: Uint8Array): Promise<void> {
  const store = postgresStore(postgres.url);
  await inTurns(worlds, async (number) => {
    const { writer } = await store.take(`${number}`);
    await writer.compact(Promise.resolve(blob));
    await writer.release();
  });
  await store.close();
}

async function usage({ servers }: Cluster): Promise<{ bytes: number; cpuSeconds: number }> {
  const each = await Promise.all(servers.map((server) => server.usage()));
  return { bytes: sum(each.map(({ bytes }) => bytes)), cpuSeconds: sum(each.map(({ cpuSeconds }) => cpuSeconds)) };
}

/** The memory in use after so many visits, each of which loads a world, builds in it and frees it. */
async function churn(cluster: Cluster, worlds: number, visits: number): Promise<number> {
  const client = new pg.Client(cluster.postgres.url);
  await client.connect();
  for (let done = 0; done < visits; done += worlds) {
    await inTurns(Math.min(worlds, visits - done), async (number) => {
      const joined = await visit(cluster.servers, { world: `${number}`, key: 'the key of the visitor' });
      const builder = new Builder(joined.replica, 0, [0, 0, 0], 0);
      assert((await builder.ask()).ok && (await builder.ask()).ok);
      joined.leave();
      await joined.ended;
      joined.replica.world.free();
    });
    while ((await client.query('SELECT FROM basewright_worlds WHERE holder IS NOT NULL')).rowCount)
      await setTimeout(20);
  }
  await client.end();
  return (await usage(cluster)).bytes;
}

/** The seconds until each player of the fullest process has had a change stored again. */
async function recover(cluster: Cluster, players: readonly Joined[], signal: NodeJS.Signals): Promise<number[]> {
  const groups = cluster.servers.map((server) => players.filter((player) => cluster.hostOf(player) === server));
  const victims = groups.reduce((a, b) => (b.length > a.length ? b : a));
  const killed = performance.now();
  await cluster.servers[groups.indexOf(victims)].stop(signal);
  return Promise.all(
    victims.map(async ({ replica }, number) => {
      const floor = { item: 'floor_metal', position: [8 * (number % 32), 900, 8 * (number >> 5)] } as const;
      while (!(await replica.place(floor)).ok) {
        assert(performance.now() - killed < 120_000, 'a player has not come back');
        await setTimeout(50);
      }
      return (performance.now() - killed) / 1000;
    }),
  );
}

async function measure(bench: Bench, cluster: Cluster, players: Joined[]): Promise<Row[]> {
  const [worlds, seconds, loads, processes] = bench.short ? [2, 1, 2, 2] : [200, 20, 1000, 3];
  const files = await onFiles(bench, worlds, seconds);
  await fill(cluster, worlds, bench.townBlob(PIECES));
  const [warm, churned] = [await churn(cluster, worlds, worlds), await churn(cluster, worlds, loads)];

  await cluster.grow(processes - 1);
  const enter = async (number: number) => players.push(await visit(cluster.servers, { world: `${number % worlds}` }));
  const empty = await usage(cluster);
  await inTurns(worlds, enter);
  const idle = await usage(cluster);
  const heights = new Map<string | undefined, number>();
  await inTurns(worlds * (PLAYERS - 1), enter);
  const builders = players.map(({ replica, room }) => {
    heights.set(room?.roomId, (heights.get(room?.roomId) ?? 0) + 1);
    return new Builder(replica, heights.get(room?.roomId) ?? 0, [0, 0, 0], 0);
  });
  assert.equal(heights.size, worlds);
  const crowd = new Crowd(builders, 1);
  if (!bench.short) await crowd.build(4);
  const [before, databaseBefore] = [await usage(cluster), cluster.postgres.cpuSeconds];
  const times = await crowd.build(seconds);
  const [database, active] = [cluster.postgres.cpuSeconds, await usage(cluster)];
  // The short form has no time for a lease to run out.
  const recoveries = await recover(cluster, players, bench.short ? 'SIGTERM' : 'SIGKILL');

  const beside = (value: number) => ({ name: '`serve` on files', value });
  const setting = `${worlds} worlds × ${PLAYERS} clients × 1 a second, on ${processes} processes`;
  const ofWorld = (bytes: number) => ({ unit: 'bytes', value: Math.max(0, bytes - empty.bytes) / worlds }) as const;
  return [
    {
      work: `Cluster: answer time, 99th percentile, ${setting}`,
      value: percentile99(times),
      beside: beside(percentile99(files)),
    },
    { work: 'Median answer time of that cluster', value: median(times), beside: beside(median(files)) },
    {
      work: 'Cluster: the game processes’ CPU time for a request',
      value: (active.cpuSeconds - before.cpuSeconds) / times.length,
    },
    ...(database === null || databaseBefore === null
      ? []
      : [{ work: 'Cluster: PostgreSQL’s CPU time for a request', value: (database - databaseBefore) / times.length }]),
    { work: `Cluster: memory of an idle world of ${count(PIECES)} pieces, with one client`, ...ofWorld(idle.bytes) },
    { work: `Cluster: memory of an active one, with ${PLAYERS} clients`, ...ofWorld(active.bytes) },
    {
      work: `Cluster: a process’s memory after ${count(loads)} more loads and frees`,
      unit: 'bytes',
      value: churned,
      beside: { name: `after the first ${worlds}`, value: warm },
      target: { ratio: 1.05 },
    },
    {
      work: 'Cluster: from `kill -9` until its last player builds again',
      value: Math.max(...recoveries),
      beside: { name: 'the median', value: median(recoveries) },
    },
  ];
}

const suite: Suite = async (bench) => {
  const [cluster, players] = [await Cluster.start(1), [] as Joined[]];
  try {
    return await measure(bench, cluster, players);
  } finally {
    for (const player of players) player.leave();
    await cluster.stop();
  }
};

export default suite;
