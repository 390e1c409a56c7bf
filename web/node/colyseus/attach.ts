import type { Room } from '@colyseus/core';
import { BasewrightError, init, type World } from 'basewright';
import { WIRE } from 'basewright/colyseus/client';
import { messageOf } from '../error.js';
import { Hosting } from '../server/hosting.js';
import { openKit } from '../server/kit.js';
import { checkFields, FUNCTION, HOST_RULES, type HostOptions, type Rule, TEXT } from '../server/options.js';
import { loadPlugin } from '../server/plugins.js';
import { applyMods, emptyWorld } from '../server/source.js';
import { fileStore } from '../storage/file-store.js';
import { codeOf } from '../storage/files.js';
import { KeptWorld } from '../storage/kept-world.js';
import { checkId, type Log, type WorldStore } from '../storage/world-store.js';
import { type AttachedWorld, Attachment } from './attachment.js';

export interface RoomWorldOptions extends HostOptions {
  /** Default: files in the folder `worlds`. */
  store?: WorldStore | undefined;
  /** Makes the world if the store has none by this id. Default: an empty one, with the kit's items and rules. */
  create?: (() => World | Promise<World>) | undefined;
  /** Is told of faults. Default: `console.warn`. */
  log?: ((line: string) => void) | undefined;
}

export interface AttachOptions extends RoomWorldOptions {
  /** 1 to 64 letters, digits, `_` and `-`. */
  id: string;
}

const RULES: Record<keyof AttachOptions, Rule> = {
  ...HOST_RULES,
  id: TEXT,
  store: ['a WorldStore', (value) => typeof Object(value).take === 'function'],
  create: FUNCTION,
};

/** Call it in `onCreate`. It takes the world from the store, and rejects if another room has it. */
export async function attachWorld(room: Room, options: AttachOptions): Promise<AttachedWorld> {
  const log = typeof options?.log === 'function' ? options.log : console.warn;
  try {
    return await attach(room, options, log);
  } catch (error) {
    throw forClients(error, log);
  }
}

async function attach(room: Room, options: AttachOptions, log: Log): Promise<AttachedWorld> {
  const id = checkId(options?.id);
  checkFields(options, RULES);
  await init();
  const { mode = 'survival', store = fileStore('worlds', { log }) } = options;
  const plugins = await Promise.all((options.plugins ?? []).map(loadPlugin));
  const kit = options.kit === undefined ? undefined : openKit(options.kit);
  const kept = await KeptWorld.open(store, id, { create: options.create ?? (() => emptyWorld(options, kit)), log });
  let attached: Attachment | undefined;
  try {
    const hosting = new Hosting(kept, { ...options, mode, log });
    attached = new Attachment(room, id, kept, hosting, log);
    applyMods(kept.world, options, kit);
    for (const { install } of plugins) await install(kept.world, { mode, log, setPosition: hosting.setPosition });
    return attached;
  } catch (error) {
    await (attached ?? kept).close();
    throw error;
  }
}

/** Colyseus shows the client an error's message, and takes its code for an HTTP status. */
function forClients(cause: unknown, log: Log): Error {
  const code = codeOf(cause ?? {});
  if (code === 'locked') return new Error('The world is moving between servers. Wait a moment.', { cause });
  if (code === 'invalidArgument') return new Error(`${WIRE.hopeless}${messageOf(cause)}`, { cause });
  log(`A world could not be opened: ${messageOf(cause)}`);
  const isLasting = cause instanceof BasewrightError || ['corrupt', 'unsupportedVersion', 'plugin'].includes(code);
  const message = isLasting ? `${WIRE.hopeless}the server's log says why` : 'The server cannot load worlds just now.';
  return new Error(message, { cause });
}
