/** Where a kit's files come from: a web address, or memory. Paths are counted from the kit file's folder. */
import { BasewrightError, type NamedFile } from 'basewright';

const IS_ABSOLUTE = /^(?:[a-z][a-z\d+.-]+:|\/)/i;
/** macOS adds these to zips and to shared drives. */
const IS_CLUTTER = /(?:^|\/)(?:\._|__MACOSX\/)/;

/** With forward slashes, and without `.` or a `..` that can be resolved. */
function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.normalize().split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** The path of a file that another names. */
export const beside = (file: string, path: string): string => {
  if (IS_ABSOLUTE.test(path)) return path;
  return IS_ABSOLUTE.test(file) ? file.replace(/[^/]*$/, () => path) : normalize(`${file}/../${path}`);
};

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function download(url: string | URL): Promise<Uint8Array> {
  // Node cannot fetch a file. Its module is asked for in a way that bundlers don't follow.
  const disk = globalThis.process?.getBuiltinModule?.('node:fs/promises');
  if (disk && url instanceof URL && url.protocol === 'file:') return disk.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Development servers answer for a missing file with the app's own page.
  if (response.headers.get('content-type')?.startsWith('text/html')) throw new Error('the server sent a web page');
  return new Uint8Array(await response.arrayBuffer());
}

function holdsItems({ bytes }: NamedFile): boolean {
  return /"items"\s*:\s*\[/.test(new TextDecoder().decode(bytes));
}

function kitFileAmong(files: readonly NamedFile[]): NamedFile {
  const candidates = files.filter(({ path }) => /\.json$/i.test(path) && !IS_CLUTTER.test(path));
  const [kit, ...others] = candidates.length > 1 ? candidates.filter(holdsItems) : candidates;
  if (!kit)
    throw new BasewrightError('invalidArgument', 'There is no kit file, a .json with "items", among the files.');
  if (others.length === 0) return kit;
  const names = [kit, ...others].map(({ path }) => path).join(', ');
  throw new BasewrightError('invalidArgument', `There are several kit files: ${names}. Give only one.`);
}

/** Reads each file once. */
export class KitFolder {
  /** The name of the kit file. */
  readonly kitFile: string;
  readonly #open: (path: string) => Promise<Uint8Array>;
  readonly #read = new Map<string, Promise<Uint8Array>>();

  private constructor(kitFile: string, open: (path: string) => Promise<Uint8Array>) {
    this.kitFile = kitFile;
    this.#open = open;
  }

  static at(address: string | URL): KitFolder {
    const url = new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href);
    const name = /([^/]+\.json)$/i.exec(url.pathname)?.[1] ?? 'kit.json';
    return new KitFolder(name, (path) => {
      if (path === name) return download(url);
      return download(new URL(IS_ABSOLUTE.test(path) ? path : path.replace(/[^/]+/g, encodeURIComponent), url));
    });
  }

  static of(given: readonly NamedFile[]): KitFolder {
    const files = given.map(({ path, bytes }) => ({ path: normalize(path), bytes }));
    const kit = kitFileAmong(files).path;
    const exact = new Map(files.map(({ path, bytes }) => [path, bytes]));
    const anyCase = new Map(files.map(({ path, bytes }) => [path.toLowerCase(), bytes]));
    return new KitFolder(kit.slice(kit.lastIndexOf('/') + 1), async (relative) => {
      const path = normalize(beside(kit, relative));
      const bytes = exact.get(path) ?? anyCase.get(path.toLowerCase());
      if (!bytes) throw new Error('it is not among the files');
      return bytes;
    });
  }

  read(path: string): Promise<Uint8Array> {
    if (path.startsWith('data:')) return download(path);
    const bytes =
      this.#read.get(path) ??
      this.#open(path).catch((cause) => {
        throw new BasewrightError('invalidArgument', `Cannot read ${path}: ${messageOf(cause)}`, { cause });
      });
    this.#read.set(path, bytes);
    return bytes;
  }

  /** All that has been read, the kit file first. */
  files(): Promise<NamedFile[]> {
    return Promise.all(Array.from(this.#read, async ([path, bytes]) => ({ path, bytes: await bytes })));
  }
}
