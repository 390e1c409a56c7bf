/** The process of the server that the suites load. It stops when its parent does. */
import assert from 'node:assert/strict';
import { existsSync, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { serve } from 'basewright/server';

const [file] = process.argv.slice(2);
const server = await serve({ world: file, host: '127.0.0.1', port: 0, mode: 'survival', allow: ['damage'] });

/** Writes long notes on a piece until the journal has brought about a snapshot, and that is in place. */
async function snapshot(): Promise<number> {
  const [{ ino }, journal] = [statSync(file), `${file}.journal`];
  for (let note = 0; statSync(file).ino === ino || existsSync(`${journal}.next`); note++) {
    assert(server.world.setData(1, { extension: `${note}`.padEnd(60_000) }).ok);
    await setTimeout(20);
  }
  return statSync(file).size;
}

const QUESTIONS: Record<string, () => unknown> = {
  memory: () => process.resourceUsage().maxRSS * 1024,
  cpu: () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6,
  snapshot,
};

process.on('message', async (question: string) => process.send?.(await QUESTIONS[question]()));
process.on('disconnect', () => server.close());
process.send?.(server.socketUrl);
