/** Writes small glTF files, as an exporter would. */
import type { NamedFile } from 'basewright';
import { BoxGeometry } from 'three';

/** A white pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGP4DwQACfsD/fteaysAAAAASUVORK5CYII=',
  'base64',
);
/** The triangles of a cube of 1 m, which is the only mesh. */
export const CUBE = new Uint8Array(new BoxGeometry().toNonIndexed().getAttribute('position').array.buffer);

export interface GltfNode {
  name: string;
  mesh?: 0;
  children?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  extras?: object;
}

export const json = (path: string, value: unknown): NamedFile => ({ path, bytes: Buffer.from(JSON.stringify(value)) });

export function gltf(nodes: GltfNode[], { bin, image }: { bin?: string; image?: string } = {}): object {
  const children = nodes.flatMap((node) => node.children ?? []);
  const texture = image && {
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: image }],
  };
  return {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [...nodes.keys()].filter((index) => !children.includes(index)) }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: image ? 0 : undefined }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 36, type: 'VEC3', min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
    ],
    bufferViews: [{ buffer: 0, byteLength: CUBE.length }],
    buffers: [{ uri: bin, byteLength: CUBE.length }],
    ...texture,
  };
}

export function glb(path: string, nodes: GltfNode[]): NamedFile {
  const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
  const text = Buffer.from(JSON.stringify(gltf(nodes)));
  const padded = Buffer.concat([text, Buffer.from('   ')], Math.ceil(text.length / 4) * 4);
  const body = Buffer.concat([words(padded.length, 0x4e4f534a), padded, words(CUBE.length, 0x4e4942), CUBE]);
  return { path, bytes: Buffer.concat([words(0x46546c67, 2, body.length + 12), body]) };
}
