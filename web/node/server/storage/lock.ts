import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, openSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, dirname } from 'node:path';
import { ServerError } from '../error.js';

/** On macOS and the BSDs, opening with this flag takes a lock. Node has no name for it. */
const O_EXLOCK = 0x20;

/**
 * Keeps other servers off a world, and returns the function that lets go. The system holds the lock, so it ends with
 * the process however that ends: a file with a process id in it would outlive a power cut.
 */
export async function lock(path: string): Promise<() => void> {
  try {
    return ['linux', 'android', 'win32'].includes(process.platform) ? await holdName(path) : holdFile(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EAGAIN') throw error;
    throw new ServerError('locked', `Another server is running ${path}. One world can have only one.`);
  }
}

async function holdName(path: string): Promise<() => void> {
  const { dev, ino } = statSync(dirname(path), { bigint: true });
  const name = createHash('sha256')
    .update(`${dev} ${ino} ${basename(path)}`)
    .digest('hex');
  const holder = createServer((socket) => socket.destroy()).unref();
  const prefix = process.platform === 'win32' ? '\\\\.\\pipe\\' : '\0';
  await once(holder.listen({ path: `${prefix}basewright-${name}`, exclusive: true }), 'listening');
  return () => holder.close();
}

function holdFile(path: string): () => void {
  const file = openSync(`${path}.lock`, constants.O_CREAT | constants.O_RDWR | constants.O_NONBLOCK | O_EXLOCK);
  return () => closeSync(file);
}
