/** Small server folders, each with a fault met on real servers, and the ways in which the same folder can arrive. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type NamedFile, type Opened, type OpenOptions, openFiles, unpackArchives } from 'basewright';
import { zipSync } from 'fflate';
import { projectPath } from '../support/paths.js';
import { textFile } from './support.js';

export function inputFiles(name: string): NamedFile[] {
  const root = projectPath('tests/formats/inputs', name);
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return paths.map((path) => ({
    path: path.slice(root.length + 1).replaceAll('\\', '/'),
    bytes: new Uint8Array(readFileSync(path)),
  }));
}

export const byPath = (files: NamedFile[]): Record<string, Uint8Array> =>
  Object.fromEntries(files.map(({ path, bytes }) => [path, bytes]));

export const renamed = (files: NamedFile[], rename: (path: string) => string): NamedFile[] =>
  files.map(({ path, bytes }) => ({ path: rename(path), bytes }));

const savedOnWindows = (file: NamedFile): NamedFile =>
  file.bytes.includes(0)
    ? file
    : textFile(file.path, `\ufeff${new TextDecoder().decode(file.bytes).replaceAll(/\r?\n/g, '\r\n')}`);

type Arrival = (files: NamedFile[]) => NamedFile[] | Promise<NamedFile[]>;

export const ARRIVALS: [string, Arrival][] = [
  ['as it is', (files) => files],
  ['in another order', (files) => [...files].reverse()],
  ['from Windows', (files) => renamed(files.map(savedOnWindows), (path) => `C:/Maps/My/${path}`.replaceAll('/', '\\'))],
  ['with lower-case folders', (files) => renamed(files, (path) => path.replace(/^.*\//, (it) => it.toLowerCase()))],
  ['from a zip', (files) => unpackArchives([{ path: 'server.zip', bytes: zipSync(byPath(files)) }])],
];

export const openInput = async (name: string, arrive: Arrival, options?: OpenOptions): Promise<Opened> =>
  openFiles(await arrive(inputFiles(name)), options);

export const itemsOf = ({ world }: Pick<Opened, 'world'>): string[] => [...world.pieces()].map(({ item }) => item);

export const messagesOf = ({ problems }: { problems: { message: string }[] }): string[] =>
  problems.map(({ message }) => message);
