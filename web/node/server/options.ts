import { BasewrightError, Catalog, type Kit } from 'basewright';
import type { AuthorityOptions } from 'basewright/net';
import type { Authenticate } from './admission.js';
import type { Mode, Plugin } from './plugins.js';

export const DEFAULT_PORT = 4790;

export interface ServeOptions extends Pick<AuthorityOptions, 'interest' | 'allow' | 'deny' | 'requestsPerSecond'> {
  /** A `.bwld` file, which is made if it is not there; or a game save, which is only read. */
  world: string;
  /** The `.bwld` file that keeps the world. Default: `world` itself, or a file beside the game save's folder. */
  store?: string | undefined;
  /** Starts again from the game save. The world that was kept goes into a file of its own. Default: false. */
  reimport?: boolean | undefined;
  /** Default: `plan`. */
  mode?: Mode | undefined;
  /** Lets a client say where it looks, and so see any part of the map. Without it, see `setPosition`. Default: true. */
  trustPosition?: boolean | undefined;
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
  /** Files, or functions, that add hooks and listeners before anybody joins. */
  plugins?: readonly (string | Plugin)[] | undefined;
  /** What can be built. A new world has only these items, and a kept one gains them. Default: the stock catalog. */
  catalog?: Catalog | undefined;
  /** The path of a kit file, or a kit without models. It is like `catalog`, with rules for a new world, and models. */
  kit?: string | Kit | undefined;
  /** Folders of mods' item files. */
  items?: readonly string[] | undefined;
  /** The path of the game's Config.txt or Config.json, for its rules. */
  config?: string | undefined;
  /** The section of a Config.json to use. */
  difficulty?: 'Easy' | 'Normal' | 'Hard' | undefined;
  /** The map to open, where a folder has several. */
  level?: string | undefined;
  /** Is told of joins, leaves and faults. Default: nobody. */
  log?: ((line: string) => void) | undefined;
}

type Rule = [expected: string, accepts: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
const isFunction = (value: unknown): boolean => typeof value === 'function';
const listOf =
  (accepts: Rule[1]): Rule[1] =>
  (value) =>
    Array.isArray(value) && value.every(accepts);
const TEXT: Rule = ['a string that is not empty', isText];
const BOOLEAN: Rule = ['true or false', (value) => typeof value === 'boolean'];
const COMMANDS: Rule = ['a list of commands', listOf(isText)];
const FUNCTION: Rule = ['a function', isFunction];
/** The authority and the readers check these. */
const PASSED_ON: Rule = ['', () => true];

const RULES: Record<keyof ServeOptions, Rule> = {
  world: TEXT,
  store: TEXT,
  mode: ['"plan" or "survival"', (value) => value === 'plan' || value === 'survival'],
  reimport: BOOLEAN,
  trustPosition: BOOLEAN,
  host: TEXT,
  port: ['a whole number from 0 to 65535', (value) => typeof value === 'number' && (value & 0xffff) === value],
  token: TEXT,
  origins: ['a list such as ["https://game.example"]', listOf((value) => /^https?:\/\/[^/\s]+\/?$/.test(`${value}`))],
  authenticate: FUNCTION,
  plugins: ['a list of paths or functions', listOf((value) => isText(value) || isFunction(value))],
  catalog: ['a Catalog', (value) => value instanceof Catalog],
  kit: ['the path of a kit file, or a kit', (value) => isText(value) || value instanceof Object],
  items: ['a list of paths', listOf(isText)],
  config: TEXT,
  level: TEXT,
  log: FUNCTION,
  difficulty: PASSED_ON,
  interest: PASSED_ON,
  allow: COMMANDS,
  deny: COMMANDS,
  requestsPerSecond: PASSED_ON,
};

export function checkOptions(options: ServeOptions): void {
  const refuse = (message: string): never => {
    throw new BasewrightError('invalidArgument', message);
  };
  if (options?.world === undefined) refuse('options.world must be the path of a world');
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, name)) refuse(`options has no field "${name}"`);
    const [expected, accepts] = RULES[name as keyof ServeOptions];
    if (value !== undefined && !accepts(value)) refuse(`options.${name} must be ${expected}`);
  }
}
