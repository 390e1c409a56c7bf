/** The files that lie beside a save's two. They are only read. */
import { asObject } from '../arguments.js';
import { BasewrightError } from '../error.js';
import type { NamedFile } from '../types.js';
import type { GameGroup, GameVehicle, Problem } from '../wasm/basewright.js';
import * as core from '../wasm/basewright.js';
import { folderOf, nameOf } from './names.js';

/** Reads `Groups.dat`, which has the names of the groups that players made in the game. */
export function readGroups(file: NamedFile): GameGroup[] {
  return core.readGroups(asObject(file, 'file'));
}

/** Reads `Vehicles.dat`, which says where vehicles stand and what their trunks hold. */
export function readVehicles(file: NamedFile): GameVehicle[] {
  return core.readVehicles(asObject(file, 'file'));
}

interface Level {
  groups: GameGroup[];
  vehicles: GameVehicle[];
  problems: Problem[];
}

/** A save opens without these files, so a bad one is only reported. */
export function readLevel(folder: string, files: readonly NamedFile[]): Level {
  const problems: Problem[] = [];
  const readNamed = <T>(name: string, read: (file: NamedFile) => T[]): T[] => {
    const file = files.find(({ path }) => folderOf(path) === folder && nameOf(path).toLowerCase() === name);
    try {
      return file ? read(file) : [];
    } catch (error) {
      if (!(file && error instanceof BasewrightError)) throw error;
      problems.push({ path: file.path, message: error.message });
      return [];
    }
  };
  return { groups: readNamed('groups.dat', readGroups), vehicles: readNamed('vehicles.dat', readVehicles), problems };
}
