/** Picks a save's groups, vehicles and map out of whatever files were given. */
import {
  isMapFile,
  type NamedFile,
  type Opened,
  type Problem,
  readGroups,
  readMap,
  readVehicles,
  unpackArchives,
} from 'basewright';
import type { Level } from '../../state/level.js';
import { messageOf } from '../../state/text.js';
import { type GivenFile, readGiven } from './picking.js';
import { askWhich } from './questions.js';

export interface LevelFiles {
  found: Partial<Level>;
  problems: Problem[];
}

const named = (files: readonly NamedFile[], name: string): NamedFile[] =>
  files.filter(({ path }) => path.toLowerCase().split(/[\\/]/).at(-1) === name);

/** With the last slash, or empty. */
const mapFolders = (files: readonly NamedFile[]): string[] =>
  named(files, 'level.dat').map(({ path }) => path.slice(0, -'level.dat'.length));

/**
 * What came with a save. `read` has the files that are read for any save; a map's others are still among `given`.
 * A save in a server's `Level` folder takes only the map of its own name.
 */
export async function levelWith(
  opened: Opened,
  isOnlyWorld: boolean,
  read: NamedFile[],
  given: GivenFile[],
): Promise<LevelFiles> {
  const name = /(?:^|\/)level\/([^/]+)$/i.exec(opened.name)?.[1].toLowerCase();
  const lastPart = (path: string): string | undefined => path.toLowerCase().split(/[\\/]/).findLast(Boolean);
  const folders = mapFolders(read);
  const folder =
    folders.find((folder) => lastPart(folder) === lastPart(opened.name)) ??
    (name === undefined && folders.length === 1 ? folders[0] : undefined);
  const isBeside = ({ path }: NamedFile): boolean => opened.paths.some((own) => folderOf(own) === folderOf(path));
  const elsewhere = isOnlyWorld ? read.filter((file) => !isBeside(file)) : [];
  const { found, problems } = await readLevelFiles(elsewhere, folder, given);
  const { groups, vehicles, config } = opened;
  return { found: { ...found, ...(groups[0] && { groups }), ...(vehicles[0] && { vehicles }), config }, problems };
}

const folderOf = (path: string): string => path.replace(/[^\\/]*$/, '');

/** What came without a save. Undefined if the user would not choose among its maps. */
export async function levelAlone(read: NamedFile[], given: GivenFile[]): Promise<LevelFiles | undefined> {
  const folders = mapFolders(read);
  const folder = folders.length > 1 ? await askWhich('map', folders) : folders.at(0);
  return folders.length > 1 && folder === undefined ? undefined : readLevelFiles(read, folder, given);
}

/** A save is whole without these, so a bad one is only reported. */
async function readLevelFiles(
  read: NamedFile[],
  mapFolder: string | undefined,
  given: GivenFile[],
): Promise<LevelFiles> {
  const result: LevelFiles = { found: {}, problems: [] };
  async function take(reading: () => Partial<Level> | Promise<Partial<Level>>): Promise<void> {
    try {
      Object.assign(result.found, await reading());
    } catch (error) {
      result.problems.push({ message: messageOf(error) });
    }
  }
  const [groups, vehicles] = [named(read, 'groups.dat'), named(read, 'vehicles.dat')];
  if (groups.length === 1) await take(() => ({ groups: readGroups(groups[0]) }));
  if (vehicles.length === 1) await take(() => ({ vehicles: readVehicles(vehicles[0]) }));
  if (mapFolder !== undefined) {
    await take(async () => {
      const { problems, ...map } = await readMap(await filesOfMap(mapFolder, given));
      result.problems.push(...problems);
      return { map };
    });
  }
  return result;
}

/** A server can have dozens of maps, so only the files of one are read. Its folder may be in a zip. */
async function filesOfMap(folder: string, given: GivenFile[]): Promise<NamedFile[]> {
  const filter = (path: string): boolean => path.startsWith(folder) && isMapFile(path);
  const own = given.filter(({ path }) => filter(path) || folder.startsWith(`${path}/`));
  return unpackArchives(await readGiven(own), { filter });
}
