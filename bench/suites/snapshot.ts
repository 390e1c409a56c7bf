/** How long answers wait while the server takes a snapshot of a large world. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { count, type Suite } from '../bench.js';
import { ask, Crowd, percentile99, withProcess } from '../crowd.js';
import { light } from '../wire.js';
import { samplePieces } from '../worlds/samples.js';

const slowest = (times: readonly number[]): number => times.reduce((a, b) => Math.max(a, b));

const suite: Suite = async (bench) => {
  const [pieces, clients, seconds] = [bench.sizes.large, ...(bench.short ? [4, 0.2] : [200, 10])];
  const file = join(bench.folder, 'large.bwld');
  writeFileSync(file, bench.townBlob(pieces));
  const town = bench.town(pieces);
  const homes = samplePieces(town, clients).map(({ position }) => position);
  const [saving] = bench.race(3, () => town.save());
  town.free();

  return withProcess('host', [file], async (url, server) => {
    const crowd = await Crowd.join(url, homes, light);
    if (!bench.short) await crowd.build(4);
    const quiet = await crowd.build(seconds);
    const busy = await crowd.build(ask(server, 'snapshot').then(() => setTimeout(100 * seconds)));
    const setting = `to ${clients} clients during a snapshot of ${count(pieces)} pieces`;
    return [
      {
        work: `Slowest answer ${setting}`,
        value: slowest(busy),
        beside: { name: 'without', value: slowest(quiet) },
        target: { value: 0.05 },
      },
      {
        work: `99th percentile of the answers ${setting}`,
        value: percentile99(busy),
        beside: { name: '`save`', value: saving },
      },
      { work: 'The server’s peak memory, with that snapshot', unit: 'bytes', value: await ask(server, 'memory') },
    ];
  });
};

export default suite;
