/** A small server. Ada has a base with a locker and a sign. Bob has an old floor, and a locker on a vehicle. */
import { encode as encodePng } from 'fast-png';
import { SAVED_AT } from '../formats/save-files.js';
import { ADA, BOB, barricade, CLAN, floor, lock, type Parts, saveOf, short, stored, u64 } from '../formats/states.js';
import { Folder } from './run.js';

export const LEVEL = 'server/Level/PEI';
export const SIGN = '=1+1 \x1b[2J\u009b keep out';

type Files = Record<string, Uint8Array | string>;

export function parts(): Required<Omit<Parts, 'version'>> {
  const locker = barricade('locker', ADA, [3, 2.25, 3], stored(ADA, [4, 13, 4], 19, CLAN));
  const sign = barricade('sign_maple', ADA, [9, 2.25, 3], [...lock(ADA), ...short(SIGN)]);
  const active = SAVED_AT - 40 * 86_400;
  const aboard = barricade('locker', BOB, [0, 1, 0], stored(BOB, [4]));
  return {
    structures: [
      ...[3, 9, 15].map((x, index) => floor(ADA, [x, 1, 3], { instance: 1 + index })),
      floor(BOB, [99, 1, 63], { instance: 4, active }),
    ],
    barricades: [
      { ...locker, group: CLAN, instance: 5 },
      { ...sign, instance: 6 },
    ],
    vehicles: [{ id: 9, part: 0, rows: [{ ...aboard, instance: 7, active }] }],
  };
}

export function levelFiles(folder: string, given: Parts = parts(), ending = '.dat'): Files {
  const { structures, barricades } = saveOf(given);
  return { [`${folder}/Structures${ending}`]: structures, [`${folder}/Barricades${ending}`]: barricades };
}

export function island(files: Files = {}): Folder {
  const groups = Uint8Array.of(3, ...u64(CLAN + 1n), 1, 0, 0, 0, ...u64(CLAN), ...short('Night Owls'), 2, 0, 0, 0);
  return new Folder({ ...levelFiles(LEVEL), [`${LEVEL}/Groups.dat`]: groups, ...files });
}

/** A flat map of 512 m, whose image is red in the north and blue in the south. */
export function mapFiles(folder: string, height = 0): Files {
  const sample = Math.round(((height + 1024) / 2048) * 65535);
  return {
    [`${folder}/Level.dat`]: new Uint8Array(10),
    [`${folder}/Map.png`]: encodePng({ width: 1, height: 2, data: Uint8Array.of(64, 0, 0, 255, 0, 0, 64, 255) }),
    [`${folder}/Landscape/Heightmaps/Tile_0_0_Source.heightmap`]: Buffer.alloc(
      132_098,
      Uint8Array.of(sample >> 8, sample & 255),
    ),
  };
}
