import { BasewrightError, Catalog, type Kit } from 'basewright';
import type { AuthorityOptions } from 'basewright/net';
import { isDatabaseUrl } from '../storage/postgres/database.js';
import type { Authenticate } from './admission.js';
import type { Mode, Plugin } from './plugins.js';

export const DEFAULT_PORT = 4790;

/** How a world is run, wherever that is. */
export interface HostOptions extends Pick<AuthorityOptions, 'interest' | 'allow' | 'deny' | 'requestsPerSecond'> {
  /** Default: `plan` for `serve`, and `survival` in a Colyseus room. */
  mode?: Mode | undefined;
  /** Lets a client say where it looks, and so see any part of the map. Without it, see `setPosition`. Default: true. */
  trustPosition?: boolean | undefined;
  /** Files, or functions, that add hooks and listeners before anybody joins. */
  plugins?: readonly (string | Plugin)[] | undefined;
  /** What can be built. A new world has only these items, and a kept one gains them. Default: the stock catalog. */
  catalog?: Catalog | undefined;
  /** The path of a kit file, or a kit without models. It is like `catalog`, with rules for a new world, and models. */
  kit?: string | Kit | undefined;
  /** Is told of joins, leaves and faults. Default: nobody. */
  log?: ((line: string) => void) | undefined;
}

export interface ServeOptions extends HostOptions {
  /** A `.bwld` file, which is made if it is not there; or a game save, which is only read. */
  world: string;
  /** The `.bwld` file that keeps the world. Default: `world` itself, or a file beside the game save's folder. */
  store?: string | undefined;
  /** The URL of a PostgreSQL database that keeps the world in that file's place, under its name without `.bwld`. */
  database?: string | undefined;
  /** Starts again from the game save. The world that was kept goes into a file of its own. Default: false. */
  reimport?: boolean | undefined;
  /** Default: 127.0.0.1. */
  host?: string | undefined;
  /** Default: 4790. 0 takes a free one. */
  port?: number | undefined;
  /** What clients need to join. Off loopback, one is made and kept beside the world unless it is given. */
  token?: string | undefined;
  /** The origins of other sites whose pages may join, such as `https://game.example`. */
  origins?: readonly string[] | undefined;
  /** Decides who a client is. Default: whoever has the same secret key is the same player. */
  authenticate?: Authenticate | undefined;
  /** Folders of mods' item files. */
  items?: readonly string[] | undefined;
  /** The path of the game's Config.txt or Config.json, for its rules. */
  config?: string | undefined;
  /** The section of a Config.json to use. */
  difficulty?: 'Easy' | 'Normal' | 'Hard' | undefined;
  /** The map to open, where a folder has several. */
  level?: string | undefined;
}

export type Rule = [expected: string, accepts: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
const isFunction = (value: unknown): boolean => typeof value === 'function';
const listOf =
  (accepts: Rule[1]): Rule[1] =>
  (value) =>
    Array.isArray(value) && value.every(accepts);
export const TEXT: Rule = ['a string that is not empty', isText];
const BOOLEAN: Rule = ['true or false', (value) => typeof value === 'boolean'];
const COMMANDS: Rule = ['a list of commands', listOf(isText)];
export const FUNCTION: Rule = ['a function', isFunction];
/** The authority and the readers check these. */
const PASSED_ON: Rule = ['', () => true];

export const HOST_RULES: Record<keyof HostOptions, Rule> = {
  mode: ['"plan" or "survival"', (value) => value === 'plan' || value === 'survival'],
  trustPosition: BOOLEAN,
  plugins: ['a list of paths or functions', listOf((value) => isText(value) || isFunction(value))],
  catalog: ['a Catalog', (value) => value instanceof Catalog],
  kit: ['the path of a kit file, or a kit', (value) => isText(value) || value instanceof Object],
  log: FUNCTION,
  interest: PASSED_ON,
  allow: COMMANDS,
  deny: COMMANDS,
  requestsPerSecond: PASSED_ON,
};

const SERVE_RULES: Record<keyof ServeOptions, Rule> = {
  ...HOST_RULES,
  world: TEXT,
  store: TEXT,
  database: TEXT,
  reimport: BOOLEAN,
  host: TEXT,
  port: ['a whole number from 0 to 65535', (value) => typeof value === 'number' && (value & 0xffff) === value],
  token: TEXT,
  origins: ['a list such as ["https://game.example"]', listOf((value) => /^https?:\/\/[^/\s]+\/?$/.test(`${value}`))],
  authenticate: FUNCTION,
  items: ['a list of paths', listOf(isText)],
  config: TEXT,
  level: TEXT,
  difficulty: PASSED_ON,
};

function refuse(message: string): never {
  throw new BasewrightError('invalidArgument', message);
}

export function checkFields(options: object, rules: Record<string, Rule>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) refuse(`options has no field "${name}"`);
    const [expected, accepts] = rules[name];
    if (value !== undefined && !accepts(value)) refuse(`options.${name} must be ${expected}`);
  }
}

export function checkOptions(options: ServeOptions): void {
  if (options?.world === undefined) refuse('options.world must be the path of a world');
  checkFields(options, SERVE_RULES);
  if ([options.world, options.store].some(isDatabaseUrl)) refuse("A database's URL goes in database, or --database");
  if (options.database && options.reimport) refuse('A world in a database cannot be reimported. Give it another store');
}
