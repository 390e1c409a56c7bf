/** The systems that a server runs on: Windows with a virus scanner, network drives, and containers. */
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import { init, World } from 'basewright';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { COMMAND } from '../cli/run.js';
import { Client, floor, newWorldPath, start } from './support.js';

const disk = vi.hoisted(() => ({ held: '', tries: 0, failures: 0, folderSync: '' }));

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const fault = (code: string): Error => Object.assign(new Error(code), { code });
  return {
    ...fs,
    renameSync(from: string, to: string): void {
      if (disk.held && ++disk.tries % (disk.failures + 1) !== 0) throw fault(disk.held);
      fs.renameSync(from, to);
    },
    fsyncSync(file: number): void {
      if (disk.folderSync && fs.fstatSync(file).isDirectory()) throw fault(disk.folderSync);
      fs.fsyncSync(file);
    },
  };
});

await init();
beforeEach(() => void Object.assign(disk, { held: '', tries: 0, failures: 2, folderSync: '' }));

test.each([
  { held: 'EPERM' },
  { held: 'EBUSY' },
  { held: 'EACCES' },
  { folderSync: 'EINVAL' },
  { folderSync: 'EPERM' },
])('a server starts, stores and stops in spite of %j', async (faults) => {
  Object.assign(disk, faults);
  const server = await start();
  await (await Client.join(server)).place(0);
  await server.close();
  expect([await server.closed, readdirSync(dirname(server.store))]).toEqual([null, ['world.bwld']]);
  expect(World.load(readFileSync(server.store)).size).toBe(1);
});

test('a snapshot whose file stays held leaves the changes in the journal', async () => {
  const server = await start();
  server.world.place(floor(0));
  Object.assign(disk, { held: 'EBUSY', failures: 1000 });
  const wait = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  await server.close();
  wait.mockRestore();
  disk.held = '';
  expect([await server.closed, (await start({ world: server.store })).world.size]).toEqual([null, 1]);
});

test.runIf(process.platform === 'linux')('a server of version 0.1 is kept out, and keeps this one out', async () => {
  const world = newWorldPath();
  const { dev, ino } = statSync(dirname(world), { bigint: true });
  const path = `\0basewright-${createHash('sha256').update(`${dev} ${ino} world.bwld`).digest('hex')}`;
  const old = createServer();
  await once(old.listen(path), 'listening');
  await expect(start({ world })).rejects.toMatchObject({ code: 'locked' });
  await once(old.close(), 'close');
  await start({ world });
  await expect(once(old.listen(path), 'listening')).rejects.toMatchObject({ code: 'EADDRINUSE' });
});

const UNSHARE = ['--user', '--map-root-user', '--net', '--pid', '--fork', '--kill-child'];

describe.skipIf(spawnSync('unshare', [...UNSHARE, 'true']).status !== 0)('containers that share a volume', () => {
  /** Resolves to the first thing that the command says. */
  async function contained(...line: string[]) {
    const child = spawn('unshare', [...UNSHARE, process.execPath, COMMAND, ...line, '--json']);
    const gone = once(child, 'close');
    onTestFinished(() => void child.kill('SIGKILL'));
    return { child, gone, said: JSON.parse(String(await once(child.stdout, 'data'))) };
  }
  const LOCKED = { error: { code: 'locked' } };

  test('keep each other out, until the holder is killed', async () => {
    const world = newWorldPath();
    const first = await contained('serve', world);
    expect(first.said).toMatchObject({ store: world });
    expect((await contained('serve', world)).said).toMatchObject(LOCKED);
    expect((await contained('prune', world, '--floating', '--write')).said).toMatchObject(LOCKED);
    await expect(start({ world })).rejects.toMatchObject({ code: 'locked' });

    first.child.kill('SIGKILL');
    await first.gone;
    const rivals = await Promise.all([1, 2, 3].map(() => contained('serve', world)));
    expect(rivals.map(({ said }) => said.error?.code ?? 'serving').sort()).toEqual(['locked', 'locked', 'serving']);
  });
});
