import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { init, World } from 'basewright';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/worlds/random.js';
import { projectPath, scratchFolder } from '../support/paths.js';
import { Client, floor, newWorldPath, start, startProcess } from './support.js';

await init();

test('after SIGKILL at 50 random moments under load, every restart has every answered change', async () => {
  const [world, random] = [newWorldPath(), seeded(6)];
  const answered = new Map<number, number>();
  const snapshots = new Set<string>();
  let next = 0;
  // Long notes fill the journal, so that kills also fall around snapshots.
  const build = async ({ replica }: Client): Promise<void> => {
    const [notebook] = answered.keys();
    while (replica.status === 'ready') {
      const number = next++;
      const note = notebook ? [{ setData: { id: notebook, data: { extension: `${number} `.padEnd(9000, '.') } } }] : [];
      const result = await replica.run([{ place: floor(number) }, ...note]);
      if (result.ok) answered.set(result.added[0], number);
    }
  };

  for (let kills = 0; kills <= 50; kills++) {
    const server = await startProcess(world);
    const clients = await Promise.all([1, 2, 3].map(() => Client.join(server)));
    const restored = clients[0].replica.world;
    const lost = [...answered].filter(
      ([id, number]) => `${restored.get(id)?.position}` !== `${floor(number).position}`,
    );
    expect(lost, `after ${kills} kills`).toEqual([]);
    snapshots.add(World.load(readFileSync(world)).digest());
    const load = Promise.all(clients.flatMap((client) => [build(client), build(client)]));
    await setTimeout(random() * 120);
    server.child.kill('SIGKILL');
    await Promise.all([load, server.exited]);
  }
  expect(answered.size).toBeGreaterThan(100);
  expect(snapshots.size).toBeGreaterThan(1);
});

/** The files of a server that was killed after three placements, and the journal's length after each. */
async function crashed() {
  const world = newWorldPath();
  const server = await startProcess(world);
  const ada = await Client.join(server);
  const ends: number[] = [];
  for (const number of [0, 1, 2]) {
    await ada.place(number);
    ends.push(readFileSync(`${world}.journal`).length);
  }
  server.child.kill('SIGKILL');
  await server.exited;
  return { world, ends, journal: readFileSync(`${world}.journal`) };
}

test('a journal torn at any byte gives the whole entries before the tear, and takes more', async () => {
  const { world, ends, journal } = await crashed();
  for (let length = 0; length <= journal.length; length++) {
    const copy = newWorldPath();
    copyFileSync(world, copy);
    writeFileSync(`${copy}.journal`, journal.subarray(0, length));
    const server = await start({ world: copy });
    const whole = ends.filter((end) => end <= length).length;
    expect(server.world.size, `cut to ${length} bytes`).toBe(whole);
    server.world.place(floor(9));
    await server.close();
    expect(World.load(readFileSync(copy)).size).toBe(whole + 1);
  }
});

test.each([
  ['snapshot', '', /world\.bwld: .*Nothing has been changed/],
  ['journal', '.journal', /journal is damaged at byte \d+, with whole entries after that/],
])('a damaged %s stops the start, and no file is changed', async (_, suffix, message) => {
  const { world } = await crashed();
  const damaged = readFileSync(world + suffix);
  damaged[40] ^= 1;
  writeFileSync(world + suffix, damaged);
  const files = () => [world, `${world}.journal`].map((path) => readFileSync(path));
  const before = files();
  await expect(start({ world })).rejects.toMatchObject({ code: 'corrupt', message: expect.stringMatching(message) });
  expect(files()).toEqual(before);
});

test('a journal is not played into another world', async () => {
  const { world } = await crashed();
  writeFileSync(world, new World({ seed: 5 }).save());
  await expect(start({ world })).rejects.toThrow('holds changes to another');
});

test('a snapshot and journal of version 1 still open', async () => {
  const world = join(scratchFolder(), 'v1.bwld');
  cpSync(projectPath('tests/server/golden'), dirname(world), { recursive: true });
  const server = await start({ world });
  const expected = JSON.parse(readFileSync(join(dirname(world), 'v1.json'), 'utf8'));
  const { time, rules, zones, terrain } = server.world;
  expect({ time, rules, zones, terrain, pieces: [...server.world.pieces()] }).toMatchObject(expected);
});
