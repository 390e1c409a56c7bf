import type { Item, Owner } from 'basewright';
import { Color, SRGBColorSpace } from 'three';
import { Surface } from './surfaces.js';

export type Theme = 'light' | 'dark';

export interface ThemeColors {
  /** For the scene's background and fog. */
  sky: number;
  ground: number;
  /** Obstacles and steep ground. */
  rock: number;
  grid: number;
  /** Markers. */
  accent: number;
}

export const THEMES: Readonly<Record<Theme, Readonly<ThemeColors>>> = {
  light: { sky: 0xe4edf3, ground: 0xbccaa9, rock: 0xa5a29a, grid: 0x3d5238, accent: 0x1f7bf2 },
  dark: { sky: 0x161b23, ground: 0x394643, rock: 0x5b6068, grid: 0xa9c2c9, accent: 0x54a6ff },
};

export const SUPPORT_COLORS = { grounded: 0x62b380, floating: 0xe5533d, neither: 0xb9bcc2 } as const;
export const GHOST_COLORS = { ok: 0x22c55e, refused: 0xef3b3b } as const;
/** For a piece about which the chosen colouring has nothing to say. */
export const NEUTRAL = 0xcfd1d4;

const HIGHLIGHTS = new Map(Object.entries({ selection: 0x2f8cff, warning: 0xff4a2b, hover: 0xa8d2ff }));

export function highlightColor(layer: string): number {
  return HIGHLIGHTS.get(layer) ?? 0xffc53d;
}

/** What an item is made of, as far as the eye is concerned. */
export interface Finish {
  surface: Surface;
  color: number;
}

const PLACEHOLDER: Finish = { surface: Surface.plain, color: 0xb4a7cf };
const GLASS: Finish = { surface: Surface.glass, color: 0x9fd8ea };
const MAPLE: Finish = { surface: Surface.maple, color: 0xcb9a63 };
const METAL: Finish = { surface: Surface.metal, color: 0x9aa6b1 };

const MATERIALS = new Map<string, Finish>([
  ['glass', GLASS],
  ['birch', { surface: Surface.birch, color: 0xe9d9b4 }],
  ['maple', MAPLE],
  ['pine', { surface: Surface.pine, color: 0x8f6d50 }],
  ['brick', { surface: Surface.brick, color: 0xb4644e }],
  ['stone', { surface: Surface.stone, color: 0xb3aea3 }],
  ['metal', METAL],
  ['wood', MAPLE],
  ['wooden', MAPLE],
  ['steel', METAL],
  ['iron', METAL],
  ['jail', METAL],
  ['bars', METAL],
  ['vault', { surface: Surface.metal, color: 0x5f6a76 }],
  ['armored', { surface: Surface.metal, color: 0x5f6a76 }],
]);

/** A kit's wood: pale, to set off its dark frames, and shingled where it is a roof. */
const BOARDS: Finish = { surface: Surface.maple, color: 0xdcb684 };
const SHINGLES: Finish = { surface: Surface.stone, color: 0x9f5340 };

const DYES = new Map(
  Object.entries({
    black: 0x3a3d42,
    blue: 0x4a7fc1,
    green: 0x5c9e5a,
    orange: 0xe08a3c,
    purple: 0x8a62b3,
    red: 0xc74a44,
    white: 0xeeeeea,
    yellow: 0xe3c64c,
  }),
);

const BUILD_COLORS = new Map(
  Object.entries({
    bed: 0x7d8f62,
    campfire: 0xd9773a,
    charge: 0xc9473a,
    claim: 0xe3c64c,
    farm: 0x6aa84f,
    generator: 0xd3a037,
    sentry: 0x59616b,
    spot: 0xf0e2a8,
    storage: 0x6f8496,
    torch: 0xf0b04a,
  }),
);

/** Stone and plaster tones, so that neighbouring items of no known material can be told apart. */
const STONES = [0xc9c3b6, 0xb5b9bd, 0xd3c7ad, 0xa9b0ad, 0xc2b3a4, 0x9fa8b3] as const;

/** FNV-1a, with a last mix so that ids that differ in one digit land far apart. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return Math.imul(value ^ (value >>> 15), 0x2c1b3c6d) >>> 0;
}

/** Mod items seldom state a material, so the words of the key and the name count too. */
export function finishOf(item: Item | undefined): Finish {
  if (!item) return PLACEHOLDER;
  if (item.build === 'glass') return GLASS;
  const words = `${item.material ?? ''} ${item.key} ${item.name ?? ''}`.toLowerCase().split(/[^a-z]+/);
  const material = words.map((word) => MATERIALS.get(word)).find(Boolean);
  if (material === MAPLE && item.form) return words.includes('roof') ? SHINGLES : BOARDS;
  if (material) return material;
  const color = words.map((word) => DYES.get(word)).find(Boolean) ?? BUILD_COLORS.get(item.build ?? '');
  return { surface: Surface.plain, color: color ?? STONES[hash(item.key) % STONES.length] ?? NEUTRAL };
}

/** The colour of an item when pieces are coloured by material; `undefined` gives that of placeholders. */
export function itemColor(item: Item | undefined): Color {
  return new Color(finishOf(item).color);
}

/** The same owner always gets the same colour. */
export function ownerColor(owner: Owner | null): Color {
  if (!owner) return new Color(NEUTRAL);
  const bits = hash(`${owner.type}:${owner.id}`);
  return new Color().setHSL(bits / 2 ** 32, 0.58, 0.5 + 0.06 * ((bits >>> 8) % 4), SRGBColorSpace);
}

/** Red at 0, amber at 50, green at 100; grey where health is unknown. */
export function healthColor(percent: number | null): Color {
  if (percent === null) return new Color(NEUTRAL);
  const amber = new Color(0xf0b93c);
  return percent < 50
    ? new Color(0xdc3a30).lerp(amber, percent / 50)
    : amber.lerp(new Color(SUPPORT_COLORS.grounded), (percent - 50) / 50);
}

/** Orange at 0, where a piece is about to fall, through yellow to green at 1; grey where there is no stability. */
export function stabilityColor(stability: number | null): Color {
  if (stability === null) return new Color(NEUTRAL);
  // Not red, which on a ghost means refused.
  const yellow = new Color(0xe8cb4e);
  return stability < 0.5
    ? new Color(0xee7030).lerp(yellow, 2 * stability)
    : yellow.lerp(new Color(0x3fb56e), 2 * stability - 1);
}
