import { init } from 'basewright';
import { beforeEach, expect, test, vi } from 'vitest';
import { Client, floor, newWorldPath, start } from './support.js';

const disk = vi.hoisted(() => ({ isFull: false, isBroken: false, heldSyncs: null as (() => void)[] | null }));

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const fault = (code: string): Error => Object.assign(new Error(code), { code });
  return {
    ...fs,
    writeSync(file: number, bytes: Buffer, offset: number, length: number, position: number): number {
      // A disk that fills up takes a part of the write first.
      if (disk.isFull && offset > 0) throw fault('ENOSPC');
      return fs.writeSync(file, bytes, offset, disk.isFull ? 5 : length, position);
    },
    fsyncSync(file: number): void {
      if (disk.isFull || disk.isBroken) throw fault(disk.isFull ? 'ENOSPC' : 'EIO');
      fs.fsyncSync(file);
    },
    fdatasync(file: number, done: (error: Error | null) => void): void {
      if (disk.isBroken) setImmediate(done, fault('EIO'));
      else if (disk.heldSyncs) disk.heldSyncs.push(() => fs.fdatasync(file, done));
      else fs.fdatasync(file, done);
    },
  };
});

await init();
beforeEach(() => void Object.assign(disk, { isFull: false, isBroken: false, heldSyncs: null }));

test('nobody hears of a change before it is synced', async () => {
  const server = await start();
  const [ada, bob] = [await Client.join(server), await Client.join(server)];
  const held: (() => void)[] = [];
  disk.heldSyncs = held;
  const answer = ada.place(0);
  await expect.poll(() => held.length).toBe(1);
  await fetch(new URL('health', server.url));
  expect([server.world.size, ada.replica.world.size, bob.replica.world.size]).toEqual([1, 0, 0]);
  disk.heldSyncs = null;
  held[0]();
  expect(await answer).toBe(1);
});

test('a full disk refuses changes, loses none, and takes them again when it has room', async () => {
  const world = newWorldPath();
  const server = await start({ world });
  const ada = await Client.join(server);
  const health = async (): Promise<number> => (await fetch(new URL('health', server.url))).status;
  await ada.place(0);

  disk.isFull = true;
  expect(await ada.replica.place(floor(1))).toMatchObject({ ok: false, message: expect.stringMatching(/cannot save/) });
  expect([server.world.size, await health()]).toEqual([1, 503]);
  server.world.place(floor(2));

  disk.isFull = false;
  await ada.place(1);
  expect(await health()).toBe(200);
  await server.close();
  expect((await start({ world })).world.size).toBe(3);
});

test('a disk that cannot sync stops the server before it answers', async () => {
  const world = newWorldPath();
  const server = await start({ world });
  const ada = await Client.join(server);
  const kept = await ada.place(0);
  disk.isBroken = true;
  expect(await ada.replica.place(floor(1))).toMatchObject({ ok: false });
  expect(await server.closed).toMatchObject({ code: 'storage' });
  disk.isBroken = false;
  expect((await start({ world })).world.get(kept)).toBeDefined();
});
