/** A made-up kit on a 3 m module, whose pivots are at a corner and whose models are in files of their own. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Item, Kit, Vec3 } from 'basewright';
import { BoxGeometry } from 'three';
import { scratchFolder } from '../support/paths.js';

const box = (center: Vec3, size: Vec3) => ({ center, size });
const SLAB = box([1.5, -0.1, 1.5], [3, 0.2, 3]);
const PANEL = box([1.5, 1.5, 0], [3, 3, 0.2]);
const LEAF = box([0.5, 1, 0], [1, 2, 0.1]);
// biome-ignore format: a list of points
const ON_SLAB: Vec3[] = [[0, 0, 0], [3, 0, 0], [3, 0, 3], [0, 0, 3]];
// biome-ignore format: a list of points
const ON_PANEL: Vec3[] = [[0, 0, 0], [3, 0, 0], [3, 3, 0], [0, 3, 0]];

const items: Item[] = [
  {
    key: 'Leaf',
    health: 50,
    fits: 'hole',
    model: 'models/leaf.gltf',
    form: { solids: [LEAF], opens: { hinge: [0, 0, 0], angle: 1.5 } },
  },
  {
    key: 'Panel',
    health: 100,
    recipe: { inputs: { straw: 5 }, makes: 1 },
    model: 'models/panel.gltf',
    form: { solids: [PANEL], corners: ON_PANEL, joins: [[0, 1]] },
  },
  {
    key: 'Arch',
    health: 100,
    form: {
      solids: [box([0.5, 1.5, 0], [1, 3, 0.2]), box([2.5, 1.5, 0], [1, 3, 0.2]), box([1.5, 2.5, 0], [1, 1, 0.2])],
      corners: ON_PANEL,
      joins: [[0, 1]],
      slots: [{ type: 'hole', center: [1.5, 1, 0], size: [1, 2] }],
    },
  },
  {
    key: 'Slab',
    health: 100,
    recipe: { inputs: { clay: 2 }, makes: 1 },
    model: 'models/slab.gltf',
    form: { solids: [SLAB], corners: ON_SLAB, ground: 0.5 },
  },
];

export const HUT: Kit = { name: 'Hut', rules: { reach: 21 }, items };

/** Every model is of this colour, which nothing else in the planner has. */
const MAGENTA = [1, 0, 1, 1];

function modelOf(name: string, { center, size }: ReturnType<typeof box>): Record<string, string | Uint8Array> {
  const geometry = new BoxGeometry(...size).translate(...center).toNonIndexed();
  const bytes = new Uint8Array(geometry.attributes.position.array.buffer);
  const [min, max] = [-0.5, 0.5].map((side) => center.map((middle, axis) => middle + side * size[axis]));
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: MAGENTA, metallicFactor: 0 } }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 36, min, max }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ uri: `../data/${name}%20mesh.bin`, byteLength: bytes.length }],
  };
  return { [`models/${name}.gltf`]: JSON.stringify(gltf), [`data/${name} mesh.bin`]: bytes };
}

export const HUT_FILES = {
  'hut.json': JSON.stringify(HUT),
  ...modelOf('slab', SLAB),
  ...modelOf('panel', PANEL),
  ...modelOf('leaf', LEAF),
};

/** Writes the kit, with files that it doesn't name, and returns the path of its kit file. Null leaves a file out. */
export function writeHut(changes: Record<string, string | Uint8Array | null> = {}): string {
  const folder = join(scratchFolder(), 'Hut');
  for (const [path, content] of Object.entries({ ...HUT_FILES, 'notes.txt': 'x', 'private.png': 'x', ...changes })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content !== null) writeFileSync(join(folder, path), content);
  }
  return join(folder, 'hut.json');
}
