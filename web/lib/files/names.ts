/** What the files of a server are called, in any letter case and with either kind of slash. */
import { asString } from '../arguments.js';

export type SaveKind = 'structures' | 'barricades';

// A browser adds " (1)" to the name of a second download.
const SAVE = /^(structures|barricades)(?: ?\(\d+\))?\.dat$/i;
const BACKUP = /^(structures|barricades)(?:\.dat~|-backup\.dat)$/i;
const REGION_FILE = /^structures_-?\d+_-?\d+\.dat$|^structures\.counter$/i;
const CONFIG = /^config(?:_\w+| ?\(\d+\))?\.(?:txt|json)$/i;
const ITEM_FILE = /\.(?:dat|asset)$/i;
/** A server's folders with many `.dat` and `.json` files, none of them about building. */
const SERVER_CLUTTER = /^(?:players|rocket|openmod|logs)$/;
const TOOL_CLUTTER = /^(?:node_modules|__macosx|\.git)$/;
/** What is in these is named by the makers of maps and mods, who may well call something Rocket. */
const CONTENT_FOLDER = /^(?:bundles|workshop|maps|level|304930)$/;
/** How the path of a server's own file goes on from the server's folder. */
const SERVER_PART = /^(?:(?:level|server|bundles|workshop|maps)\/|(?:config[^/]*|workshopdownloadconfig\.json)$)/;
const SIGN_OF_SERVER = /^(.*\/|)(?:level\/[^/]+\/(?:structures|barricades)[^/]*|server\/commands\.dat)$/;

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

export const isCommands = (path: string): boolean => /^commands\.dat$/i.test(nameOf(path));
export const isDownloadList = (path: string): boolean => /^workshopdownloadconfig\.json$/i.test(nameOf(path));
/** It marks a map's folder. */
export const isLevelFile = (path: string): boolean => /^level\.dat$/i.test(nameOf(path));

/** Whether a file of a folder is worth reading for `openFiles`. Most of a server's bytes are in files that are not. */
export function isRelevantFile(path: string): boolean {
  if (isInClutter(asString(path, 'path')) || nameOf(path).startsWith('._')) return false;
  return [isItemFile, saveKindOf, backupKindOf, isRegionFile, isConfig, isBlob, isJson, isArchive].some((is) =>
    is(path),
  );
}

const partsOf = (path: string): string[] => withSlashes(path).toLowerCase().split('/');

/** A server can have any name, so a folder that is laid out like one is no clutter. */
function isInClutter(path: string): boolean {
  const parts = partsOf(path);
  const content = parts.findIndex((name) => CONTENT_FOLDER.test(name));
  return parts.slice(0, -1).some((name, index) => {
    const isClutter = TOOL_CLUTTER.test(name) || (SERVER_CLUTTER.test(name) && (content < 0 || index < content));
    return isClutter && !SERVER_PART.test(parts.slice(index + 1).join('/'));
  });
}

/** Leaves out what is in a server's plugin folders. One path can't tell a plugin's copy of a level from a server. */
export function withoutPlugins(paths: readonly string[]): string[] {
  const servers = new Set(paths.map((path) => SIGN_OF_SERVER.exec(partsOf(path).join('/'))?.[1]));
  const isPlugins = (name: string, index: number, parts: string[]): boolean =>
    SERVER_CLUTTER.test(name) && servers.has([...parts.slice(0, index), ''].join('/'));
  return paths.filter((path) => !partsOf(path).slice(0, -1).some(isPlugins));
}
