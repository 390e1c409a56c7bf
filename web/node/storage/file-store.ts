import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { BasewrightError } from 'basewright';
import { FileWriter } from './file-writer.js';
import { lock } from './lock.js';
import { recover } from './recovery.js';
import { checkId, type Log, type WorldStore } from './world-store.js';

export interface FileStoreOptions {
  /** Is told of faults. Default: `console.warn`. */
  log?: ((line: string) => void) | undefined;
}

/** Keeps each world in a folder, as `<id>.bwld` and its journal. */
export function fileStore(folder: string, { log = console.warn }: FileStoreOptions = {}): WorldStore {
  if (typeof folder !== 'string' || folder === '') {
    throw new BasewrightError('invalidArgument', 'fileStore takes the path of a folder');
  }
  const absolute = resolve(folder);
  return storeAt((id) => resolve(absolute, `${fileName(checkId(id))}.bwld`), log);
}

export function storeAt(pathOf: (id: string) => string, log: Log): WorldStore {
  const releases = new Set<Promise<void>>();
  return {
    async take(id) {
      const given = pathOf(id);
      mkdirSync(dirname(given), { recursive: true });
      const path = followLinks(given);
      const unlock = await lock(path, log);
      try {
        const { found = null, journal = null } = recover(path) ?? {};
        const writer = new FileWriter(path, journal, unlock, log);
        releases.add(writer.released);
        void writer.released.then(() => releases.delete(writer.released));
        return { found, writer };
      } catch (error) {
        unlock();
        throw error;
      }
    },
    read: async (id) => recover(followLinks(pathOf(id)))?.found ?? null,
    close: async () => void (await Promise.all(releases)),
  };
}

const followLinks = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** Some file systems take `A` for `a`, and Windows takes some names for devices. */
function fileName(id: string): string {
  return id.replace(/^(?:con|prn|aux|nul|com\d|lpt\d)$/, '$&=').replaceAll(/[A-Z]/g, '+$&');
}
