import type { Area, Base, MapFrame } from '../../wasm/basewright.js';
import type { Point } from './canvas.js';

/** A place on the ground. */
export type Spot = readonly [x: number, z: number];

/** Metres. A lone crate is not drawn as large as the picture. */
const SMALLEST_SIDE = 24;
/** Room around the outermost bases, for their numbers. */
const PADDING = 1.12;

/** The square of the world that a picture shows, with x to the right and z upwards. */
export class View {
  readonly min: Spot;
  readonly max: Spot;
  /** Pixels to a metre. */
  readonly scale: number;
  /** The thickness of a line, in pixels, which grows with the picture. */
  readonly stroke: number;

  /** The smallest square around the spots, times `padding`. */
  constructor(
    spots: readonly Spot[],
    readonly pixels: number,
    padding = 1,
  ) {
    const [xs, zs] = [0, 1].map((axis) => spots.map((spot) => spot[axis]).sort((a, b) => a - b));
    const [left, right, bottom, top] = [xs[0], xs.at(-1), zs[0], zs.at(-1)].map((edge) => edge ?? 0);
    const side = padding * Math.max(right - left, top - bottom, SMALLEST_SIDE);
    this.min = [(left + right - side) / 2, (bottom + top - side) / 2];
    this.max = [this.min[0] + side, this.min[1] + side];
    this.scale = pixels / side;
    this.stroke = Math.max(1, Math.round(pixels / 800));
  }

  static ofArea(area: Area, pixels: number): View {
    if ('rectangle' in area) return new View([area.rectangle.min, area.rectangle.max], pixels);
    const { center, radius } = area.circle;
    const corners = [-radius, radius].map((step): Spot => [center[0] + step, center[1] + step]);
    return new View(corners, pixels);
  }

  static ofFrame({ corner, across, down }: MapFrame, pixels: number): View {
    const at = (u: number, v: number): Spot => [
      corner[0] + u * across[0] + v * down[0],
      corner[1] + u * across[1] + v * down[1],
    ];
    return new View([at(0, 0), at(1, 0), at(0, 1), at(1, 1)], pixels);
  }

  static ofBases(bases: readonly Base[], pixels: number): View {
    const corners = bases.flatMap(({ bounds }) => [bounds.min, bounds.max].map(([x, , z]): Spot => [x, z]));
    return new View(corners, pixels, PADDING);
  }

  pointOf(x: number, z: number): Point {
    return [(x - this.min[0]) * this.scale, (this.max[1] - z) * this.scale];
  }

  spotOf(x: number, y: number): Spot {
    return [this.min[0] + x / this.scale, this.max[1] - y / this.scale];
  }

  shows([x, y]: Point): boolean {
    return x >= 0 && y >= 0 && x <= this.pixels && y <= this.pixels;
  }
}
