/** The real server under the load of many clients. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import type { Vec3 } from 'basewright';
import { type Bench, count, median, type Suite } from '../bench.js';
import { ask, Crowd, percentile99, REQUESTS_A_SECOND, withProcess } from '../crowd.js';
import type { Row } from '../report.js';
import { light, whole } from '../wire.js';
import { samplePieces } from '../worlds/samples.js';

const TARGET = { value: 0.05 };

/** The seconds from each placement being asked for until another client, which asks nothing, has the piece. */
async function watch(url: string, [x, , z]: Vec3, until: Promise<unknown>): Promise<number[]> {
  const [builder, neighbour] = [await light(url), await whole(url)];
  for (const replica of [builder, neighbour]) await replica.look([x, 0, z]);
  const [position, times] = [[x, -200, z] as const, [] as number[]];
  let [isOver, seen] = [false, (): void => {}];
  neighbour.world.on('spawned', ({ piece }) => piece.position[1] === position[1] && seen());
  void until.finally(() => (isOver = true)).catch(() => {});
  do {
    const [asked, seeing] = [performance.now(), new Promise<void>((resolve) => (seen = resolve))];
    const placed = await builder.place({ item: 'floor_metal', position });
    assert(placed.ok, JSON.stringify(placed));
    await seeing;
    times.push((performance.now() - asked) / 1000);
    await Promise.all([builder.salvage(placed.id), setTimeout(50)]);
  } while (!isOver);
  return times;
}

async function measure(bench: Bench, pieces: number, clients: number, seconds: number): Promise<Row[]> {
  const file = join(bench.folder, `served-${clients}.bwld`);
  writeFileSync(file, bench.townBlob(pieces));
  const town = bench.town(pieces);
  const homes = samplePieces(town, clients).map(({ position }) => position);
  town.free();

  return withProcess('host', [file], async (url, server): Promise<Row[]> => {
    const crowd = await Crowd.join(url, homes, light);
    // The first answers wait for the compiler.
    if (!bench.short) await crowd.build(4);
    const [cpu, loop] = [await ask<number>(server, 'cpu'), performance.eventLoopUtilization()];
    const building = crowd.build(seconds);
    const [times, sightings] = await Promise.all([building, watch(url, homes[0], building)]);
    const { utilization } = performance.eventLoopUtilization(loop);
    const many = `${count(clients)} clients`;
    const setting = `${many} × ${REQUESTS_A_SECOND} a second, ${count(pieces)} pieces`;
    return [
      { work: `Answer time, 99th percentile, ${setting}`, value: percentile99(times), target: TARGET },
      { work: `Answer time, median, ${many}`, value: median(times) },
      { work: `A neighbour sees a new piece, 99th percentile, ${many}`, value: percentile99(sightings) },
      {
        work: `The server’s CPU time for a request, ${many}`,
        value: ((await ask<number>(server, 'cpu')) - cpu) / times.length,
      },
      { work: `The server’s peak memory, ${many}`, unit: 'bytes', value: await ask(server, 'memory') },
      { work: `How busy the thread of ${many} is, in percent`, unit: 'count', value: 100 * utilization },
    ];
  });
}

const suite: Suite = async (bench) =>
  bench.short
    ? measure(bench, 1000, 4, 1)
    : [...(await measure(bench, 60_000, 200, 20)), ...(await measure(bench, 60_000, 1000, 20))];

export default suite;
