import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, World, writeGameSave } from 'basewright';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/paths.js';
import { Client, floor, newWorldPath, start } from './support.js';

await init();

function writeSave(folder: string, floors: number): string {
  const world = new World({ rules: { decay: null } });
  for (let number = 0; number < floors; number++) world.place(floor(number), { type: 'player', id: '7' });
  const file = join(folder, 'Structures.dat');
  mkdirSync(folder, { recursive: true });
  const bytes = writeGameSave(world, { now: 1000 }).structures as Uint8Array;
  // The header's "saved at" is now long after the pieces were last active.
  new DataView(bytes.buffer, bytes.byteOffset).setUint32(1, 10_000_000, true);
  writeFileSync(file, bytes);
  return file;
}

test('a game save that is newer than the kept world is reported, and either can be served', async () => {
  const world = join(scratchFolder(), 'PEI');
  const serveOnce = async (reimport = false) => {
    const server = await start({ world, reimport });
    const seen = { size: server.world.size, said: server.problems.map(({ message }) => message).join() };
    server.world.place(floor(50 + seen.size));
    await server.close();
    return seen;
  };
  writeSave(world, 1);
  expect((await serveOnce()).said).toMatch(/Last-active times were reset/);
  expect(await serveOnce()).toEqual({ size: 2, said: '' });

  const later = new Date(Date.now() + 60_000);
  utimesSync(writeSave(world, 10), later, later);
  expect(await serveOnce()).toEqual({ size: 3, said: expect.stringMatching(/is newer.*--reimport/) });
  expect((await serveOnce(true)).size).toBe(10);
  expect((await serveOnce(true)).size).toBe(10);
  expect([1, 2].map((number) => World.load(readFileSync(`${world}.old${number}.bwld`)).size)).toEqual([4, 11]);

  writeFileSync(join(world, 'Structures.dat'), '');
  await expect(serveOnce(true)).rejects.toThrow(/Structures\.dat/);
  expect((await serveOnce()).size).toBe(11);
  await expect(start({ reimport: true })).rejects.toThrow(/Only a game save/);
});

test('names outlast a restart, and go only to those who may join', async () => {
  const options = { world: newWorldPath(), token: 'sesame' };
  const first = await start(options);
  const { replica } = await Client.join(first, { name: 'Ada' });
  const id = replica.actor?.id;
  await first.close();
  const { url } = await start(options);
  expect(await (await fetch(new URL('names?token=sesame', url))).json()).toEqual([[id, 'Ada']]);
  expect((await fetch(new URL('names', url))).status).toBe(401);
});

test('a player can swap its own pieces only, and none where placing is denied', async () => {
  const server = await start({ mode: 'survival' });
  const [ada, bob] = [await Client.join(server), await Client.join(server)];
  const swap = [{ replace: { id: await ada.place(0), item: 'floor_metal' } }];
  expect((await bob.replica.run(swap)).ok).toBe(false);
  expect(await ada.replica.run(swap)).toMatchObject({ ok: true });

  const strict = await start({ mode: 'survival', deny: ['place'] });
  const { replica } = await Client.join(strict);
  const placed = strict.world.place(floor(0), replica.actor ?? undefined);
  const id = placed.ok ? placed.id : 0;
  expect(await replica.run([{ replace: { id, item: 'floor_metal' } }])).toMatchObject({ reason: 'notAllowed' });
});

test('no time passes in plan mode, whoever asks', async () => {
  const server = await start();
  const { replica } = await Client.join(server);
  expect(await replica.run([{ advance: 3600 }])).toMatchObject({ ok: false, reason: 'notAllowed' });
  expect(server.world.time).toBe(0);
});
