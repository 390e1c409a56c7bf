import type { Terrain } from 'basewright';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

type Heightmap = Extract<Terrain, { heights: Float32Array }>;

/** Few enough samples that a plan on hills still fits in a link. */
const HILLS = { columns: 65, cellSize: 6, height: 20, wavelength: 110, clearing: 70 };
/** Larger images are scaled down to this many samples a side. */
const MOST_SAMPLES = 513;

/** Heights in steps of 1/32 m look the same and compress far better. */
const coarse = (height: number): number => Math.round(height * 32) / 32;

/** Rolling hills round a gentle clearing at the origin. */
export function hills(seed: number): Heightmap {
  const { columns, cellSize, height, wavelength, clearing } = HILLS;
  const noise = new ImprovedNoise();
  const start = (-(columns - 1) * cellSize) / 2;
  const heights = Float32Array.from({ length: columns * columns }, (_, index) => {
    const x = start + (index % columns) * cellSize;
    const z = start + Math.floor(index / columns) * cellSize;
    const octave = (scale: number): number =>
      noise.noise((x * scale) / wavelength, (z * scale) / wavelength, seed + 0.5);
    const strength = Math.min(1, Math.hypot(x, z) / clearing) ** 2;
    return coarse(strength * height * (octave(1) + octave(2.3) / 3));
  });
  return { origin: [start, start], cellSize, columns, heights };
}

export interface HeightmapScale {
  /** Metres from the image's left edge to its right. */
  width: number;
  /** Metres from black to white. */
  height: number;
}

/** Terrain from an image, north at the top, with its centre at the origin and at height 0. `mirrored`: north is +z. */
export async function heightmapFromImage(
  file: File,
  { width, height }: HeightmapScale,
  mirrored: boolean,
): Promise<Heightmap> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not an image that this browser can read. Use a PNG or a JPEG.`);
  });
  const shrink = Math.min(1, MOST_SAMPLES / Math.max(image.width, image.height));
  const columns = Math.max(2, Math.round(image.width * shrink));
  const rows = Math.max(2, Math.round(image.height * shrink));
  const context = new OffscreenCanvas(columns, rows).getContext('2d');
  if (!context) throw new Error('This browser cannot read images.');
  if (mirrored) context.setTransform(1, 0, 0, -1, 0, rows);
  context.drawImage(image, 0, 0, columns, rows);
  image.close();

  const { data } = context.getImageData(0, 0, columns, rows);
  const brightness = (index: number): number =>
    data.subarray(index * 4, index * 4 + 3).reduce((sum, channel) => sum + channel) / (3 * 255);
  const centre = brightness(Math.floor(rows / 2) * columns + Math.floor(columns / 2));
  const heights = Float32Array.from({ length: columns * rows }, (_, index) => (brightness(index) - centre) * height);
  const cellSize = width / (columns - 1);
  return { origin: [-width / 2, (-(rows - 1) * cellSize) / 2], cellSize, columns, heights: heights.map(coarse) };
}
