/** The map that a save belongs to. */
import { asFiles, asOptions, asString } from '../arguments.js';
import type { NamedFile, Terrain } from '../types.js';
import { type MapFrame, type Problem, readMap as readMapFiles } from '../wasm/basewright.js';
import { isLevelFile, withSlashes } from './names.js';
import { decodePng } from './png.js';

/** One of the game's maps. */
export interface GameMap {
  /** Its folder's name. */
  name: string;
  /** Its side in metres. It is centred on the origin. */
  size: number;
  /** For `setTerrain`. Null if the folder has none. Where a map has no ground, this lies 1,024 m below zero. */
  terrain: Terrain;
  /** Its `Map.png`, or else its `Chart.png`. */
  image: NamedFile | null;
  /** The part of the world that the image shows. */
  frame: MapFrame;
  /** What is missing or damaged. */
  problems: Problem[];
}

const IMAGE = /(?:^|\/)(?:map|chart)\.png$/i;
const HEIGHT_PICTURE = /(?:^|\/)terrain\/heightmap2?\.png$/i;
const OTHER = /(?:^|\/)(?:config\.json|level\.hierarchy|terrain\/(?:heights\.dat|terrainwasautoconverted\.txt))$/i;
const TILE = /(?:^|\/)landscape\/heightmaps\/[^/]+_source\.heightmap$/i;

/** Whether a file of a folder is worth reading for `readMap`. */
export function isMapFile(path: string): boolean {
  const plain = withSlashes(asString(path, 'path'));
  return isLevelFile(plain) || [IMAGE, HEIGHT_PICTURE, OTHER, TILE].some((pattern) => pattern.test(plain));
}

/** Reads the map among these files: the only one, or else the one whose folder has this name. */
export async function readMap(
  files: readonly NamedFile[],
  options: { name?: string | undefined } = {},
): Promise<GameMap> {
  const { name } = asOptions(options, { name: 'string' });
  const own = asFiles(files).filter(({ path }) => isMapFile(path));
  const isA = (pattern: RegExp, { path }: NamedFile): boolean => pattern.test(withSlashes(path));
  const heights = own.filter((file) => isA(HEIGHT_PICTURE, file));
  const decoded = await Promise.all(heights.map(decodePng));
  const map: Omit<GameMap, 'image'> & { image: string | null } = readMapFiles(
    // The core only needs to know that a picture is there.
    own.map((file) => (isA(IMAGE, file) ? { path: file.path, bytes: new Uint8Array() } : file)),
    heights.map(({ path }, index) => ({ path, bytes: decoded[index].data })),
    Uint32Array.from(decoded, ({ width }) => width),
    name,
  );
  return { ...map, image: own.find(({ path }) => path === map.image) ?? null };
}
