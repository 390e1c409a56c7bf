/** Works out from their names which files belong together. */
import { asFiles, asList, asString } from '../arguments.js';
import { BasewrightError } from '../error.js';
import { checkReady } from '../init.js';
import type { NamedFile } from '../types.js';
import { findLiveSave } from '../wasm/basewright.js';
import type { Format } from './game.js';
import {
  backupKindOf,
  folderOf,
  isBlob,
  isCommands,
  isConfig,
  isItemFile,
  isJson,
  isLevelFile,
  isRegionFile,
  saveKindOf,
  withoutPlugins,
} from './names.js';

/** One world among many files. */
export interface FoundWorld {
  /** Its file, or the folder of its files. */
  name: string;
  format: Format;
  /** Its files, with the game's backups of them. */
  paths: string[];
}

/** The worlds that files with these paths hold. */
export function findWorlds(paths: readonly string[]): FoundWorld[] {
  asList(paths, 'paths', 'a string', (path) => typeof path === 'string');
  const own = withoutPlugins(paths);
  const saves = byFolder(own, 'gameSave', (path) => Boolean(saveKindOf(path) ?? backupKindOf(path)));
  const regions = byFolder(own, 'regionFiles', isRegionFile);
  for (const world of regions) if (saves.some(({ name }) => name === world.name)) world.name += ' (region files)';
  const worlds = [...saves, ...regions, ...own.filter(isBlob).map((path) => alone(path, 'blob'))];
  // Servers and mods have JSON files of their own.
  if (worlds.length > 0 || paths.some((path) => isItemFile(path) || isConfig(path))) return worlds;
  return paths.filter(isJson).map((path) => alone(path, 'records'));
}

const alone = (path: string, format: Format): FoundWorld => ({ name: path, format, paths: [path] });

function byFolder(paths: readonly string[], format: Format, belongs: (path: string) => boolean): FoundWorld[] {
  const worlds = new Map<string, FoundWorld>();
  for (const path of paths.filter(belongs)) {
    const name = folderOf(path).slice(0, -1) || '.';
    const world = worlds.get(name) ?? { name, format, paths: [] };
    world.paths.push(path);
    worlds.set(name, world);
  }
  return [...worlds.values()];
}

/** The save that a server runs, going by its `Server/Commands.dat` among the files. Its other saves are leftovers. */
export function findLiveWorld(worlds: readonly FoundWorld[], files: readonly NamedFile[]): FoundWorld | undefined {
  checkReady();
  const saves = asWorlds(worlds).filter(({ format }) => format === 'gameSave');
  const telling = asFiles(files).filter(({ path }) => isCommands(path) || isLevelFile(path));
  const index = findLiveSave(
    saves.map(({ name }) => name),
    telling,
  );
  return index === undefined ? undefined : saves[index];
}

const asWorlds = (worlds: readonly FoundWorld[]): readonly FoundWorld[] =>
  asList(worlds, 'worlds', 'what findWorlds gave', (world) => typeof world.name === 'string');

/** The world whose name is `name` or ends in it. Without a name: the only world, or else the only game save. */
export function chooseWorld(worlds: readonly FoundWorld[], name?: string): FoundWorld {
  asWorlds(worlds);
  if (name !== undefined) asString(name, 'name');
  const only = (candidates: readonly FoundWorld[]): FoundWorld | undefined =>
    candidates.length === 1 ? candidates[0] : undefined;
  const ending = `/${name?.replaceAll('\\', '/').replace(/\/$/, '')}`.toLowerCase();
  const chosen =
    name === undefined
      ? (only(worlds) ?? only(worlds.filter((world) => world.format === 'gameSave')))
      : (worlds.find((world) => world.name === name) ??
        only(worlds.filter((world) => `/${world.name}`.toLowerCase().endsWith(ending))));
  if (chosen) return chosen;
  const cause = name === undefined ? `There are ${worlds.length} worlds` : `"${name}" does not name one world`;
  const names = worlds.map((world) => world.name).join(', ');
  throw new BasewrightError('invalidArgument', `${cause} among these files. Choose one of: ${names}`);
}
