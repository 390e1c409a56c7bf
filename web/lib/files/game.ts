/** Unturned's saves, region files and configs. */
import { asObject, invalid } from '../arguments.js';
import { checkReady } from '../init.js';
import { splitOptions, type WorldOptions } from '../options.js';
import type { NamedFile } from '../types.js';
import type { Difficulty, ImportReport, Loss, Problem, Rules, WorldHandle } from '../wasm/basewright.js';
import * as core from '../wasm/basewright.js';
import { World } from '../world.js';

/** A level's `Structures.dat` and `Barricades.dat`. Either can be missing. */
export interface GameSave {
  structures?: Uint8Array | undefined;
  barricades?: Uint8Array | undefined;
}

/** The rules default to `vanilla`, the terrain to unknown, and the time to when the files were saved. */
export interface ReadOptions extends WorldOptions {
  /** Keeps what can be read of a damaged file, and reports what was lost. Default: damage throws `corrupt`. */
  recover?: boolean | undefined;
}

/** A world that was read from files, and what they held. */
export interface Import {
  world: World;
  report: ImportReport;
}

/** What a writer may leave out. With neither, it writes everything or throws `notRepresentable`. */
export interface Losses {
  /** Properties of pieces, such as a scale. */
  lossy?: boolean | undefined;
  /** Whole pieces. */
  dropPieces?: boolean | undefined;
}

/** How to write a game save. */
export interface WriteOptions extends Losses {
  /** Default: the versions that the world was read from, or else the latest. */
  version?: 'same' | 'latest' | undefined;
  /** The date, in Unix seconds, of a file that has none yet. Default: now. */
  now?: number | undefined;
}

/** The kinds of file that hold a world. `records` is JSON of what `collectRecords` gives. */
export type Format = 'blob' | 'gameSave' | 'regionFiles' | 'records';

interface Export<Files> {
  files: Files;
  losses: Loss[];
  warnings: Problem[];
}

const imported = ({ world, report }: { world: WorldHandle; report: ImportReport }): Import => ({
  world: World.around(world),
  report,
});

const problemsOf = ({ losses, warnings }: Export<unknown>): Problem[] => [
  ...losses.map(({ message, pieces }) => ({ message: `Could not be written: ${message}`, pieces })),
  ...warnings,
];

const exportSave = (world: World, options: WriteOptions = {}): Export<GameSave> =>
  World.coreOf(world).handle.writeGameSave(options, Date.now() / 1000);

const exportRegions = (world: World, options: Losses = {}): Export<NamedFile[]> =>
  World.coreOf(world).handle.writeRegionFiles(options);

/** Reads an Unturned save of any version. When recovering, the game's `backup` fills what the damage took. */
export function readGameSave(files: GameSave, options: ReadOptions & { backup?: GameSave | undefined } = {}): Import {
  const { recover, backup = {}, ...rest } = asObject(options, 'options');
  return imported(core.readGameSave(files, ...splitOptions(rest), recover, backup));
}

/** Writes an Unturned save. An unchanged world gives the very bytes that it was read from. */
export function writeGameSave(world: World, options?: WriteOptions): GameSave & { problems: Problem[] } {
  const written = exportSave(world, options);
  return { ...written.files, problems: problemsOf(written) };
}

/** Reads `Structures_{x}_{y}.dat` files of versions 8 and 9, and `Structures.counter`. */
export function readRegionFiles(files: readonly NamedFile[], options: ReadOptions = {}): Import {
  const { recover, ...rest } = asObject(options, 'options');
  return imported(core.readRegionFiles(files, ...splitOptions(rest), recover));
}

/** Writes a version 9 file for each region that has structures, and `Structures.counter`. */
export function writeRegionFiles(world: World, options?: Losses): { files: NamedFile[]; problems: Problem[] } {
  const written = exportRegions(world, options);
  return { files: written.files, problems: problemsOf(written) };
}

/** What a format cannot hold of a world, each with the option that allows its loss. */
export function exportLosses(world: World, format: Format, options: Pick<WriteOptions, 'version'> = {}): Loss[] {
  asObject(options, 'options');
  const anything = { lossy: true, dropPieces: true };
  switch (format) {
    case 'blob':
      return [];
    case 'gameSave':
      return exportSave(world, { ...options, ...anything }).losses;
    case 'regionFiles':
      return exportRegions(world, anything).losses;
    case 'records':
      return World.coreOf(world).handle.recordLosses();
    default:
      throw invalid('format must be "blob", "gameSave", "regionFiles" or "records"');
  }
}

/** The `vanilla` rules, with the decay times and multipliers of a server's `Config.txt` or `Config.json`. */
export function readGameConfig(file: NamedFile, mode: Difficulty = 'Normal'): Rules {
  checkReady();
  const { path, bytes } = asObject(file, 'file');
  return core.readGameConfig(path, bytes, mode);
}
