/** The system holds these locks, so they end with the process however that ends. A process id would outlive it. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, existsSync, fstatSync, openSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, dirname } from 'node:path';
import { ServerError } from '../error.js';
import { codeOf, remove } from './files.js';

/** On macOS and the BSDs, opening with this flag takes a lock. Node has no name for it. */
const O_EXLOCK = 0x20;

type Unlock = () => void;

/** Keeps other writers off a file. `warn` is told if the lock cannot reach other containers. */
export async function lock(path: string, warn: (line: string) => void = () => {}): Promise<Unlock> {
  const held: Unlock[] = [];
  const unlock = (): void => {
    for (const release of held.splice(0).reverse()) release();
  };
  try {
    const isLinux = ['linux', 'android'].includes(process.platform);
    // Version 0.1 takes only the name, which other containers cannot see.
    if (isLinux || process.platform === 'win32') held.push(await holdName(path));
    if (process.platform !== 'win32') held.push(holdFile(`${path}.lock`, isLinux, warn));
    return unlock;
  } catch (error) {
    unlock();
    if (!['EADDRINUSE', 'EAGAIN'].includes(codeOf(error))) throw error;
    throw new ServerError('locked', `Another server is running ${path}, or a command is writing it. Stop that first.`);
  }
}

async function holdName(path: string): Promise<Unlock> {
  const { dev, ino } = statSync(dirname(path), { bigint: true });
  const name = createHash('sha256')
    .update(`${dev} ${ino} ${basename(path)}`)
    .digest('hex');
  const holder = createServer((socket) => socket.destroy()).unref();
  const prefix = process.platform === 'win32' ? '\\\\.\\pipe\\' : '\0';
  await once(holder.listen({ path: `${prefix}basewright-${name}`, exclusive: true }), 'listening');
  return () => holder.close();
}

function holdFile(path: string, isLinux: boolean, warn: (line: string) => void): Unlock {
  for (;;) {
    const file = openLockFile(path, isLinux ? 0 : constants.O_NONBLOCK | O_EXLOCK);
    try {
      if (isLinux) flock(file, path, warn);
    } catch (error) {
      closeSync(file);
      throw error;
    }
    // The last holder removes the file, and may have done so after it was opened here.
    if (statSync(path, { throwIfNoEntry: false })?.ino === fstatSync(file).ino) {
      return () => {
        remove(path);
        closeSync(file);
      };
    }
    closeSync(file);
  }
}

/** NFS locks only a file that is open for writing. One that another account has left may only be read. */
function openLockFile(path: string, flags: number): number {
  try {
    return openSync(path, flags | constants.O_CREAT | constants.O_RDWR);
  } catch (error) {
    if (codeOf(error) !== 'EACCES' || !existsSync(path)) throw error;
    return openSync(path, flags | constants.O_RDONLY);
  }
}

/** Node has no such call. The lock belongs to the open file, so it stays when the program that took it has ended. */
function flock(file: number, path: string, warn: (line: string) => void): void {
  const env = { PATH: `${process.env.PATH ?? '/bin'}:/usr/bin:/bin` };
  const { status, stderr, error } = spawnSync('flock', ['-n', '3'], { stdio: ['ignore', 'ignore', 'pipe', file], env });
  if (status === 0) return;
  if (status === 1 && stderr.length === 0) throw Object.assign(new Error(`${path} is locked`), { code: 'EAGAIN' });
  warn(`A server in another container is not kept out, since "flock" could not lock ${path}: ${error ?? stderr}`);
}
