/**
 * Tiling surface patterns, computed once into a texture array. A shader could draw them too, but one mipmapped fetch
 * costs less than noise per pixel and doesn't shimmer in the distance.
 */
import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from 'three';

export const Surface = { plain: 0, birch: 1, maple: 2, pine: 3, brick: 4, stone: 5, metal: 6, glass: 7 } as const;
export type Surface = (typeof Surface)[keyof typeof Surface];

/** The side of a tile, in metres. */
export const TILE = 3;
const TEXELS = 256;

/** At a point of the unit tile: a factor on the piece's colour, and how much pale mortar or glint covers it. */
type Pattern = (u: number, v: number) => readonly [shade: number, pale: number];

const { lerp, smoothstep } = MathUtils;
const fract = (x: number): number => x - Math.floor(x);
/** The distance to the nearest whole number. */
const toJoint = (x: number): number => Math.abs(x - Math.round(x));

function random(x: number, y: number): number {
  const mixed = Math.imul(x + 17, 0x27d4eb2d) ^ Math.imul(y + 59, 0x165667b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

/** Value noise in 0..1 that repeats with the tile, with `across` by `up` cells. */
function noise(u: number, v: number, across: number, up: number): number {
  const x = Math.floor(fract(u) * across);
  const y = Math.floor(fract(v) * up);
  const s = smoothstep(fract(u * across), 0, 1);
  const t = smoothstep(fract(v * up), 0, 1);
  const right = (x + 1) % across;
  const above = (y + 1) % up;
  return lerp(lerp(random(x, y), random(right, y), s), lerp(random(x, above), random(right, above), s), t);
}

/** Rows of boards with staggered ends. `figure` draws the species' own marks on a board. */
function boards(rows: number, figure: (along: number, v: number, across: number) => number): Pattern {
  return (u, v) => {
    const row = Math.floor(v * rows);
    const along = u + row * 0.382;
    const gap = Math.min(toJoint(v * rows) / rows, toJoint(along) * 1.6);
    const tone = 0.92 + 0.16 * random(row, rows);
    const grain = 0.94 + 0.12 * noise(along, v, 5, 110);
    return [tone * grain * figure(along, v, fract(v * rows)) * lerp(0.55, 1, smoothstep(gap, 0.001, 0.006)), 0];
  };
}

const birch = boards(8, (along, v) => 1 - 0.42 * smoothstep(noise(along, v, 22, 120), 0.86, 0.96));

const maple = boards(6, (along, v) => 1 + 0.06 * Math.sin((v * 34 + noise(along, v, 3, 12) * 3.2) * 2 * Math.PI));

const pine = boards(5, (along, v, across) => {
  const knot = Math.hypot((fract(along * 2) - 0.5) * 3.2, across - 0.3 - 0.4 * random(Math.floor(v * 5), 3));
  const roundness = 0.84 + 0.24 * Math.sin(across * Math.PI);
  return roundness * lerp(0.55, 1, smoothstep(knot, 0.05, 0.14));
});

const brick: Pattern = (u, v) => {
  const row = Math.floor(v * 12);
  const along = u * 5 + (row % 2) / 2;
  const mortar = 1 - smoothstep(Math.min(toJoint(v * 12) / 12, toJoint(along) / 5), 0.002, 0.007);
  return [(0.8 + 0.36 * random(Math.floor(along) % 5, row)) * (0.94 + 0.12 * noise(u, v, 64, 64)), mortar * 0.55];
};

/** Courses of blocks of uneven length, with rounded edges. In another colour, they are the shingles of a roof. */
const stone: Pattern = (u, v) => {
  const [courses, blocks] = [10, 6];
  const course = Math.floor(v * courses);
  const along = fract(u + random(course, 7) + 0.11 * noise(u, course / courses, blocks, courses)) * blocks;
  const joint = Math.min(toJoint(v * courses) / courses, toJoint(along) / blocks) + 0.004 * noise(u, v, 40, 40);
  const tone = 0.88 + 0.22 * random(Math.floor(along), course);
  return [tone * (0.95 + 0.1 * noise(u, v, 48, 48)) * lerp(0.62, 1, smoothstep(joint, 0.002, 0.011)), 0];
};

const metal: Pattern = (u, v) => {
  const seam = Math.min(toJoint(u * 2), toJoint(v * 2)) / 2;
  const rivet = Math.hypot(toJoint(u * 2) / 2 - 0.022, toJoint(v * 12 + 0.5) / 12);
  const sheet = 0.93 + 0.1 * random(Math.floor(u * 2), Math.floor(v * 2)) + 0.07 * fract(v * 2);
  const brushed = 0.97 + 0.06 * noise(u, v, 90, 3);
  return [
    sheet * brushed * lerp(0.55, 1, smoothstep(seam, 0.001, 0.005)),
    0.45 * (1 - smoothstep(rivet, 0.004, 0.009)),
  ];
};

const glass: Pattern = (u, v) => [1, 0.7 * smoothstep(noise(u - v, 0, 12, 1), 0.62, 0.72)];

const plain: Pattern = (u, v) => [0.96 + 0.05 * noise(u, v, 6, 6) + 0.03 * noise(u, v, 48, 48), 0];

/** Cracks along the borders of jittered cells. The higher the value, the less damage it takes to show. */
function crack(u: number, v: number): number {
  const cells = 4;
  const x = (u + 0.04 * noise(u, v, 20, 20)) * cells;
  const y = (v + 0.04 * noise(v, u, 20, 20)) * cells;
  let nearest = cells;
  let second = cells;
  for (let i = 0; i < 9; i++) {
    const column = Math.floor(x) + (i % 3) - 1;
    const row = Math.floor(y) + Math.floor(i / 3) - 1;
    const dx = column + random((column + cells) % cells, (row + cells) % cells) - x;
    const dy = row + random((row + cells) % cells, ((column + cells) % cells) + cells) - y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    second = Math.min(second, Math.max(nearest, distance));
    nearest = Math.min(nearest, distance);
  }
  return (1 - smoothstep(second - nearest, 0, 0.08)) * (0.3 + 0.7 * noise(u, v, 3, 3));
}

const PATTERNS: Record<keyof typeof Surface, Pattern> = { plain, birch, maple, pine, brick, stone, metal, glass };

/** Red is half the shade, green the pale cover, blue the cracks. */
function computeTexels(): Uint8ClampedArray {
  const area = TEXELS * TEXELS;
  const at = (index: number): [number, number] => [
    ((index % TEXELS) + 0.5) / TEXELS,
    (Math.floor(index / TEXELS) + 0.5) / TEXELS,
  ];
  const cracks = Float32Array.from({ length: area }, (_, index) => crack(...at(index)));
  const texels = new Uint8ClampedArray(Object.keys(Surface).length * area * 4);
  for (const [name, layer] of Object.entries(Surface)) {
    const pattern = PATTERNS[name as keyof typeof Surface];
    cracks.forEach((depth, index) => {
      const [shade, pale] = pattern(...at(index));
      const offset = (layer * area + index) * 4;
      texels[offset] = shade * 127.5;
      texels[offset + 1] = pale * 255;
      texels[offset + 2] = depth * 255;
    });
  }
  return texels;
}

let texels: Uint8Array | undefined;

export function createSurfaceTexture(): DataArrayTexture {
  texels ??= new Uint8Array(computeTexels().buffer);
  const texture = new DataArrayTexture(texels, TEXELS, TEXELS, Object.keys(Surface).length);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}
