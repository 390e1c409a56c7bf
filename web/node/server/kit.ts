/** A kit on the disk, and the files of it that a browser needs. */
import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import { unescape as unescapeUri } from 'node:querystring';
import { BasewrightError, Catalog, FILE_LIMIT, type Kit, type NamedFile, World } from 'basewright';
import { zipSync } from 'fflate';
import { messageOf } from '../error.js';
import { isFolder, readFile } from '../input/discover.js';
import { codeOf } from '../storage/files.js';

export interface OpenedKit {
  kit: Kit;
  catalog: Catalog;
  /** The kit file, its models, and what those refer to, by their paths from the kit's folder. */
  files: NamedFile[];
}

/** The header of a binary glTF file, and then that of its first chunk, which is JSON. */
const GLB = { magic: 'glTF', lengthAt: 12, jsonAt: 20 };

const invalid = (message: string): BasewrightError => new BasewrightError('invalidArgument', message);

/** Takes the path of a kit file, or a kit without models. */
export function openKit(source: string | Kit): OpenedKit {
  if (typeof source !== 'string') {
    const modelled = source.items?.find?.((item) => item?.model);
    if (modelled) throw invalid(`The kit's "${modelled.key}" has a model, so give the path of the kit's file`);
    return checked('The kit', source, { path: 'kit.json', bytes: Buffer.from(JSON.stringify(source)) });
  }
  if (isFolder(source)) throw invalid(`${source} is a folder. Give the kit's JSON file`);
  const { bytes } = readFile(source);
  const opened = checked(source, parseJson(source, bytes), { path: basename(source), bytes });
  opened.files.push(...readModels(realpathSync(dirname(source)), opened.kit));
  return opened;
}

export function zipOf(files: readonly NamedFile[]): Uint8Array {
  return zipSync(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])), { level: 1 });
}

function checked(name: string, kit: Kit, file: NamedFile): OpenedKit {
  if (!Array.isArray(kit?.items) || kit.items.length === 0) throw invalid(`${name} is no kit: it lists no "items"`);
  try {
    const catalog = Catalog.empty().with(kit.items);
    new World({ catalog, rules: kit.rules }).free();
    return { kit, catalog, files: [file] };
  } catch (error) {
    throw invalid(`${name}: ${messageOf(error)}`);
  }
}

function readModels(folder: string, { items }: Kit): NamedFile[] {
  const files = new Map<string, NamedFile>();
  let total = 0;
  const take = (wanted: string, by: string): NamedFile | null => {
    const path = posix.normalize(wanted.replaceAll('\\', '/'));
    if (files.has(path)) return null;
    const file = { path, bytes: readInside(folder, path, by) };
    total += file.bytes.length;
    if (total > FILE_LIMIT) throw new BasewrightError('tooLarge', `The kit is over ${FILE_LIMIT / 2 ** 20} MiB`);
    files.set(path, file);
    return file;
  };
  for (const { key, model } of items) {
    const file = model && take(model.split('#')[0], `The item "${key}"`);
    if (!file) continue;
    for (const uri of urisIn(file)) take(posix.join(posix.dirname(file.path), uri), file.path);
  }
  return [...files.values()];
}

/** What is read here goes to everybody who joins, so a stranger's kit must not reach the rest of the disk. */
function readInside(folder: string, path: string, by: string): Uint8Array {
  const leaves = (from: string): boolean => isAbsolute(from) || from.split(sep)[0] === '..';
  const outside = invalid(`${by} names ${path}, which is outside the kit's folder`);
  if (isAbsolute(path) || leaves(relative(folder, join(folder, path)))) throw outside;
  try {
    const real = realpathSync(join(folder, path));
    if (leaves(relative(folder, real))) throw outside;
    return readFile(real).bytes;
  } catch (error) {
    const isMissing = ['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error));
    throw isMissing ? invalid(`${by} names ${path}, which is not in ${folder}`) : error;
  }
}

/** The buffers and images that a model keeps in other files. */
function urisIn({ path, bytes }: NamedFile): string[] {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isBinary = file.length >= GLB.jsonAt && file.toString('latin1', 0, GLB.magic.length) === GLB.magic;
  const json = isBinary ? file.subarray(GLB.jsonAt, GLB.jsonAt + file.readUInt32LE(GLB.lengthAt)) : file;
  const gltf = parseJson<{ asset?: object; buffers?: { uri?: string }[]; images?: { uri?: string }[] }>(path, json);
  if (!gltf?.asset) throw invalid(`${path} is not a glTF model`);
  const uris = [gltf.buffers, gltf.images].flat().map((part) => part?.uri);
  return uris.flatMap((uri) => (typeof uri === 'string' && !uri.startsWith('data:') ? [unescapeUri(uri)] : []));
}

function parseJson<T>(path: string, bytes: Uint8Array): T {
  if (bytes[0] === 0xff || bytes[0] === 0xfe) throw invalid(`${path} is UTF-16 text. Save it as UTF-8`);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw invalid(`${path} is not valid JSON: ${messageOf(error).replaceAll(/\s+/g, ' ')}`);
  }
}
