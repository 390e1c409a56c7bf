import { BasewrightError, Catalog, type Kit, type NamedFile, type Rules, ready, World } from 'basewright';
import type { Object3D } from 'three';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KitFolder, messageOf } from './folder.js';
import { GltfModels } from './gltf.js';

export interface LoadedKit {
  /** The kit file, as it was written. */
  kit: Kit;
  /** The kit's items, and no others. */
  catalog: Catalog;
  rules: Rules;
  /** The option of `WorldView`: a model for each item that names one. */
  items: Record<string, { object: Object3D }>;
  /** The files that it is made of, the kit file first. Given to `loadKit`, they load it again. */
  files: NamedFile[];
}

export interface LoadKitOptions {
  /** For compressed meshes: a loader that has its Draco or meshopt decoder. */
  loader?: GLTFLoader | undefined;
}

function failure(subject: string, cause: unknown): BasewrightError {
  return new BasewrightError('invalidArgument', `${subject}: ${messageOf(cause)}`, { cause });
}

function folderOf(source: string | URL | readonly NamedFile[]): KitFolder {
  if (typeof source === 'string' || source instanceof URL) {
    try {
      return KitFolder.at(source);
    } catch (cause) {
      throw failure(`"${source}"`, cause);
    }
  }
  const isFile = (file: NamedFile): boolean => typeof file?.path === 'string' && ArrayBuffer.isView(file.bytes);
  if (Array.isArray(source) && source.every(isFile)) return KitFolder.of(source);
  throw new BasewrightError('invalidArgument', 'loadKit takes a URL, or an array of { path, bytes }');
}

function parseKit({ path, bytes }: NamedFile): Pick<LoadedKit, 'kit' | 'catalog' | 'rules'> {
  try {
    const kit: Kit = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
    if (!Array.isArray(kit?.items)) throw new Error('a kit needs a list of "items"');
    const rules = kit.rules ?? {};
    // Only a world checks rules, and its complaint would not name the file.
    new World({ rules }).free();
    return { kit, catalog: Catalog.empty().with(kit.items), rules };
  } catch (cause) {
    throw failure(path, cause);
  }
}

async function loadModels({ items }: Kit, folder: KitFolder, given?: GLTFLoader): Promise<LoadedKit['items']> {
  const modelled = items.flatMap(({ key, model }) => (model ? [{ key, model }] : []));
  if (modelled.length === 0) return {};
  // Imported late, so that a page which loads no models needs neither the code nor an entry in its import map.
  const loader = given ?? new (await import('three/addons/loaders/GLTFLoader.js')).GLTFLoader();
  const models = new GltfModels(folder, loader);
  const entries = modelled.map(async ({ key, model }) => {
    const object = await models.get(model).catch((cause) => {
      throw failure(`The model of "${key}", ${model}`, cause);
    });
    return [key, { object }] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** Loads a kit file and its glTF models, from the file's URL or from files in memory. */
export async function loadKit(
  source: string | URL | readonly NamedFile[],
  options: LoadKitOptions = {},
): Promise<LoadedKit> {
  const folder = folderOf(source);
  const [bytes] = await Promise.all([folder.read(folder.kitFile), ready()]);
  const parsed = parseKit({ path: folder.kitFile, bytes });
  const items = await loadModels(parsed.kit, folder, options.loader);
  return { ...parsed, items, files: await folder.files() };
}
