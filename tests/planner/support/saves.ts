/** A small server, on two days. Its map is flat at a height of 30 m, and Cat's base lies in a cave under that. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Vec3 } from 'basewright';
import { encode } from 'fast-png';
import { type Row, SAVED_AT } from '../../formats/save-files.js';
import {
  ADA,
  BOB,
  barricade,
  CAT,
  CLAN,
  floor,
  lock,
  MOD_GUID,
  type Parts,
  saveOf,
  short,
  stored,
  u64,
} from '../../formats/states.js';
import { scratchFolder } from '../../support/paths.js';

type Files = Record<string, Uint8Array | string>;

export const GROUND = 30;
export const CAVE: Vec3 = [99, 5, 99];
export const METAL_BAR = 285;
export const SIGN = '<img src=x onerror=alert(1)> keep out';
export const CLAN_NAME = '<b>Night Owls</b>';

const DAY = 86_400;
const LONG_AGO = SAVED_AT - 40 * DAY;

/** Ada is active, though one of her floors is old. Bob, who also has a locker on a vehicle, and Cat have left. */
export function yesterday(): Required<Omit<Parts, 'version'>> {
  const [level, on] = [GROUND + 1, GROUND + 2.25];
  const bars = (count: number): number[] => Array(count).fill(METAL_BAR);
  const old = (row: Row): Row => ({ ...row, active: LONG_AGO });
  return {
    structures: [
      ...[3, 9, 15].map((x) => floor(ADA, [x, level, 3])),
      old(floor(ADA, [21, level, 3])),
      ...[0, 6, 12].map((x) => old(floor(CAT, [CAVE[0] + x, CAVE[1], CAVE[2]], { group: CLAN }))),
      old(floor(BOB, [99, level, 3])),
    ],
    barricades: [
      barricade('locker', ADA, [3, on, 3], stored(ADA, bars(3))),
      barricade('sign_maple', ADA, [9, on, 3], [...lock(ADA), ...short(SIGN)]),
      { ...barricade('locker', ADA, [15, on, 3], [1, 2, 3]), asset: MOD_GUID, build: 1 },
      old(barricade('locker', BOB, [99, on, 3], stored(BOB, bars(5)))),
    ],
    vehicles: [{ id: 9, part: 0, rows: [old(barricade('locker', BOB, [0, 1, 0], stored(BOB, bars(1))))] }],
  };
}

/** Ada has lost a floor and two bars, another floor is damaged, and Bob has built one. */
export function today(): Parts {
  const { structures, barricades, vehicles } = yesterday();
  return {
    structures: [{ ...structures[0], health: 10 }, ...structures.slice(1, 3), ...structures.slice(4)].concat(
      floor(BOB, [105, GROUND + 1, 3]),
    ),
    barricades: [{ ...barricades[0], state: stored(ADA, [METAL_BAR]) }, ...barricades.slice(1)],
    vehicles,
  };
}

export function levelFiles(parts: Parts): Files {
  const { structures, barricades } = saveOf(parts);
  const groups = Uint8Array.of(3, ...u64(CLAN + 1n), 1, 0, 0, 0, ...u64(CLAN), ...short(CLAN_NAME), 2, 0, 0, 0);
  return { 'Structures.dat': structures, 'Barricades.dat': barricades, 'Groups.dat': groups };
}

/** Its picture is red in the north and blue in the south. */
export function mapFiles(): Record<string, Uint8Array> {
  const sample = Math.round(((GROUND + 1024) / 2048) * 65535);
  const tile = Buffer.alloc(132_098, Uint8Array.of(sample >> 8, sample & 255));
  const data = new Uint8Array(64 * 3).map((_, at) => (at % 3 === (at < 32 * 3 ? 0 : 2) ? 255 : 0));
  return {
    'Level.dat': new Uint8Array(10),
    'Map.png': encode({ width: 1, height: 64, channels: 3, data }),
    'Landscape/Heightmaps/Tile_0_0_Source.heightmap': tile,
    'Landscape/Heightmaps/Tile_0_-1_Source.heightmap': tile,
  };
}

/** Writes a folder for the running test, and returns its path. */
export function folderOf(name: string, files: Files): string {
  const folder = join(scratchFolder(), name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
