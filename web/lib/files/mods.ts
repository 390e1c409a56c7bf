/** Picks the item files and the config out of a server's files. */
import { asFiles, asOptions } from '../arguments.js';
import { Catalog } from '../catalog.js';
import type { NamedFile } from '../types.js';
import { type CatalogHandle, type Difficulty, type Problem, type Rules, readServerFiles } from '../wasm/basewright.js';
import { TEXT_FILE_LIMIT } from './limits.js';
import { isConfig, isDownloadList, isItemFile, isLevelFile, withoutPlugins, withSlashes } from './names.js';

/** What a server's item files and config say. */
export interface Mods {
  catalog: Catalog;
  /** How many structures and barricades the files added or changed. */
  modItems: number;
  /** How many charges, guns and grenades they added or changed. */
  modWeapons: number;
  rules: Rules | null;
  /** The path of the config that the rules are from: the server's, or else its map's. */
  config: string | null;
  problems: Problem[];
}

/** How to read a server's item files and config. */
export interface ModOptions {
  /** What the items are added to. Default: the stock catalog. */
  catalog?: Catalog | undefined;
  /** The server's mode, which chooses among its settings. Default: the one in `Commands.dat`, or else `Normal`. */
  mode?: Difficulty | undefined;
  /** The config to read instead of the server's own. If it cannot be read, that is an error. */
  config?: NamedFile | undefined;
  /** Outside the folders that a server searches, also takes a folder of `.dat` files that are not named after it. */
  anyName?: boolean | undefined;
}

export const MOD_OPTIONS = {
  catalog: 'checked later',
  mode: 'string',
  config: 'checked later',
  anyName: 'boolean',
} as const;

/** Reads the item files and settings among any files, as the game does. A bad one is reported, and doesn't stop the rest. */
export function readModFiles(files: readonly NamedFile[], options: ModOptions = {}): Mods {
  return readModsFor(undefined, asFiles(files), asOptions(options, MOD_OPTIONS));
}

/** The folder of a save tells which server and map are meant. */
export function readModsFor(saveFolder: string | undefined, files: readonly NamedFile[], options: ModOptions): Mods {
  const { catalog: base = Catalog.stock(), mode, config, anyName } = options;
  const own = new Set(withoutPlugins(files.map(({ path }) => path)));
  const telling = files.filter(({ path }) => own.has(path)).flatMap(whatMatters);
  const chosen = config === undefined ? [] : [config];
  const read: ServerFiles = readServerFiles(Catalog.handleOf(base), telling, { saveFolder, mode, anyName }, chosen);
  const catalog = Catalog.around(read.catalog);
  const hasItemFiles = telling.some(({ path }) => isItemFile(path));
  const modItems = hasItemFiles ? countNew(catalog.items(), base.items()) : 0;
  const modWeapons = hasItemFiles ? countNew(catalog.weapons(), base.weapons()) : 0;
  return {
    catalog,
    modItems,
    modWeapons,
    rules: read.rules ?? null,
    config: read.config ?? null,
    problems: read.problems,
  };
}

interface ServerFiles extends Pick<Mods, 'rules' | 'config' | 'problems'> {
  catalog: CatalogHandle;
}

function countNew(all: readonly object[], earlier: readonly object[]): number {
  const before = new Set(earlier.map((each) => JSON.stringify(each)));
  return all.filter((each) => !before.has(JSON.stringify(each))).length;
}

/** Spares the core a copy of the files that it would not read. */
function whatMatters(file: NamedFile): NamedFile[] {
  const { path } = file;
  if (isLevelFile(path)) return [{ path, bytes: new Uint8Array() }];
  const isItem = isItemFile(path) && (isNamedAfterFolder(file) || isText(file));
  return isItem || isConfig(path) || isDownloadList(path) ? [file] : [];
}

/** An item's file is, so anything wrong with one is worth a report. */
function isNamedAfterFolder({ path }: NamedFile): boolean {
  return /(?:^|\/)([^/]+)\/\1\.\w+$/i.test(withSlashes(path));
}

/** Levels and maps keep binary `.dat` files too. */
function isText({ bytes }: NamedFile): boolean {
  const isUtf16 = bytes[0] === 0xff ? bytes[1] === 0xfe : bytes[0] === 0xfe && bytes[1] === 0xff;
  return bytes.length <= TEXT_FILE_LIMIT && (isUtf16 || !bytes.includes(0));
}
