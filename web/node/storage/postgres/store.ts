import { randomUUID } from 'node:crypto';
import { BasewrightError } from 'basewright';
import { ServerError } from '../../error.js';
import { codeOf } from '../files.js';
import { checkId, type StoredWorld, type WorldStore } from '../world-store.js';
import { Batches } from './batches.js';
import { Database } from './database.js';
import { MAKE_TABLES, READ, TAKE } from './sql.js';
import { PostgresWriter } from './writer.js';

export const LEASE_SECONDS = 5;
/** For loads and snapshots. The entries have one more to themselves. */
const CONNECTIONS = 4;
const UNDEFINED_TABLE = '42P01';

export interface PostgresStoreOptions {
  /** How long a process that has died or hangs keeps its worlds from the others. Default: 5. */
  leaseSeconds?: number | undefined;
  /** Is told of faults. Default: `console.warn`. */
  log?: ((line: string) => void) | undefined;
}

/** Keeps worlds in PostgreSQL, for any number of processes. It needs the package `pg`, and makes its own tables. */
export function postgresStore(url: string, options: PostgresStoreOptions = {}): WorldStore {
  const { leaseSeconds = LEASE_SECONDS, log = console.warn } = options;
  if (!Number.isFinite(leaseSeconds) || leaseSeconds < 1 || leaseSeconds > 3600) {
    throw new BasewrightError('invalidArgument', 'options.leaseSeconds must be from 1 to 3600');
  }
  const [database, journal] = [new Database(url, CONNECTIONS), new Database(url, 1)];
  const batches = new Batches(journal, leaseSeconds, log);
  const releases = new Set<Promise<void>>();

  async function read(id: string): Promise<StoredWorld | null> {
    const rows = await orWithoutTables(database.query<{ bytes: Buffer }>(READ, [checkId(id)]), async () => []);
    const [snapshot, ...entries] = rows.map(({ bytes }) => bytes);
    return snapshot ? { snapshot, entries } : null;
  }

  async function take(id: string): ReturnType<WorldStore['take']> {
    const [holder, heldUntil] = [randomUUID(), performance.now() + 1000 * leaseSeconds];
    const ask = () => database.query<{ last_entry: string }>(TAKE, [checkId(id), holder, leaseSeconds]);
    const [taken] = await orWithoutTables(ask(), () => database.query(MAKE_TABLES).then(ask));
    if (!taken) throw new ServerError('locked', `Another server is running ${id}, or was a moment ago.`);
    const writer = new PostgresWriter({ id, holder, stored: Number(taken.last_entry), heldUntil }, database, batches);
    releases.add(writer.released);
    void writer.released.then(() => releases.delete(writer.released));
    try {
      return { found: await read(id), writer };
    } catch (error) {
      await writer.release();
      throw error;
    }
  }

  async function close(): Promise<void> {
    await Promise.all(releases);
    await Promise.all([database.close(), journal.close()]);
  }

  return { take, read, close };
}

function orWithoutTables<T>(query: Promise<T>, otherwise: () => Promise<T>): Promise<T> {
  return query.catch((error: Error) =>
    codeOf(error.cause ?? {}) === UNDEFINED_TABLE ? otherwise() : Promise.reject(error),
  );
}
