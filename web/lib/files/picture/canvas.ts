/** The few shapes that a map needs, drawn alike in Node and in a page. */
import type { Pixels } from '../png.js';

export type Color = readonly [red: number, green: number, blue: number];
export type Point = readonly [x: number, y: number];

/** A turned rectangle. `along` is the unit direction of its first side. */
export interface Slab {
  center: Point;
  along: Point;
  half: Point;
}

export const BLACK: Color = [0, 0, 0];
export const WHITE: Color = [255, 255, 255];

/** Seven rows of five dots, with a bit for each dot. Only what coordinates and legends need. */
const GLYPHS: Record<string, number[]> = {
  '0': [14, 17, 17, 17, 17, 17, 14],
  '1': [4, 12, 4, 4, 4, 4, 14],
  '2': [14, 17, 1, 2, 4, 8, 31],
  '3': [30, 1, 1, 14, 1, 1, 30],
  '4': [2, 6, 10, 18, 31, 2, 2],
  '5': [31, 16, 30, 1, 1, 17, 14],
  '6': [6, 8, 16, 30, 17, 17, 14],
  '7': [31, 1, 2, 4, 8, 8, 8],
  '8': [14, 17, 17, 14, 17, 17, 14],
  '9': [14, 17, 17, 15, 1, 2, 12],
  '-': [0, 0, 0, 14, 0, 0, 0],
  a: [0, 0, 14, 1, 15, 17, 15],
  b: [16, 16, 30, 17, 17, 17, 30],
  d: [1, 1, 15, 17, 17, 17, 15],
  e: [0, 0, 14, 17, 31, 16, 14],
  h: [16, 16, 30, 17, 17, 17, 17],
  m: [0, 0, 26, 21, 21, 21, 21],
  n: [0, 0, 30, 17, 17, 17, 17],
  o: [0, 0, 14, 17, 17, 17, 14],
  r: [0, 0, 22, 25, 16, 16, 16],
  s: [0, 0, 15, 16, 14, 1, 30],
  t: [8, 8, 28, 8, 8, 9, 6],
  u: [0, 0, 17, 17, 17, 17, 15],
  x: [0, 0, 17, 10, 4, 10, 17],
  y: [0, 0, 17, 17, 15, 1, 14],
  z: [0, 0, 31, 2, 4, 8, 31],
};
const [GLYPH_WIDTH, GLYPH_HEIGHT] = [5, 7];

export const canWrite = (text: string): boolean => [...text].every((it) => it === ' ' || it in GLYPHS);

export const textSize = (text: string, dot: number): Point => [
  (text.length * (GLYPH_WIDTH + 1) - 1) * dot,
  GLYPH_HEIGHT * dot,
];

/** An opaque square of pixels. What falls outside it is left out. */
export class Canvas implements Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;

  constructor(side: number) {
    this.width = side;
    this.height = side;
    this.data = new Uint8Array(4 * side * side).fill(255);
  }

  /** Gives each pixel the colour that belongs to its middle. */
  paint(colorAt: (x: number, y: number) => Color): void {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) this.#blend(x, y, colorAt(x + 0.5, y + 0.5), 1);
    }
  }

  box([left, top]: Point, [width, height]: Point, color: Color, opacity = 1): void {
    const center: Point = [Math.round(left) + width / 2, Math.round(top) + height / 2];
    this.#cover(center, [width / 2, height / 2], color, () => opacity);
  }

  disc(center: Point, radius: number, color: Color): void {
    this.#cover(center, [radius + 1, radius + 1], color, (x, y) => radius + 0.5 - Math.hypot(x, y));
  }

  /** `margin` makes it that much larger on every side. */
  slab({ center, along: [cos, sin], half }: Slab, margin: number, color: Color): void {
    const [long, wide] = [half[0] + margin + 0.5, half[1] + margin + 0.5];
    const [across, down] = [Math.abs(cos), Math.abs(sin)];
    this.#cover(center, [long * across + wide * down, long * down + wide * across], color, (x, y) =>
      Math.min(long - Math.abs(x * cos + y * sin), wide - Math.abs(y * cos - x * sin)),
    );
  }

  text(text: string, [left, top]: Point, dot: number, color: Color): void {
    for (const [place, character] of [...text].entries()) {
      for (const [row, bits] of (GLYPHS[character] ?? []).entries()) {
        for (let column = 0; column < GLYPH_WIDTH; column++) {
          const corner: Point = [left + (place * (GLYPH_WIDTH + 1) + column) * dot, top + row * dot];
          if ((bits >> (GLYPH_WIDTH - 1 - column)) & 1) this.box(corner, [dot, dot], color);
        }
      }
    }
  }

  /** `opacityAt` is given each pixel's middle, measured from the centre. */
  #cover([cx, cy]: Point, [rx, ry]: Point, color: Color, opacityAt: (x: number, y: number) => number): void {
    const [left, right] = [Math.max(0, Math.floor(cx - rx)), Math.min(this.width, cx + rx)];
    const [top, bottom] = [Math.max(0, Math.floor(cy - ry)), Math.min(this.height, cy + ry)];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const opacity = opacityAt(x + 0.5 - cx, y + 0.5 - cy);
        if (opacity > 0) this.#blend(x, y, color, Math.min(opacity, 1));
      }
    }
  }

  #blend(x: number, y: number, color: Color, opacity: number): void {
    const start = 4 * (y * this.width + x);
    for (let part = 0; part < 3; part++) {
      this.data[start + part] = Math.round(color[part] * opacity + this.data[start + part] * (1 - opacity));
    }
  }
}
