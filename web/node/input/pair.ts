/** Opens the two inputs of a command that compares saves, or copies between them. */
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { OpenOptions, Problem } from 'basewright';
import { Failure, misuse } from '../failure.js';
import { readCurrent } from './current.js';
import { isFolder, readFile, readFiles } from './discover.js';
import { type Input, type InputOptions, openGathered, openInput } from './open.js';

export interface PairOptions extends InputOptions {
  fromLevel?: string;
}

/** A save file, or a backup of one: the game's `.dat~` and `-backup.dat`, or a `.dat.<date>.bak`. */
const SAVE_FILE = /^(structures|barricades)(.*\.(?:dat~?|bak))$/i;

/** The options are about the second input. The first is read with the second's items, and of the same map if it can be. */
export async function openPair(first: string, second: string, options: PairOptions): Promise<[Input, Input]> {
  const main = await openWhole(second, options, {});
  const mods = main.modItems > 0 ? { catalog: main.world.catalog } : {};
  const open = async (level: string | undefined, isOptional: boolean): Promise<Input> => {
    try {
      return await openWhole(first, { level }, mods);
    } catch (error) {
      if (!(error instanceof Failure && error.code === 'usage')) throw error;
      if (isOptional) return open(undefined, false);
      throw misuse(error.message.replace('--level', '--from-level'));
    }
  };
  const { fromLevel, level } = options;
  return [await open(fromLevel ?? level, fromLevel === undefined && level !== undefined), main];
}

/** Here a save file stands for itself and its partner, since half a save would look like half a world destroyed. */
async function openWhole(path: string, options: InputOptions, extra: OpenOptions): Promise<Input> {
  const ending = isFolder(path) ? undefined : SAVE_FILE.exec(basename(path))?.[2].toLowerCase();
  if (ending === undefined) return openInput(path, options, extra);
  const names = readdirSync(dirname(path)).filter((name) => SAVE_FILE.exec(name)?.[2].toLowerCase() === ending);
  const paths = names.map((name) => (name === basename(path) ? path : join(dirname(path), name)));
  if (ending === '.dat') {
    return openGathered(path, await readCurrent(path, options, async () => readFiles(paths)), options, extra);
  }
  // Like the files of a zip, backups are read under their own names, and are not written to.
  const files = paths.map((each) => ({
    ...readFile(each),
    path: `${path}/${SAVE_FILE.exec(basename(each))?.[1]}.dat`,
  }));
  return openGathered(path, files, options, extra);
}

/** A warning for each of the two files that one game save has and the other lacks. */
export function lackingFiles(inputs: readonly Input[]): Problem[] {
  if (inputs.some(({ format }) => format !== 'gameSave')) return [];
  return (['structures', 'barricades'] as const).flatMap((kind) => {
    const lacking = inputs.filter(({ saveFiles }) => saveFiles[kind] === undefined);
    return lacking.length === 1
      ? [{ message: `${lacking[0].name} has no file of ${kind}, so it counts as having none` }]
      : [];
  });
}
