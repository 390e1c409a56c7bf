/** Writes that outlast a power cut, and a virus scanner. */
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** What Windows says while another program, such as a virus scanner, has a file open. */
const HELD = ['EPERM', 'EBUSY', 'EACCES'];
/** About five seconds in all. */
const PAUSES_MS = [5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560];
/** What a file system says if it cannot open or sync a folder, as some network drives cannot. */
const CANNOT_SYNC = ['EACCES', 'EBADF', 'EINVAL', 'EISDIR', 'ENOSYS', 'ENOTSUP', 'EPERM'];

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

export const rename = (from: string, to: string): void => onceFree(() => renameSync(from, to));

/** The file need not be there. */
export const remove = (path: string): void => onceFree(() => rmSync(path, { force: true }));

export function writeSynced(path: string, bytes: Uint8Array, mode?: number): void {
  const file = openSync(path, 'w', mode);
  try {
    writeFileSync(file, bytes);
    fsyncSync(file);
  } catch (error) {
    remove(path);
    throw error;
  } finally {
    closeSync(file);
  }
}

export function renameSynced(from: string, to: string): void {
  rename(from, to);
  syncFolder(dirname(to));
}

export function replaceFile(path: string, bytes: Uint8Array, mode?: number): void {
  writeSynced(`${path}.next`, bytes, mode);
  renameSynced(`${path}.next`, path);
}

/** Makes renames outlast a power cut, where that can be asked for. Windows sees to it by itself. */
export function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  let folder: number | undefined;
  try {
    folder = openSync(path, 'r');
    fsyncSync(folder);
  } catch (error) {
    if (!CANNOT_SYNC.includes(codeOf(error))) throw error;
  } finally {
    if (folder !== undefined) closeSync(folder);
  }
}

/** It blocks while it waits, so that nothing comes between the steps of a write. */
function onceFree(change: () => void, [pause, ...later] = PAUSES_MS): void {
  try {
    change();
  } catch (error) {
    if (pause === undefined || !HELD.includes(codeOf(error))) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    onceFree(change, later);
  }
}
