/** Picks the item files and the config out of a server's files. */
import { asFiles, asOptions } from '../arguments.js';
import { Catalog } from '../catalog.js';
import { BasewrightError } from '../error.js';
import type { NamedFile } from '../types.js';
import type { Difficulty, Problem, Rules } from '../wasm/basewright.js';
import { readGameConfig } from './game.js';
import { TEXT_FILE_LIMIT } from './limits.js';
import { folderOf, isConfig, isItemFile, nameOf, withSlashes } from './names.js';

/** What a server's item files and config say. */
export interface Mods {
  catalog: Catalog;
  /** How many structures and barricades the files added or changed. */
  modItems: number;
  rules: Rules | null;
  /** The path of the config that the rules are from. */
  config: string | null;
  problems: Problem[];
}

/** How to read a server's item files and config. */
export interface ModOptions {
  /** What the items are added to. Default: the stock catalog. */
  catalog?: Catalog;
  /** The section of a `Config.json` to use. Default: `Normal`. */
  mode?: Difficulty;
}

/** Reads the item files and the config among any files. A bad one is reported, and doesn't stop the rest. */
export function readModFiles(files: readonly NamedFile[], options: ModOptions = {}): Mods {
  const { catalog = Catalog.stock(), mode } = asOptions(options, { catalog: 'checked later', mode: 'string' });
  // With no item files, nothing below would check it.
  Catalog.handleOf(catalog);
  const items = readItems(asFiles(files), catalog);
  const config = readConfig(files, mode);
  return { ...items, ...config, problems: [...items.problems, ...config.problems] };
}

function readItems(files: readonly NamedFile[], base: Catalog): Pick<Mods, 'catalog' | 'modItems' | 'problems'> {
  const itemFiles = files.filter((file) => isItemFile(file.path) && (isNamedAfterFolder(file) || isText(file)));
  if (itemFiles.length === 0) return { catalog: base, modItems: 0, problems: [] };
  const { catalog, problems } = base.withItemFiles(itemFiles);
  const before = new Set(base.items().map((item) => JSON.stringify(item)));
  return { catalog, modItems: catalog.items().filter((item) => !before.has(JSON.stringify(item))).length, problems };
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

function readConfig(
  files: readonly NamedFile[],
  mode: Difficulty = 'Normal',
): Pick<Mods, 'rules' | 'config' | 'problems'> {
  const rank = ({ path }: NamedFile): number => {
    const name = nameOf(path).toLowerCase();
    return name.includes(mode.toLowerCase()) ? 0 : name.includes('_') ? 3 : name.endsWith('.txt') ? 1 : 2;
  };
  const problems: Problem[] = [];
  for (const file of files.filter(({ path }) => isConfig(path)).sort((a, b) => rank(a) - rank(b))) {
    try {
      return { rules: readGameConfig(file, mode), config: file.path, problems };
    } catch (error) {
      if (!(error instanceof BasewrightError) || error.code === 'invalidArgument') throw error;
      // A map has a Config.json too, about other things.
      if (error.code !== 'wrongFormat' || files.length === 1)
        problems.push({ message: error.message, path: file.path });
    }
  }
  return { rules: null, config: null, problems };
}

/** Leaves out the configs of other servers, where one is in a folder above the world's file. */
export function withOwnConfigs(files: readonly NamedFile[], worldFile: string): NamedFile[] {
  const folders = files.filter(({ path }) => isConfig(path)).map(({ path }) => folderOf(path));
  const above = folders.filter((folder) => folderOf(worldFile).startsWith(folder)).sort((a, b) => b.length - a.length);
  const own = above[0] ?? (new Set(folders).size === 1 ? folders[0] : undefined);
  return files.filter(({ path }) => !isConfig(path) || folderOf(path) === own);
}
