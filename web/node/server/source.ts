/** Where a server's world comes from, and where it is kept. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { BasewrightError, findWorlds, type Problem, readModFiles, World } from 'basewright';
import { isFolder, listFolder, readFiles } from '../input/discover.js';
import { listItemFiles, openInput, readConfig } from '../input/open.js';
import { journalOf } from '../storage/recovery.js';
import type { OpenedKit } from './kit.js';
import type { HostOptions, ServeOptions } from './options.js';

export interface Source {
  /** The `.bwld` file that keeps the world. */
  store: string;
  /** Makes the world, the first time. */
  create(): Promise<World>;
  /** Of the game's files. */
  problems: Problem[];
}

const IN_A_FOLDER = 'world.bwld';
const TIMES_RESET =
  'Last-active times were reset, so that idle bases do not crumble at once. A save exported from this world has the new times';

export function locate(options: ServeOptions, kit: OpenedKit | undefined): Source {
  const path = resolve(options.world);
  const own = ownFile(path);
  const store = resolve(options.store ?? own ?? besideSave(path, options.level));
  const problems: Problem[] = [];
  if (own !== null && options.reimport) {
    throw new BasewrightError('invalidArgument', `Only a game save can be reimported, and ${path} is none`);
  }
  if (own === null && !options.reimport && !options.database && isNewer(path, options.level, store)) {
    const choice = 'Carry on to keep it, or start with --reimport to serve the game save and set the kept world aside';
    problems.push({
      message: `The game save is newer than the world kept in ${store}, which is being served. ${choice}`,
    });
  }
  const create = async (): Promise<World> => {
    const isNew = own !== null && !existsSync(own);
    if (isNew) return emptyWorld(options, kit);
    const { level, difficulty, config } = options;
    const { world, report } = await openInput(path, { level, difficulty, config, items: options.items?.slice() });
    problems.push(...report.problems);
    const asRead = world.digest();
    // A game save's clock starts at the time when it was saved.
    if (report.structures || report.barricades) world.resume(Date.now() / 1000 - world.time);
    world.restartOverdueDecay();
    if (world.digest() !== asRead) problems.push({ message: TIMES_RESET });
    return world;
  };
  return { store, create, problems };
}

export function emptyWorld({ catalog }: HostOptions, kit: OpenedKit | undefined): World {
  return new World({ catalog: catalog ?? kit?.catalog, rules: kit?.kit.rules });
}

/** A catalog, a kit's items, item files and a config count at every start, not only the first. */
export function applyMods(
  world: World,
  options: Omit<ServeOptions, 'world' | 'store'>,
  kit: OpenedKit | undefined,
): void {
  const { catalog, items = [], config, difficulty } = options;
  if (catalog) world.setCatalog(catalog);
  if (kit) world.setCatalog(kit.catalog);
  if (items.length > 0)
    world.setCatalog(readModFiles(readFiles(listItemFiles(items)), { catalog: world.catalog, anyName: true }).catalog);
  if (config) world.setRules(readConfig(config, { difficulty }));
}

/** Whether the game has written its save since the kept world last changed. */
function isNewer(save: string, level: string | undefined, store: string): boolean {
  if (!existsSync(save) || !existsSync(store)) return false;
  const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const keptAt = Math.max(changedAt(store), changedAt(journalOf(store)));
  if (!isFolder(save)) return changedAt(save) > keptAt;
  return findWorlds(listFolder(save))
    .filter(({ format, name }) => format !== 'blob' && name.toLowerCase().endsWith(level?.toLowerCase() ?? ''))
    .some(({ paths }) => paths.some((path) => changedAt(path) > keptAt));
}

/** The file that the server may write to, if the path means one. */
function ownFile(path: string): string | null {
  if (!existsSync(path)) return /\.(?:dat|zip|json)$/i.test(path) ? null : `${path.replace(/\.bwld$/i, '')}.bwld`;
  if (!isFolder(path)) return /\.bwld$/i.test(path) ? path : null;
  const names = readdirSync(path);
  return names.length === 0 || names.includes(IN_A_FOLDER) ? join(path, IN_A_FOLDER) : null;
}

function besideSave(path: string, level: string | undefined): string {
  const isFile = !existsSync(path) || !isFolder(path);
  const extension = isFile ? extname(path) : '';
  const stem = /^\.dat/i.test(extension) ? dirname(path) : path.slice(0, path.length - extension.length);
  return `${stem}${level ? `-${level.replace(/[^\w-]+/g, '_')}` : ''}.bwld`;
}
