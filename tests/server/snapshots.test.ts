/** Large worlds' snapshots, which another thread makes. It runs the built code, so these use the built server. */
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { init, World } from 'basewright';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Folder } from '../cli/run.js';
import { projectPath } from '../support/paths.js';
import { Client, floor, newWorldPath, start, startProcess } from './support.js';

await init();
const PIECES = 26_000;
const blob = (() => {
  const world = new World({ terrain: null });
  for (let number = 0; number < PIECES; number++) world.spawn(floor(number));
  return world.save();
})();

/** Fills the journal with long notes, and then builds on with short changes. Gives back what was answered last. */
async function buildUntil({ replica }: Client, isDone: () => boolean): Promise<string> {
  let answered = '';
  for (let round = 0; !isDone(); round++) {
    const extension = `${round}`.padEnd(round < 20 ? 60_000 : 0, '.');
    if ((await replica.setData(1, { extension })).ok) answered = extension;
  }
  return answered;
}

async function serveLarge() {
  const world = newWorldPath();
  writeFileSync(world, blob);
  const server = await startProcess(world);
  return { world, server, ada: await Client.join(server) };
}

test('answers go on while a snapshot is made, and their changes follow it in the new journal', async () => {
  const { world, server, ada } = await serveLarge();
  const before = statSync(world).ino;
  const last = await buildUntil(ada, () => statSync(world).ino !== before);
  server.child.kill('SIGKILL');
  await server.exited;
  const inSnapshot = World.load(readFileSync(world)).get(1).data.extension;
  expect(Number(last) - Number.parseInt(inSnapshot, 10)).toBeGreaterThan(3);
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
  const last = Number(await buildUntil(ada, () => ada.replica.status === 'closed'));
  await server.exited;
  expect(existsSync(`${world}.journal.next`)).toBe(true);

  const folder = new Folder();
  folder.run(`convert ${world} copy.bwld`);
  const copy = World.load(folder.read('copy.bwld'));
  expect([last, last + 1]).toContain(Number(copy.get(1).data.extension));
  expect((await start({ world })).world.digest()).toBe(copy.digest());
  expect(existsSync(`${world}.journal.next`)).toBe(false);
});
