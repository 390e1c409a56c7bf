import { BasewrightError } from 'basewright';
import type { Pool, QueryConfig, QueryResultRow } from 'pg';
import { messageOf, ServerError } from '../../error.js';
import { codeOf } from '../files.js';

const CONNECTING_MS = 5000;
/** For a statement that may carry a large world. */
const LONGEST_MS = 120_000;

export const isDatabaseUrl = (text: unknown): boolean =>
  typeof text === 'string' && /^postgres(?:ql)?:\/\//i.test(text);

/** The URL without its user, password and parameters, which is all that may be shown of it. */
export function publicName(url: string): string {
  const parts = isDatabaseUrl(url) && URL.parse(url);
  // A password with a bare / or ? in it ends up in other parts.
  if (parts && !`${parts.pathname}${parts.username ? '' : parts.search}${parts.hash}`.includes('@')) {
    return `postgres://${parts.host}${parts.pathname}`;
  }
  const form = 'postgres://user:password@host:5432/name, with any / ? # or @ in the password percent-encoded';
  throw new BasewrightError('invalidArgument', `The database's URL must be like ${form}`);
}

/** Connections that are made when they are needed. Every failure is a `storage` error, which holds no password. */
export class Database {
  readonly name: string;
  readonly #url: string;
  readonly #connections: number;
  #pool: Promise<Pool> | undefined;

  constructor(url: string, connections: number) {
    [this.name, this.#url, this.#connections] = [publicName(url), url, connections];
  }

  async query<Row extends QueryResultRow>(text: string, values: unknown[] = [], ms = LONGEST_MS): Promise<Row[]> {
    this.#pool ??= this.#makePool();
    const pool = await this.#pool;
    // Without a limit, a connection that the network has dropped in silence would be waited on for good.
    const query: QueryConfig & { query_timeout: number } = { text, values, query_timeout: ms };
    const { rows } = await pool.query<Row>(query).catch((cause: unknown) => {
      throw new ServerError('storage', `${this.name} cannot be used: ${messageOf(cause) || codeOf(cause)}`, { cause });
    });
    return rows;
  }

  async close(): Promise<void> {
    const pool = await this.#pool?.catch(() => undefined);
    this.#pool = undefined;
    await pool?.end();
  }

  async #makePool(): Promise<Pool> {
    const { default: pg } = await import('pg').catch((cause: unknown) => {
      throw new ServerError('storage', 'PostgreSQL needs the package "pg". Run: npm install pg', { cause });
    });
    const pool = new pg.Pool({
      connectionString: this.#url,
      max: this.#connections,
      connectionTimeoutMillis: CONNECTING_MS,
      allowExitOnIdle: true,
    });
    // An idle connection that breaks is replaced by the pool, but with no listener it would end the process.
    return pool.on('error', () => {});
  }
}
