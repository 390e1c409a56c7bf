import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Owner, Vec3, World } from 'basewright';
import { messageOf, ServerError } from '../error.js';
import type { Authenticate } from './admission.js';

/** In `plan` everyone is an editor and sees everything, and no time passes. In `survival` all the rules apply. */
export type Mode = 'plan' | 'survival';

export interface PluginContext {
  mode: Mode;
  log(line: string): void;
  /** Says where a player stands, for its connections now and later. Its view and its reach count from there. */
  setPosition(player: Owner, position: Vec3): void;
}

/** The default export of a plugin file. Such a file may also export `authenticate`. */
export type Plugin = (world: World, context: PluginContext) => unknown;

export interface LoadedPlugin {
  install: Plugin;
  authenticate?: Authenticate;
}

export async function loadPlugin(source: string | Plugin): Promise<LoadedPlugin> {
  if (typeof source === 'function') return { install: source };
  const fail = (cause: unknown): never => {
    throw new ServerError('plugin', `The plugin ${source} failed: ${messageOf(cause)}`, { cause });
  };
  const { default: install, authenticate } = await import(pathToFileURL(resolve(source)).href).catch(fail);
  const given = [install, authenticate].filter((value) => value !== undefined);
  if (given.length === 0 || given.some((value) => typeof value !== 'function')) {
    fail('its default export must be a function of the world');
  }
  return { authenticate, install: (...args) => (async () => install?.(...args))().catch(fail) };
}
