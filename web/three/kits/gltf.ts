import { type Object3D, Texture } from 'three';
import type { GLTFLoader, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { beside, type KitFolder, messageOf } from './folder.js';
import { nameOf, nodesOf } from './nodes.js';

/** A copy, as the bytes may be a part of a larger buffer. */
const bufferOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

/** A glTF's addresses should be percent-encoded, but some exporters write a file's name as it is. */
function pathOf(file: string, uri: string): string {
  return uri.startsWith('data:') ? uri : beside(file, uri.replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent));
}

async function decode(bytes: ArrayBuffer, name: string): Promise<Texture> {
  // Node decodes no images, and has no use for them.
  if (typeof createImageBitmap === 'undefined') return new Texture();
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const image = await createImageBitmap(new Blob([bytes]), options).catch((cause) => {
    throw new Error(`Cannot decode ${name}: ${messageOf(cause)}`, { cause });
  });
  return Object.assign(new Texture(image), { needsUpdate: true });
}

/** One node of a file, turned and scaled as it is there, but wherever the artist laid it out. */
function nodeNamed(scene: Object3D, name: string): Object3D {
  const nodes: Object3D[] = [];
  for (const child of scene.children) child.traverse((node) => nodes.push(node));
  const node = nodes.find((each) => nameOf(each) === name) ?? nodes.find((each) => each.name === name);
  if (!node) {
    const names = scene.children.slice(0, 20).map(nameOf).join(', ');
    throw new Error(`It has no node "${name}". Its nodes include: ${names}`);
  }
  node.updateWorldMatrix(true, false);
  const copy = node.clone();
  node.matrixWorld.clone().setPosition(0, 0, 0).decompose(copy.position, copy.quaternion, copy.scale);
  return copy;
}

/** The models of one kit. Files that share an image share its memory on the GPU too. */
export class GltfModels {
  readonly #folder: KitFolder;
  readonly #loader: GLTFLoader;
  readonly #scenes = new Map<string, Promise<Object3D>>();
  readonly #images = new Map<string, Promise<Texture>>();

  constructor(folder: KitFolder, loader: GLTFLoader) {
    this.#folder = folder;
    this.#loader = loader;
  }

  /** Takes an item's `model`: `file.glb`, or `file.glb#Name`. */
  async get(model: string): Promise<Object3D> {
    const [, path = model, name] = /^(.*?\.gl(?:tf|b))#(.+)$/is.exec(model) ?? [];
    const file = beside(this.#folder.kitFile, path);
    const scene = this.#scenes.get(file) ?? this.#parse(file);
    this.#scenes.set(file, scene);
    const object = name === undefined ? await scene : nodeNamed(await scene, name);
    if (nodesOf(object).drawn.length === 0) throw new Error('It has no mesh to draw');
    return object;
  }

  async #parse(file: string): Promise<Object3D> {
    const bytes = await this.#folder.read(file);
    const images: Promise<Texture>[] = [];
    const plugin = (parser: GLTFParser) => {
      this.#redirect(parser, file, images);
      return { name: 'basewright' };
    };
    const parsed = this.#loader.register(plugin).parseAsync(bufferOf(bytes), '');
    this.#loader.unregister(plugin);
    const { scene } = await parsed;
    // The loader only logs an image that fails, and goes on without it.
    await Promise.all(images);
    if (!scene) throw new Error('It has no scene');
    return scene;
  }

  /** Has the parser take its buffers and images from the folder, and not fetch them by itself. */
  #redirect(parser: GLTFParser, file: string, images: Promise<Texture>[]): void {
    const loadEmbedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri, byteLength } = parser.json.buffers[index];
      if (uri === undefined) return loadEmbedded(index);
      const bytes = await this.#folder.read(pathOf(file, uri));
      if (bytes.length < byteLength) throw new Error(`${uri.slice(0, 80)} is cut short`);
      return bufferOf(bytes);
    };
    parser.loadImageSource = async (index) => {
      const { uri, bufferView } = parser.json.images[index];
      const path = uri === undefined ? undefined : pathOf(file, uri);
      const key = path ?? `${file}#${index}`;
      const name = path && !path.startsWith('data:') ? path : `image ${index}`;
      const read = (): Promise<ArrayBuffer> =>
        path ? this.#folder.read(path).then(bufferOf) : parser.getDependency('bufferView', bufferView);
      const image = this.#images.get(key) ?? read().then((bytes) => decode(bytes, name));
      this.#images.set(key, image);
      images.push(image);
      return (await image).clone();
    };
  }
}
