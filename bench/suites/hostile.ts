/** How long the others wait while one player makes the server work for nothing. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Owner, type Vec3, World } from 'basewright';
import { serve } from 'basewright/server';
import { WebSocket } from 'ws';
import { count, type Suite } from '../bench.js';
import { Crowd, percentile99, withProcess } from '../crowd.js';
import type { Row } from '../report.js';
import { buildFor, collapse, retries } from '../worlds/nuisances.js';

const KEY = '?key=the-key-of-the-hostile-player';
/** The others build here, out of sight of the roofs. */
const TOWN_X = 2000;

/** Only a server can say whose pieces a key opens. */
async function ownerOfKey(file: string): Promise<Owner> {
  const server = await serve({ world: file, port: 0 });
  const socket = new WebSocket(server.socketUrl + KEY);
  const heard: { person?: { id: string } }[] = [];
  socket.on('message', (data, isBinary) => isBinary || heard.push(JSON.parse(String(data))));
  await once(socket, 'open');
  await Promise.all([server.close(), once(socket, 'close')]);
  return { type: 'player', id: heard.find(({ person }) => person)?.person?.id ?? assert.fail('nobody joined') };
}

const suite: Suite = async (bench) => {
  const [roofs, row, clients, seconds] = bench.short ? [100, 10, 4, 0.8] : [20_000, 600, 50, 12];
  const file = join(bench.folder, 'hostile.bwld');
  const owner = await ownerOfKey(file);
  const world = new World({ terrain: null });
  buildFor(owner, world, roofs);
  writeFileSync(file, world.save());
  // Without its last command, each request does all the work that it is meant to.
  assert(world.run(retries(row).slice(0, -1), owner).ok && world.run(collapse().slice(0, -1), owner).ok);
  assert.equal(world.size, 1 + row);
  world.free();

  const nuisances = [
    ['collapse', roofs, `sends a rolled-back collapse of ${count(roofs)} roofs 200 times at once`],
    ['retries', row, `sends a rolled-back \`placeAll\` of ${row} roofs in the worst order 50 times at once`],
    ['ghosts', TOWN_X, 'floods them with ghosts'],
  ] as const;
  const homes = Array.from({ length: clients }, (_, number): Vec3 => [TOWN_X, 0, number * 4]);
  return withProcess('host', [file], async (url) => {
    const crowd = await Crowd.join(url, homes);
    // The first answers wait for the compiler, which would flatter the ratios.
    if (!bench.short) await crowd.build(4);
    const quiet = { name: 'quiet', value: percentile99(await crowd.build(seconds)) };
    const rows: Row[] = [];
    for (const [kind, size, deed] of nuisances) {
      const times = await withProcess('nuisance', [url + KEY, kind, `${size}`], async (_, player) => {
        const times = await crowd.build(seconds);
        assert.equal(player.exitCode, null);
        return times;
      });
      const work = `Answer time of ${clients} players, 99th percentile, while another ${deed}`;
      rows.push({ work, value: percentile99(times), beside: quiet, target: { ratio: 3 } });
    }
    return rows;
  });
};

export default suite;
