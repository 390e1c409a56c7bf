/** A picture of a world's bases from above. */
import { findBases } from '../../analysis/index.js';
import { asFiles, asList, asObject, asOptions, invalid } from '../../arguments.js';
import type { Area } from '../../wasm/basewright.js';
import type { World } from '../../world.js';
import type { GameMap } from '../map.js';
import { decodePng, encodePng, LONGEST_SIDE } from '../png.js';
import { selectForPruning } from '../upkeep.js';
import { drawBases, drawNumbers } from './bases.js';
import { Canvas } from './canvas.js';
import { footprintsIn } from './footprints.js';
import { drawGrid, drawImage, drawPlain } from './ground.js';
import { colorOf, drawLegend, type LegendEntry, legendByIdleTime, legendByOwner } from './legend.js';
import { View } from './view.js';

/** How to draw a world. */
export interface DrawMapOptions {
  /** From `readMap`. Without its image, the bases lie on a plain grid. */
  map?: Pick<GameMap, 'image' | 'frame'> | undefined;
  /** A base's main owner, or the time since any of its pieces was active. Default: `owner`. */
  colorBy?: 'owner' | 'idle' | undefined;
  /** The picture's side in pixels, from 256 to 8,192. Default: 1,600. */
  size?: number | undefined;
  /** Shows the square around this. Default: the whole map or, without one, all the bases. */
  area?: Area | undefined;
}

/** A picture, and how to read it. */
export interface MapPicture {
  png: Uint8Array;
  /** The square that it shows, in x and z. x grows to the right, and z upwards. */
  min: readonly [x: number, z: number];
  max: readonly [x: number, z: number];
  legend: LegendEntry[];
  /** The bases whose number is written beside them. */
  numbered: number[];
  /** The bases that lie wholly outside it. */
  outside: number[];
}

const OPTIONS = { map: 'checked later', colorBy: 'string', size: 'number', area: 'checked later' } as const;
const SHORTEST_SIDE = 256;
const MOST_NUMBERED = 20;

/** Draws the bases on the map's image or on a grid, with a legend and the numbers of the largest. */
export async function drawMap(world: World, options: DrawMapOptions = {}): Promise<MapPicture> {
  const { map, colorBy = 'owner', size = 1600, area } = checked(world, options);
  const image = map?.image && (await decodePng(map.image));
  const all = findBases(world).map((base, index) => ({ ...base, number: index + 1 }));
  const view = area ? View.ofArea(area, size) : map ? View.ofFrame(map.frame, size) : View.ofBases(all, size);
  const footprintsOf = footprintsIn(world, view);
  const seen = all.map((base) => ({ ...base, footprints: footprintsOf(base.pieces) }));
  const shown = seen.filter(({ footprints }) => footprints.length > 0);
  const outside = seen.filter(({ footprints }) => footprints.length === 0).map(({ number }) => number);

  const legend = colorBy === 'owner' ? legendByOwner(shown) : legendByIdleTime(shown, world.time);
  const drawn = legend
    .flatMap((entry) => entry.bases.map((number) => ({ ...seen[number - 1], color: colorOf(entry) })))
    .sort((a, b) => a.number - b.number);
  const canvas = new Canvas(size);
  if (image) drawImage(canvas, view, image, map.frame);
  else drawPlain(canvas);
  drawGrid(canvas, view);
  drawLegend(canvas, view, legend);
  drawBases(canvas, view, drawn);
  const numbered = drawNumbers(canvas, view, drawn.slice(0, MOST_NUMBERED));
  return { png: await encodePng(canvas), min: view.min, max: view.max, legend, numbered, outside };
}

function checked(world: World, options: DrawMapOptions): DrawMapOptions {
  const { map, colorBy, size, area } = asOptions(options, OPTIONS);
  if (![undefined, 'owner', 'idle'].includes(colorBy)) throw invalid('colorBy must be "owner" or "idle"');
  if (size !== undefined && !(Number.isInteger(size) && size >= SHORTEST_SIDE && size <= LONGEST_SIDE)) {
    throw invalid(`size must be a whole number of pixels from ${SHORTEST_SIDE} to ${LONGEST_SIDE}`);
  }
  // The core knows what an area is, and throws for a wrong one.
  if (area !== undefined) selectForPruning(world, { area });
  if (map !== undefined) {
    const { image, frame } = asObject(map, 'options.map');
    if (image !== null) asFiles([image]);
    const isPair = (pair: readonly number[]): boolean => Number.isFinite(pair[0]) && Number.isFinite(pair[1]);
    asList([frame?.corner, frame?.across, frame?.down], 'options.map.frame', 'what readMap gave', isPair);
  }
  return options;
}
