/** Opens whatever files a user has. */
import { asFiles, asOptions } from '../arguments.js';
import { BasewrightError } from '../error.js';
import type { WorldOptions } from '../options.js';
import type { NamedFile, PieceRecord } from '../types.js';
import type { Preset, Rules } from '../wasm/basewright.js';
import { World } from '../world.js';
import { chooseWorld, type FoundWorld, findWorlds } from './find.js';
import { type Format, type GameSave, type Import, readGameSave, readRegionFiles } from './game.js';
import { type ModOptions, readModFiles, withOwnConfigs } from './mods.js';
import { backupKindOf, isConfig, nameOf, type SaveKind, saveKindOf } from './names.js';

/** How to open files. */
export interface OpenOptions extends ModOptions {
  /** Which world, where there are several. See `chooseWorld`. */
  name?: string;
  /** They win over a config among the files. */
  rules?: Preset | Rules;
  /** Undo steps to keep. Default: 0. */
  history?: number;
  /** Keeps what can be read of a damaged save or region file. */
  recover?: boolean;
  /** When recovering, fills the gaps from the game's backups among the files. */
  useBackup?: boolean;
}

/** A world, and where it came from. Its report has the problems of files; `summarize` counts odd pieces. */
export interface Opened extends Import, FoundWorld {
  /** For a game save: the path of each file that was read. */
  saveFiles: { structures?: string; barricades?: string };
  /** Whether the game's backup of a damaged file is among the files. */
  hasBackup: boolean;
  /** How many structures and barricades the item files defined. */
  modItems: number;
  /** The path of the config that gave the rules. */
  config: string | null;
}

const OPTIONS = {
  name: 'string',
  rules: 'checked later',
  catalog: 'checked later',
  mode: 'string',
  history: 'number',
  recover: 'boolean',
  useBackup: 'boolean',
} as const;
const KINDS = ['structures', 'barricades'] as const;
/** The game's time for what belongs to the level. */
const NEVER_INACTIVE = 0xffffffff;

/** Works out what the files are, and opens the world among them with their mod items and config. */
export function openFiles(files: readonly NamedFile[], options: OpenOptions = {}): Opened {
  const { name, mode, history, recover } = asOptions(options, OPTIONS);
  const worlds = findWorlds(asFiles(files).map(({ path }) => path));
  const found = worlds.length > 0 ? chooseWorld(worlds, name) : byContent(files);
  const ownPaths = new Set(found.paths);
  const own = files.filter(({ path }) => ownPaths.has(path));
  const others = files.filter(({ path }) => !ownPaths.has(path) && !(options.rules && isConfig(path)));
  const mods = readModFiles(withOwnConfigs(others, found.paths[0]), { catalog: options.catalog, mode });

  const catalog = mods.modItems > 0 ? mods.catalog : options.catalog;
  const given = { catalog, history, rules: options.rules ?? mods.rules ?? undefined };
  const readers: Record<Format, () => Import & Partial<Opened>> = {
    blob: () => unreported(openBlob(own[0], given)),
    records: () => unreported(openRecords(own[0], given)),
    regionFiles: () => readRegionFiles(own, { ...given, recover }),
    gameSave: () => openSave(own, given, options),
  };
  const read = readers[found.format]();
  const problems = [...read.report.problems.filter(({ path }) => path), ...read.world.problems, ...mods.problems];
  const { modItems, config } = mods;
  return { saveFiles: {}, hasBackup: false, ...found, ...read, report: { ...read.report, problems }, modItems, config };
}

const unreported = (world: World): Import => ({ world, report: { damage: [], problems: [] } });

/** For a file that has been renamed, as a copy or a backup often is. */
function byContent(files: readonly NamedFile[]): FoundWorld {
  if (files.length !== 1) {
    const wanted = 'Structures.dat, Barricades.dat, region file, .bwld file or JSON records';
    throw new BasewrightError('wrongFormat', `There is no ${wanted} among these files`);
  }
  const [{ path, bytes }] = files;
  const start = new TextDecoder().decode(bytes.subarray(0, 64));
  const isRegion = /^structures_-?\d+_-?\d+\./i.test(nameOf(path));
  const other = isRegion ? 'regionFiles' : /^\s*\[\s*[{\]]/.test(start) ? 'records' : 'gameSave';
  return { name: path, format: start.startsWith('BWLD') ? 'blob' : other, paths: [path] };
}

function openBlob({ path, bytes }: NamedFile, { rules, ...options }: WorldOptions): World {
  const world = naming(path, () => World.load(bytes, options));
  if (rules) world.setRules(rules);
  return world;
}

function openRecords({ path, bytes }: NamedFile, options: WorldOptions): World {
  const records = parseRecords(path, bytes);
  const times = records.map((record) => record?.activeAt).filter((time) => time < NEVER_INACTIVE);
  const time = times.reduce((latest, next) => Math.max(latest, next), 0);
  return naming(path, () =>
    World.fromRecords(records, { ...options, rules: options.rules ?? 'vanilla', terrain: null, time }),
  );
}

function parseRecords(path: string, bytes: Uint8Array): PieceRecord[] {
  // Windows PowerShell saves text as UTF-16.
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  if (!text.trimStart().startsWith('['))
    throw new BasewrightError('wrongFormat', `${path} is not a JSON list of records`);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new BasewrightError(
      'corrupt',
      `${path} is not valid JSON: ${(cause as Error).message.replaceAll(/\s+/g, ' ')}`,
      { cause },
    );
  }
}

function openSave(
  files: NamedFile[],
  given: WorldOptions,
  { recover, useBackup }: OpenOptions,
): Import & Partial<Opened> {
  // "Structures.dat" comes before "Structures (1).dat".
  const byName = [...files].sort((a, b) => a.path.length - b.path.length);
  const pick = (kindOf: (path: string) => SaveKind | undefined): Partial<Record<SaveKind, NamedFile>> =>
    Object.fromEntries(
      KINDS.flatMap((kind) =>
        byName
          .filter(({ path }) => kindOf(path) === kind)
          .slice(0, 1)
          .map((file) => [kind, file]),
      ),
    );
  const backups = pick(backupKindOf);
  const read = (saves: Partial<Record<SaveKind, NamedFile>>): Import & Partial<Opened> => {
    const backup = useBackup ? bytesOf(backups) : undefined;
    const { world, report } = readGameSave(bytesOf(saves), { ...given, recover, backup });
    const saveFiles = Object.fromEntries(Object.entries(saves).map(([kind, { path }]) => [kind, path]));
    const hasBackup = report.damage.some(({ path }) => (saveKindOf(path) ?? '') in backups);
    return { world, report, saveFiles, hasBackup };
  };
  if (files.some(({ path }) => saveKindOf(path))) return read(pick(saveKindOf));
  if (files.some(({ path }) => backupKindOf(path))) return read(backups);

  const [file] = files;
  return naming(file.path, () => {
    const [likelier, other] = /barricade/i.test(nameOf(file.path)) ? [...KINDS].reverse() : KINDS;
    try {
      return read({ [likelier]: file });
    } catch (error) {
      if (!(error instanceof BasewrightError && error.code === 'wrongFormat')) throw error;
      if (error.message.includes('swapped')) return read({ [other]: file });
      throw new BasewrightError('wrongFormat', error.message.replace(/^.*? save file/, 'it is not a save or a world'));
    }
  });
}

function bytesOf(files: Partial<Record<SaveKind, NamedFile>>): GameSave {
  return { structures: files.structures?.bytes, barricades: files.barricades?.bytes };
}

/** Puts a file's path before the message of an error about it. */
function naming<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw cause instanceof BasewrightError ? new BasewrightError(cause.code, `${path}: ${cause.message}`) : cause;
  }
}
