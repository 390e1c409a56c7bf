import { statSync } from 'node:fs';
import {
  BasewrightError,
  chooseWorld,
  type Difficulty,
  findLiveWorld,
  findWorlds,
  type MissingFile,
  type Mods,
  type NamedFile,
  type Opened,
  type OpenOptions,
  openFiles,
  type Rules,
  readGameConfig,
  readModFiles,
  unpackArchives,
} from 'basewright';
import { Failure } from '../failure.js';
import { isDatabaseUrl } from '../storage/postgres/database.js';
import { progress } from '../terminal.js';
import { readCurrent } from './current.js';
import { readFromDatabase } from './database.js';
import { isFolder, listFolder, readFile, readFiles, withBackups, withoutWorlds } from './discover.js';

/** No item file or config is this large, and the other `.dat` files of a map can be very large. */
const TEXT_FILE_LIMIT = 2 ** 20;

export interface InputOptions {
  items?: string[];
  config?: string;
  difficulty?: Difficulty;
  level?: string;
  /** The URL of the PostgreSQL database that has the world. */
  database?: string;
  json?: boolean;
  /** The world will be changed in place, so it is locked before it is read. */
  write?: boolean;
}

export interface Input extends Opened {
  /** What was read, to tell later whether it has changed on disk. */
  files: NamedFile[];
  /** Whether the paths are inside a zip or a database, and so cannot be written to. */
  archived: boolean;
}

/** The files of the chosen world, with the item files and configs that were found beside it. */
async function gatherFiles(input: string, options: InputOptions): Promise<NamedFile[]> {
  if (!isFolder(input)) return unpackArchives(readFiles(withBackups(input)));
  const paths = listFolder(input).filter((path) => !/\.zip$/i.test(path));
  const worlds = findWorlds(paths);
  if (worlds.length === 0) {
    throw new Failure('wrongFormat', `${input} holds no Structures.dat, Barricades.dat, region files or .bwld file`);
  }
  const others = readFiles(withoutWorlds(paths).filter((path) => statSync(path).size <= TEXT_FILE_LIMIT));
  const live = options.level === undefined ? findLiveWorld(worlds, others) : undefined;
  return [...readFiles((live ?? withLevelHint(() => chooseWorld(worlds, options.level))).paths), ...others];
}

function readInput(input: string, options: InputOptions): Promise<NamedFile[]> {
  if (isDatabaseUrl(input)) throw new Failure('usage', "Give the world's id, and the database's URL with --database");
  if (options.database !== undefined) return readFromDatabase(input, options.database);
  return readCurrent(input, options, () => gatherFiles(input, options));
}

export async function openInput(input: string, options: InputOptions, extra: OpenOptions = {}): Promise<Input> {
  return openGathered(input, await readInput(input, options), options, extra);
}

export function openGathered(input: string, files: NamedFile[], options: InputOptions, extra: OpenOptions = {}): Input {
  const mods = readItemFolders(options.items ?? []);
  const given: OpenOptions = { ...extra };
  if (options.items) given.catalog = mods.catalog;
  if (options.config) given.config = readFile(options.config);
  if (options.difficulty) given.mode = options.difficulty;
  if (options.level) given.name = options.level;

  progress(`Opening ${input}`);
  const opened = withLevelHint(() => openFiles(files, given));
  return {
    ...opened,
    report: { ...opened.report, problems: [...opened.report.problems, ...mods.problems] },
    modItems: opened.modItems + mods.modItems,
    modWeapons: opened.modWeapons + mods.modWeapons,
    files,
    archived: options.database !== undefined || (!isFolder(input) && !opened.paths.includes(input)),
  };
}

/** Opens a world that may be damaged, and gives the error that a plain opening met. */
export async function openRecovering(
  input: string,
  options: InputOptions,
  extra: OpenOptions = {},
): Promise<Input & { damage: string | null }> {
  const files = await readInput(input, options);
  const opened = openGathered(input, files, options, { ...extra, recover: true });
  const damage = opened.report.damage.map((file) => file.message).join('; ');
  return { ...opened, damage: damage || null };
}

/** The save files that are gone. One whose backup is itself the input was not asked for. */
export function missingFiles({ missing }: Input, input: string): MissingFile[] {
  return missing.filter(({ backup }) => backup !== input);
}

export function readConfig(path: string, options: InputOptions): Rules {
  return readGameConfig(readFile(path), options.difficulty);
}

export function listItemFiles(folders: readonly string[]): string[] {
  const paths = folders.flatMap((folder) => (isFolder(folder) ? withoutWorlds(listFolder(folder)) : [folder]));
  return paths.filter((path) => /\.(?:dat|asset)$/i.test(path));
}

function readItemFolders(folders: readonly string[]): Mods {
  const mods = readModFiles(readFiles(listItemFiles(folders)), { anyName: true });
  if (folders.length > 0 && mods.modItems + mods.modWeapons === 0) {
    mods.problems.push({ message: `No file in ${folders.join(' or ')} defines a structure, a barricade or a weapon` });
  }
  return mods;
}

function withLevelHint<T>(choose: () => T): T {
  try {
    return choose();
  } catch (error) {
    const isChoice = error instanceof BasewrightError && error.message.includes('Choose one of');
    throw isChoice ? new Failure('usage', error.message.replace('Choose one of', 'Give --level with one of')) : error;
  }
}
