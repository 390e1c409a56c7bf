/** The store of `serve`: one file, or a database. */
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { World } from 'basewright';
import { storeAt } from '../storage/file-store.js';
import { codeOf, replaceFile } from '../storage/files.js';
import { KeptWorld } from '../storage/kept-world.js';
import { publicName } from '../storage/postgres/database.js';
import { LEASE_SECONDS, postgresStore } from '../storage/postgres/store.js';
import type { Log, WorldStore } from '../storage/world-store.js';
import type { ServeOptions } from './options.js';
import type { Source } from './source.js';

const RETRY_MS = 250;

interface Keeping {
  kept: KeptWorld;
  store: WorldStore;
  /** For people. */
  place: string;
}

export async function keep(source: Source, { database, reimport }: ServeOptions, log: Log): Promise<Keeping> {
  if (database !== undefined) return keepInDatabase(source, database, log);
  const [{ store: path, create }, store] = [source, storeAt((given) => given, log)];
  const setAside = (old: World): void => log(`The world that was kept is now in ${copyBeside(path, old)}`);
  const kept = await KeptWorld.open(store, path, { create, setAside: reimport ? setAside : undefined, log });
  return { kept, store, place: path };
}

async function keepInDatabase({ store: path, create }: Source, url: string, log: Log): Promise<Keeping> {
  const [store, id] = [postgresStore(url, { log }), basename(path).replace(/\.bwld$/i, '')];
  // The players' names and the token stay on this machine.
  mkdirSync(dirname(path), { recursive: true });
  // A server that is started again after a crash finds its own lease.
  for (const deadline = performance.now() + 1000 * LEASE_SECONDS; ; await setTimeout(RETRY_MS)) {
    const isLastTry = performance.now() > deadline;
    try {
      return { kept: await KeptWorld.open(store, id, { create, log }), store, place: `${id} of ${publicName(url)}` };
    } catch (error) {
      if (codeOf(error) === 'locked' && !isLastTry) continue;
      await store.close();
      throw error;
    }
  }
}

function copyBeside(path: string, world: World): string {
  const stem = realpathSync(path).replace(/\.bwld$/i, '');
  const numbered = (number: number): string => `${stem}.old${number}.bwld`;
  let number = 1;
  while (existsSync(numbered(number))) number++;
  replaceFile(numbered(number), world.save());
  return numbered(number);
}
