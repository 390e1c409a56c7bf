import type { NamedFile } from 'basewright';
import { Failure } from '../failure.js';
import { publicName } from '../storage/postgres/database.js';
import { postgresStore } from '../storage/postgres/store.js';
import { merge } from '../storage/restore.js';

/** A world as one blob, also while a server runs it. As for `serve`, its id may have `.bwld` after it. */
export async function readFromDatabase(name: string, url: string): Promise<NamedFile[]> {
  const [store, id] = [postgresStore(url), name.replace(/\.bwld$/i, '')];
  const found = await store.read(id).finally(() => store.close());
  if (!found) throw new Failure('notFound', `${publicName(url)} has no world called ${id}`);
  return [{ path: `${id}.bwld`, bytes: merge(found, id) }];
}
