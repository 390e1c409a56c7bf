/** Draws bases, and their numbers. */
import { BLACK, type Canvas, type Color, type Point, textSize } from './canvas.js';
import type { Footprint } from './footprints.js';
import type { View } from './view.js';

export interface DrawnBase {
  number: number;
  color: Color;
  /** There is at least one. */
  footprints: Footprint[];
}

type Box = [corner: Point, size: Point];

/** From this many pixels to a metre, each piece has an outline. */
const DETAILED = 2;
/** The radius, in strokes, of the dot for a base that is too small to see. */
const DOT = 2;

/** The largest must come first, so that they hide no small one. */
export function drawBases(canvas: Canvas, view: View, bases: readonly DrawnBase[]): void {
  const { stroke, scale } = view;
  for (const { color, footprints } of bases) {
    const dots = dotsFor(footprints, DOT * stroke);
    for (const center of dots) canvas.disc(center, (DOT + 0.75) * stroke, BLACK);
    for (const center of dots) canvas.disc(center, DOT * stroke, color);
    if (dots.length > 0) continue;
    const edge: Color = [color[0] / 2, color[1] / 2, color[2] / 2];
    for (const footprint of footprints) canvas.slab(footprint, 1.25 * stroke, BLACK);
    for (const footprint of [...footprints].sort((a, b) => a.height - b.height)) {
      if (scale >= DETAILED) canvas.slab(footprint, 0.75, edge);
      canvas.slab(footprint, scale >= DETAILED ? -0.25 : stroke / 2, color);
    }
  }
}

/** One dot for a base that fits in it, one for each piece of a few tiny ones, and none for a base that can be seen. */
function dotsFor(footprints: readonly Footprint[], radius: number): Point[] {
  const [left, right, top, bottom] = outermost(footprints);
  const reach = Math.max(right[0] - left[0], bottom[1] - top[1]) / 2 + Math.min(...footprints[0].half);
  if (reach < radius) return [[(left[0] + right[0]) / 2, (top[1] + bottom[1]) / 2]];
  const area = footprints.reduce((sum, { half }) => sum + 4 * half[0] * half[1], 0);
  return area < radius ** 2 ? footprints.map(({ center }) => center) : [];
}

/** Puts each number beside its base, where no other number is. Gives the numbers that found room. */
export function drawNumbers(canvas: Canvas, view: View, bases: readonly DrawnBase[]): number[] {
  const taken: Box[] = [];
  const [dot, padding, gap] = [view.stroke, 2 * view.stroke, (DOT + 2) * view.stroke];
  const isFree = (box: Box): boolean =>
    view.shows(box[0]) &&
    view.shows([box[0][0] + box[1][0], box[0][1] + box[1][1]]) &&
    !taken.some((other) => overlap(box, other));

  return bases.flatMap(({ number, color, footprints }) => {
    const [width, height] = textSize(String(number), dot).map((side) => side + 2 * padding);
    const [left, right, top, bottom] = outermost(footprints);
    const corners: Point[] = [
      [right[0] + gap, right[1] - height / 2],
      [left[0] - gap - width, left[1] - height / 2],
      [top[0] - width / 2, top[1] - gap - height],
      [bottom[0] - width / 2, bottom[1] + gap],
    ];
    const box = corners.map((corner): Box => [corner, [width, height]]).find(isFree);
    if (!box) return [];
    taken.push(box);
    canvas.box(...box, BLACK, 0.85);
    canvas.text(String(number), [box[0][0] + padding, box[0][1] + padding], dot, color);
    return [number];
  });
}

/** The middles of the pieces that are furthest left, right, up and down. */
function outermost(footprints: readonly Footprint[]): Point[] {
  const furthest = (axis: number, sign: number): Point =>
    footprints.reduce((best, next) => (sign * next.center[axis] > sign * best.center[axis] ? next : best)).center;
  return [furthest(0, -1), furthest(0, 1), furthest(1, -1), furthest(1, 1)];
}

const overlap = ([a, sizeA]: Box, [b, sizeB]: Box): boolean =>
  [0, 1].every((axis) => a[axis] < b[axis] + sizeB[axis] && b[axis] < a[axis] + sizeA[axis]);
