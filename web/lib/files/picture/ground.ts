/** What lies under the bases: the map's image, and a grid with its coordinates. */
import type { MapFrame } from '../../wasm/basewright.js';
import type { Pixels } from '../png.js';
import { BLACK, type Canvas, type Color, type Point, textSize, WHITE } from './canvas.js';
import type { View } from './view.js';

const PLAIN: Color = [30, 35, 42];
const COORDINATES: Color = [185, 192, 200];
const MOST_LINES = 10;
/** Above this level an image is dimmed, so that bases stand out on snow and sand too. */
const BRIGHT = 80;

const dimmed = (level: number): number => Math.min(level, BRIGHT + 0.4 * (level - BRIGHT));

export function drawPlain(canvas: Canvas): void {
  canvas.paint(() => PLAIN);
}

export function drawImage(canvas: Canvas, view: View, { width, height, data }: Pixels, frame: MapFrame): void {
  const { corner, across, down } = frame;
  const area = across[0] * down[1] - across[1] * down[0];
  canvas.paint((column, row) => {
    const spot = view.spotOf(column, row);
    const [x, z] = [spot[0] - corner[0], spot[1] - corner[1]];
    const [u, v] = [(x * down[1] - z * down[0]) / area, (z * across[0] - x * across[1]) / area];
    if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) return PLAIN;
    const start = 4 * (Math.floor(v * height) * width + Math.floor(u * width));
    return [dimmed(data[start]), dimmed(data[start + 1]), dimmed(data[start + 2])];
  });
}

/** Lines at round numbers of metres, which are written along the top and the left edge. */
export function drawGrid(canvas: Canvas, view: View): void {
  const { min, max, pixels, stroke } = view;
  const least = (max[0] - min[0]) / MOST_LINES;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  const linesOn = (axis: number): number[] =>
    Array.from({ length: MOST_LINES + 1 }, (_, index) => (Math.ceil(min[axis] / step) + index) * step);
  const write = (text: string, [left, top]: Point): void => {
    const [width, height] = textSize(text, stroke);
    if (left + width + 4 * stroke > pixels || top + height + 4 * stroke > pixels) return;
    canvas.box([left, top], [width + 4 * stroke, height + 4 * stroke], BLACK, 0.4);
    canvas.text(text, [left + 2 * stroke, top + 2 * stroke], stroke, COORDINATES);
  };
  for (const x of linesOn(0)) {
    const [left] = view.pointOf(x, 0);
    canvas.box([left, 0], [1, pixels], WHITE, 0.16);
    write(`x ${x}`, [left + 1, 0]);
  }
  for (const z of linesOn(1)) {
    const [, top] = view.pointOf(0, z);
    canvas.box([0, top], [pixels, 1], WHITE, 0.16);
    // The corner belongs to the numbers of x.
    if (top > 12 * stroke) write(`z ${z}`, [0, top + 1]);
  }
}
