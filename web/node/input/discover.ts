import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { FILE_LIMIT, findWorlds, isRelevantFile, type NamedFile } from 'basewright';
import { Failure } from '../failure.js';
import { formatNumber, progress } from '../terminal.js';

export function readFile(path: string): NamedFile {
  const status = statSync(path);
  if (status.isDirectory()) throw new Failure('EISDIR', `${path}: it is a folder, and a file is needed`);
  if (status.size > FILE_LIMIT) {
    throw new Failure('tooLarge', `${path} is larger than the limit of ${FILE_LIMIT / 2 ** 20} MiB`);
  }
  return { path, bytes: readFileSync(path) };
}

export function readFiles(paths: readonly string[]): NamedFile[] {
  return paths.map((path, index) => {
    if (index % 200 === 0) progress(`Reading file ${formatNumber(index + 1)} of ${formatNumber(paths.length)}`);
    return readFile(path);
  });
}

export function isFolder(path: string): boolean {
  return statSync(path).isDirectory();
}

/** The files under a folder that can matter, in a fixed order. Links are followed, each folder once. */
export function listFolder(root: string, isWanted: (path: string) => boolean = isRelevantFile): string[] {
  const found: string[] = [];
  // A link to a folder above the root is a loop too.
  const visited = new Set(foldersAbove(realpathSync(root)));
  const visit = (folder: string): void => {
    const real = realpathSync(folder);
    if (visited.has(real)) return;
    if (visited.add(real).size % 500 === 0) progress(`Searching ${folder}`);
    for (const name of readdirSync(folder).sort()) {
      const path = join(folder, name);
      const entry = followLinks(path);
      if (entry?.isDirectory() && canMatter(relative(root, path))) visit(path);
      else if (entry?.isFile() && isWanted(relative(root, path))) found.push(path);
    }
  };
  visit(root);
  return found;
}

/** Any folder could be a server's, until what is in it shows otherwise. */
const canMatter = (folder: string): boolean => isRelevantFile(join(folder, 'Level', 'Any.dat'));

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** Nothing for a link that leads nowhere, or back to itself. */
function followLinks(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (['ELOOP', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** A file that was named on the command line, with the game's backups of it. */
export function withBackups(path: string): string[] {
  const stem = basename(path)
    .toLowerCase()
    .replace(/\.dat$/, '');
  const names = readdirSync(dirname(path)).filter((name) =>
    [`${stem}.dat~`, `${stem}-backup.dat`].includes(name.toLowerCase()),
  );
  return [path, ...names.sort().map((name) => join(dirname(path), name))];
}

/** The paths that are no world's own: item files and configs. */
export function withoutWorlds(paths: readonly string[]): string[] {
  const taken = new Set(findWorlds(paths).flatMap((world) => world.paths));
  return paths.filter((path) => !taken.has(path));
}
