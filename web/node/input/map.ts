/** Finds and reads the map that a save belongs to. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { BasewrightError, type GameMap, isMapFile, readMap } from 'basewright';
import { Failure } from '../failure.js';
import { isFolder, listFolder, readFiles } from './discover.js';
import type { Input } from './open.js';

const isCalled = (path: string, name: string): boolean => basename(path).toLowerCase() === name.toLowerCase();
const isLevelFile = (path: string): boolean => isCalled(path, 'Level.dat');

/** It is named after its map. */
const saveFolderOf = ({ paths }: Input): string => dirname(resolve(paths[0]));

/** The folders under a root that hold a map. */
const mapsUnder = (root: string): string[] => listFolder(root, isLevelFile).map((path) => dirname(resolve(path)));

/** The map in a folder: the only one, or else the one that the save is named after. */
export async function readMapIn(folder: string, input: Input): Promise<GameMap> {
  if (!isFolder(folder)) throw new Failure('wrongFormat', `${folder} is a file. Give the folder that has Level.dat`);
  const name = basename(saveFolderOf(input));
  const own = mapsUnder(folder).find((map) => isCalled(map, name));
  const paths = listFolder(folder, isMapFile).filter((path) => !own || resolve(path).startsWith(own + sep));
  try {
    return await readMap(readFiles(paths), { name });
  } catch (error) {
    const isNamed = !(error instanceof BasewrightError) || error.message.includes(folder);
    throw isNamed ? error : new Failure(error.code, `${folder}: ${error.message}`);
  }
}

/** The folder of a save's map: in its server's folder, or in the game's own `Maps`, which lies beside `Servers`. */
export function findMapFolder(input: Input): string | undefined {
  const save = saveFolderOf(input);
  if (input.archived || !isCalled(dirname(save), 'Level')) return undefined;
  const server = dirname(dirname(save));
  const game = isCalled(dirname(server), 'Servers') ? foldersIn(dirname(dirname(server)), ['Maps']) : [];
  const roots = [...foldersIn(server, ['Maps', 'Workshop']), ...game];
  return roots.flatMap(mapsUnder).find((map) => isCalled(map, basename(save)));
}

function foldersIn(parent: string, names: readonly string[]): string[] {
  const paths = readdirSync(parent).map((name) => join(parent, name));
  return paths.filter((path) => names.some((name) => isCalled(path, name)) && existsSync(path) && isFolder(path));
}
