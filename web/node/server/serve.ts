import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { init, type Problem, type World } from 'basewright';
import { replaceFile } from '../storage/files.js';
import { type Door, isLoopback, randomSecret } from './admission.js';
import { Hosting } from './hosting.js';
import { keep } from './keeping.js';
import { openKit, zipOf } from './kit.js';
import { Names } from './names.js';
import { checkOptions, DEFAULT_PORT, type ServeOptions } from './options.js';
import { loadPlugin, type PluginContext } from './plugins.js';
import { Room } from './room.js';
import { Site } from './site.js';
import { applyMods, locate } from './source.js';

export interface Server extends Pick<PluginContext, 'setPosition'> {
  /** The join link, for a browser. */
  readonly url: string;
  /** Where a program connects. Add `key` to be the same player again, and `name`. */
  readonly socketUrl: string;
  readonly port: number;
  /** Commands given to it are journaled, and reach the clients. */
  readonly world: World;
  /** The `.bwld` file that keeps the world, or its id and its database, without the password. */
  readonly store: string;
  /** Whether the world was put there at this start. */
  readonly isNew: boolean;
  /** Of the game save: what reading it found, or that it is newer than the kept world. */
  readonly problems: readonly Problem[];
  /** Resolves when the server has stopped: to null after `close`, or to the failure of the store that stopped it. */
  readonly closed: Promise<Error | null>;
  /** Sends the answers that are due, writes a snapshot, and frees the world. */
  close(): Promise<void>;
}

/** Runs an authority over WebSockets, with the planner on the same port. It resolves once clients can join. */
export async function serve(options: ServeOptions): Promise<Server> {
  checkOptions(options);
  await init();
  const { host = '127.0.0.1', mode = 'plan', log = () => {} } = options;
  const plugins = await Promise.all((options.plugins ?? []).map(loadPlugin));
  const kit = options.kit === undefined ? undefined : openKit(options.kit);
  const source = locate(options, kit);
  const { kept, store, place } = await keep(source, options, log);

  const http = createServer();
  let room: Room | undefined;
  let stopping: Promise<void> | undefined;
  const close = (): Promise<void> => {
    stopping ??= (async () => {
      http.close();
      await room?.close();
      http.closeAllConnections();
      await (room?.hosting ?? kept).close();
      await store.close();
    })();
    return stopping;
  };

  try {
    room = new Room(new Hosting(kept, { ...options, mode, log }), new Names(`${source.store}.names`, log), log);
    const [{ guests }, { setPosition }] = [room, room.hosting];
    applyMods(kept.world, options, kit);
    for (const { install } of plugins) await install(kept.world, { mode, log, setPosition });
    const door: Door = {
      token: options.token ?? (isLoopback(host) ? null : keptToken(`${source.store}.token`)),
      origins: options.origins ?? [],
      authenticate: options.authenticate ?? plugins.findLast((plugin) => plugin.authenticate)?.authenticate,
    };
    const site = new Site({ room, kept, door, mode, kit: kit && zipOf(kit.files), log, isOpen: () => !stopping });
    http.on('request', site.answer).on('upgrade', site.upgrade);
    await once(http.listen(options.port ?? DEFAULT_PORT, host), 'listening');
    http.on('error', (error) => log(`A connection failed: ${error.message}`));

    const { port } = http.address() as AddressInfo;
    const [address, token] = [`${reachableName(host)}:${port}`, encodeURIComponent(door.token ?? '')];
    return {
      url: `http://${address}/#join${token && `=${token}`}`,
      socketUrl: `ws://${address}/socket${token && `?token=${token}`}`,
      port,
      world: kept.world,
      store: place,
      isNew: kept.isNew,
      problems: source.problems,
      closed: kept.ended.then(async (failure) => {
        if (failure) for (const guest of guests) guest.cut();
        await close();
        return failure;
      }),
      setPosition,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The same at every start, so that the join link keeps working. */
function keptToken(path: string): string {
  const kept = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (kept) return kept;
  const token = randomSecret();
  replaceFile(path, Buffer.from(`${token}\n`), 0o600);
  return token;
}

/** A link cannot name "every address", so it names one that the local network knows. */
function reachableName(host: string): string {
  if (host !== '0.0.0.0' && host !== '::') return host.includes(':') ? `[${host}]` : host;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((address) => address?.family === 'IPv4' && !address.internal)?.address ?? '127.0.0.1';
}
