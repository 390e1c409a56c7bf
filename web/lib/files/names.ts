/** What the files of a server are called, in any letter case and with either kind of slash. */
import { asString } from '../arguments.js';

export type SaveKind = 'structures' | 'barricades';

// A browser adds " (1)" to the name of a second download.
const SAVE = /^(structures|barricades)(?: ?\(\d+\))?\.dat$/i;
const BACKUP = /^(structures|barricades)(?:\.dat~|-backup\.dat)$/i;
const REGION_FILE = /^structures_-?\d+_-?\d+\.dat$|^structures\.counter$/i;
const CONFIG = /^config(?:_\w+| ?\(\d+\))?\.(?:txt|json)$/i;
const ITEM_FILE = /\.(?:dat|asset)$/i;
/** Folders with many `.dat` and `.json` files, none of them about building. */
const OTHER_FOLDERS = /(?:^|\/)(?:players|rocket|openmod|logs|node_modules|__macosx|\.git)\//i;

export const withSlashes = (path: string): string => path.replaceAll('\\', '/');
const kindIn = (pattern: RegExp, path: string): SaveKind | undefined =>
  pattern.exec(nameOf(path))?.[1]?.toLowerCase() as SaveKind | undefined;

export const nameOf = (path: string): string => path.slice(withSlashes(path).lastIndexOf('/') + 1);
/** With its last slash, or empty. */
export const folderOf = (path: string): string => withSlashes(path).slice(0, path.length - nameOf(path).length);
export const saveKindOf = (path: string): SaveKind | undefined => kindIn(SAVE, path);
export const backupKindOf = (path: string): SaveKind | undefined => kindIn(BACKUP, path);
export const isRegionFile = (path: string): boolean => REGION_FILE.test(nameOf(path));
export const isConfig = (path: string): boolean => CONFIG.test(nameOf(path));
export const isBlob = (path: string): boolean => /\.bwld$/i.test(path);
export const isJson = (path: string): boolean => /\.json$/i.test(path) && !isConfig(path);
export const isArchive = (path: string): boolean => /\.zip$/i.test(path);

export function isItemFile(path: string): boolean {
  return ITEM_FILE.test(path) && !saveKindOf(path) && !backupKindOf(path) && !isRegionFile(path);
}

/** Whether a file of a folder is worth reading for `openFiles`. Most of a server's bytes are in files that are not. */
export function isRelevantFile(path: string): boolean {
  if (OTHER_FOLDERS.test(withSlashes(asString(path, 'path'))) || nameOf(path).startsWith('._')) return false;
  return [isItemFile, saveKindOf, backupKindOf, isRegionFile, isConfig, isBlob, isJson, isArchive].some((is) =>
    is(path),
  );
}
