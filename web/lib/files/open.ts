/** Opens whatever files a user has. */
import { asFiles, asOptions } from '../arguments.js';
import { BasewrightError } from '../error.js';
import type { WorldOptions } from '../options.js';
import type { NamedFile, PieceRecord } from '../types.js';
import type { GameGroup, GameVehicle, Preset, Rules } from '../wasm/basewright.js';
import { World } from '../world.js';
import { naming } from './blame.js';
import { chooseWorld, type FoundWorld, findLiveWorld, findWorlds } from './find.js';
import { type Format, type Import, readRegionFiles } from './game.js';
import { readLevel } from './level.js';
import { MOD_OPTIONS, type ModOptions, readModsFor } from './mods.js';
import { folderOf, isConfig, nameOf, withoutPlugins } from './names.js';
import { type MissingFile, openSave } from './save.js';

/** How to open files. */
export interface OpenOptions extends ModOptions {
  /** Which world, where there are several: see `chooseWorld`. Default: the one that the server runs. */
  name?: string | undefined;
  /** They win over a config among the files. */
  rules?: Preset | Rules | undefined;
  /** Undo steps to keep. Default: 0. */
  history?: number | undefined;
  /** Keeps what can be read of a damaged save or region file. */
  recover?: boolean | undefined;
  /** When recovering, fills the gaps and replaces missing files from the game's backups among the files. */
  useBackup?: boolean | undefined;
}

/** A world, and where it came from. Its report has the problems of files; `summarize` counts odd pieces. */
export interface Opened extends Import, FoundWorld {
  /** For a game save: the path of each file that was read. */
  saveFiles: { structures?: string; barricades?: string };
  /** Whether the game's backup of a damaged or missing file is among the files. */
  hasBackup: boolean;
  /** The save files of which there is only the game's backup, which the game itself never reads. */
  missing: MissingFile[];
  /** How many structures and barricades the item files defined. */
  modItems: number;
  /** How many charges, guns and grenades they defined. */
  modWeapons: number;
  /** The path of the config that gave the rules. */
  config: string | null;
  /** From the `Groups.dat` beside it, if there is one. */
  groups: GameGroup[];
  /** From the `Vehicles.dat` beside it, if there is one. */
  vehicles: GameVehicle[];
}

const OPTIONS = {
  name: 'string',
  rules: 'checked later',
  ...MOD_OPTIONS,
  history: 'number',
  recover: 'boolean',
  useBackup: 'boolean',
} as const;
/** The game's time for what belongs to the level. */
const NEVER_INACTIVE = 0xffffffff;

/** Works out what the files are, and opens the world among them with their mod items and config. */
export function openFiles(files: readonly NamedFile[], options: OpenOptions = {}): Opened {
  const { name, history, recover } = asOptions(options, OPTIONS);
  const paths = withoutPlugins(asFiles(files).map(({ path }) => path));
  const worlds = findWorlds(paths);
  const live = name === undefined ? findLiveWorld(worlds, files) : undefined;
  const found = live ?? (worlds.length > 0 ? chooseWorld(worlds, name) : byContent(files));
  const ownPaths = new Set(found.paths);
  const otherPaths = new Set(paths.filter((path) => !ownPaths.has(path) && !(options.rules && isConfig(path))));
  const own = files.filter(({ path }) => ownPaths.has(path));
  const mods = readModsFor(
    folderOf(found.paths[0]),
    files.filter(({ path }) => otherPaths.has(path)),
    options,
  );

  // A blob has its own items, and keeps them unless the files bring others.
  const catalog = found.format !== 'blob' || mods.modItems + mods.modWeapons > 0 ? mods.catalog : options.catalog;
  const given = { catalog, history, rules: options.rules ?? mods.rules ?? undefined };
  const readers: Record<Format, () => Import & Partial<Opened>> = {
    blob: () => unreported(openBlob(own[0], given)),
    records: () => unreported(openRecords(own[0], given)),
    regionFiles: () => readRegionFiles(own, { ...given, recover }),
    gameSave: () => openSave(own, given, options),
  };
  const read = readers[found.format]();
  const { problems: ofLevel, ...level } = readLevel(folderOf(found.paths[0]), files);
  const ofFiles = read.report.problems.filter(({ path }) => path);
  const problems = [...ofFiles, ...read.world.problems, ...mods.problems, ...ofLevel];
  const { modItems, modWeapons, config } = mods;
  return {
    saveFiles: {},
    hasBackup: false,
    missing: [],
    ...found,
    ...read,
    ...level,
    report: { ...read.report, problems },
    modItems,
    modWeapons,
    config,
  };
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
