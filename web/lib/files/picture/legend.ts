/** Which colour each base gets. */
import type { Base } from '../../wasm/basewright.js';
import { BLACK, type Canvas, type Color, canWrite, textSize } from './canvas.js';
import type { View } from './view.js';

/** One colour of a picture, and the bases that have it. */
export interface LegendEntry {
  /** As `#rrggbb`. */
  color: string;
  /** The colour in a word, for where it cannot be shown. */
  colorName: string;
  /** An owner's id, `others` or `nobody`, or else a span of idle days. */
  label: string;
  /** Their numbers, from 1 for the world's largest. */
  bases: number[];
  pieces: number;
}

export interface NumberedBase extends Base {
  number: number;
}

const COLORS = {
  red: '#ff4d4d',
  yellow: '#ffe119',
  green: '#3ddc5a',
  blue: '#4d8dff',
  orange: '#ff9a2e',
  magenta: '#f545e6',
  cyan: '#42e8f4',
  purple: '#a678ff',
  pink: '#ffb8d2',
  white: '#f2f2f2',
  grey: '#9a9a9a',
};
type ColorName = keyof typeof COLORS;

const OWNER_COLORS = Object.keys(COLORS).slice(0, -2) as ColorName[];
const DAY = 86_400;
const IDLE_SPANS: [below: number, label: string, color: ColorName][] = [
  [1, 'under 1 day', 'green'],
  [7, '1 to 7 days', 'cyan'],
  [30, '7 to 30 days', 'yellow'],
  [90, '30 to 90 days', 'orange'],
  [Infinity, '90 days or more', 'red'],
];

export function colorOf({ color }: LegendEntry): Color {
  const value = Number.parseInt(color.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** In the bottom right corner. A world whose owners have names, not numbers, gets none. */
export function drawLegend(canvas: Canvas, { pixels, stroke }: View, legend: readonly LegendEntry[]): void {
  if (legend.length === 0 || !legend.every(({ label }) => canWrite(label))) return;
  const [padding, line] = [4 * stroke, 10 * stroke];
  const width = Math.max(...legend.map(({ label }) => textSize(label, stroke)[0])) + 2 * padding;
  const height = legend.length * line + padding;
  const [left, top] = [pixels - width, pixels - height];
  // It would hide too much of a small picture.
  if (Math.max(width, height) > pixels / 3) return;
  canvas.box([left, top], [width, height], BLACK, 0.85);
  for (const [row, each] of legend.entries()) {
    canvas.text(each.label, [left + padding, top + padding + row * line], stroke, colorOf(each));
  }
}

const piecesIn = (bases: readonly Base[]): number => bases.reduce((sum, { pieces }) => sum + pieces.length, 0);

function entry(colorName: ColorName, label: string, bases: readonly NumberedBase[]): LegendEntry[] {
  const numbers = bases.map(({ number }) => number).sort((a, b) => a - b);
  return bases.length > 0
    ? [{ color: COLORS[colorName], colorName, label, bases: numbers, pieces: piecesIn(bases) }]
    : [];
}

/** A base goes by who has the most pieces in it. Only so many colours can be told apart, so the largest owners get them. */
export function legendByOwner(bases: readonly NumberedBase[]): LegendEntry[] {
  const byOwner = new Map<string, NumberedBase[]>();
  const ownerless: NumberedBase[] = [];
  for (const base of bases) {
    const id = base.owners[0].owner?.id;
    if (id !== undefined && !byOwner.has(id)) byOwner.set(id, []);
    (id === undefined ? ownerless : byOwner.get(id))?.push(base);
  }
  const ranked = [...byOwner].sort(([, a], [, b]) => piecesIn(b) - piecesIn(a));
  const others = ranked.slice(OWNER_COLORS.length).flatMap(([, own]) => own);
  return [
    ...ranked.slice(0, OWNER_COLORS.length).flatMap(([id, own], rank) => entry(OWNER_COLORS[rank], id, own)),
    ...entry('white', 'others', others),
    ...entry('grey', 'nobody', ownerless),
  ];
}

export function legendByIdleTime(bases: readonly NumberedBase[], now: number): LegendEntry[] {
  const spanOf = ({ activeAt }: Base): number => IDLE_SPANS.findIndex(([below]) => (now - activeAt) / DAY < below);
  return IDLE_SPANS.flatMap(([, label, color], span) => {
    const idle = bases.filter((base) => spanOf(base) === span);
    return entry(color, label, idle);
  });
}
