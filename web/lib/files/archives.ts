import type { UnzipFileInfo } from 'fflate';
import { asFiles, asFunction, asOptions } from '../arguments.js';
import { BasewrightError } from '../error.js';
import type { NamedFile } from '../types.js';
import { FILE_LIMIT, TEXT_FILE_LIMIT } from './limits.js';
import { isArchive, isItemFile, isRelevantFile } from './names.js';

/**
 * Replaces each zip by those of its files that `openFiles` can use, with the zip's path before theirs. A `filter`, such
 * as `isMapFile`, chooses among those paths instead.
 */
export async function unpackArchives(
  files: readonly NamedFile[],
  options: { filter?: ((path: string) => boolean) | undefined } = {},
): Promise<NamedFile[]> {
  const { filter: chooses } = asOptions(options, { filter: 'checked later' });
  if (chooses !== undefined) asFunction(chooses, 'filter');
  if (!asFiles(files).some(({ path }) => isArchive(path))) return [...files];
  const { unzipSync } = await import('fflate');
  let total = 0;

  const unpack = ({ path, bytes }: NamedFile): NamedFile[] => {
    const isWanted = ({ name }: UnzipFileInfo): boolean =>
      (chooses ? chooses(`${path}/${name}`) : isRelevantFile(name)) && !isArchive(name);
    const unzip = (filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> => {
      try {
        return unzipSync(bytes, { filter });
      } catch (cause) {
        if (cause instanceof BasewrightError) throw cause;
        if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new BasewrightError('wrongFormat', `${path} is not a zip`);
        throw new BasewrightError('corrupt', `${path} is damaged or encrypted, and cannot be unpacked`, { cause });
      }
    };
    // The first pass only adds up sizes. No entry is ever unpacked past the size that it states.
    unzip((entry) => {
      total += isWanted(entry) ? Math.max(entry.originalSize, entry.size) : 0;
      if (total <= FILE_LIMIT) return false;
      throw new BasewrightError('tooLarge', `${path} unpacks to more than the limit of ${FILE_LIMIT / 2 ** 20} MiB`);
    });
    const entries = unzip(
      (entry) => isWanted(entry) && !(isItemFile(entry.name) && entry.originalSize > TEXT_FILE_LIMIT),
    );
    return Object.entries(entries).map(([name, content]) => ({ path: `${path}/${name}`, bytes: content }));
  };
  return files.flatMap((file) => (isArchive(file.path) ? unpack(file) : [file]));
}
