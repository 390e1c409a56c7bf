/** Large worlds' snapshots, which another thread makes. It runs the built code, so these use the built server. */
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { init, World } from 'basewright';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Folder } from '../cli/run.js';
import { projectPath } from '../support/paths.js';
import { Client, newWorldPath, start, startProcess } from './support.js';

await init();
const PIECES = 100_001;
const blob = (() => {
  const world = new World({ terrain: null });
  for (let number = 0; number < PIECES; number++) {
    world.spawn({ item: 'floor_maple', position: [(number % 320) * 10, 0, Math.floor(number / 320) * 10] });
  }
  return world.save();
})();

/** Counts up in a piece's data, within the rate limit. Gives back the number that was answered last. */
async function buildUntil({ replica }: Client, isDone: () => boolean): Promise<number> {
  let answered = 0;
  while (!isDone() && replica.status === 'ready') {
    const [{ ok }] = await Promise.all([replica.setData(1, { extension: `${answered + 1}` }), setTimeout(10)]);
    if (ok) answered++;
  }
  return answered;
}

/** Its journal has just outgrown the limit. */
async function serveLarge() {
  const world = newWorldPath();
  writeFileSync(world, blob);
  const server = await startProcess(world);
  const [ada, writer] = [await Client.join(server), await Client.join(server)];
  await ada.replica.setData(1, { extension: '0' });
  for (let id = 2; (id - 2) * 60_000 < Math.max(1 << 20, blob.length); id++) {
    expect(await writer.replica.setData(id, { extension: `${id}`.padEnd(60_000, '.') })).toMatchObject({ ok: true });
  }
  return { world, server, ada };
}

test('answers go on while a snapshot is made, and their changes follow it in the new journal', async () => {
  const { world, server, ada } = await serveLarge();
  const last = await buildUntil(ada, () => statSync(world).size !== blob.length);
  server.child.kill('SIGKILL');
  await server.exited;
  const inSnapshot = World.load(readFileSync(world)).get(1).data.extension;
  expect(last - Number(inSnapshot)).toBeGreaterThan(2);
  expect((await start({ world })).world.digest()).toBe(ada.replica.world.digest());
});

test.each([
  ['before the snapshot is in place', { file: 'world.bwld$' }],
  ['between the snapshot and its journal', { file: 'world.bwld$', after: true }],
])('a kill %s loses nothing', async (_, fault) => {
  vi.stubEnv('NODE_OPTIONS', `--import=${pathToFileURL(projectPath('tests/cli/faults.mjs'))}`);
  vi.stubEnv('FAULT', JSON.stringify({ ...fault, signal: 'SIGKILL' }));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { world, server, ada } = await serveLarge();
  vi.unstubAllEnvs();
  const last = await buildUntil(ada, () => false);
  await server.exited;
  expect(existsSync(`${world}.journal.next`)).toBe(true);

  const folder = new Folder();
  folder.run(`convert ${world} copy.bwld`);
  const copy = World.load(folder.read('copy.bwld'));
  expect([last, last + 1]).toContain(Number(copy.get(1).data.extension));
  expect((await start({ world })).world.digest()).toBe(copy.digest());
  expect(existsSync(`${world}.journal.next`)).toBe(false);
});
