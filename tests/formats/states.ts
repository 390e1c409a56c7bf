/** Small saves with contents, written without the core. */
import { type GameSave, readGameSave, type Vec3, type World, writeGameSave } from 'basewright';
import { decode, fileOf, type Row, rowOf, type Save } from './save-files.js';

export const [ADA, BOB, CAT] = [1n, 2n, 3n].map((number) => 76561190000000000n + number);
export const CLAN = 77n;
export const MOD_GUID = 'ba5e0000000000000000000000000042';

export const u16 = (number: number): number[] => [number & 255, number >> 8];
export const u64 = (number: bigint): number[] => [...new Uint8Array(BigUint64Array.of(number).buffer)];
export const short = (text: string): number[] => [Buffer.byteLength(text), ...Buffer.from(text)];
export const lock = (owner: bigint, group = 0n): number[] => [...u64(owner), ...u64(group)];

/** Each item has a state of two bytes. */
export function stored(owner: bigint, ids: number[], version = 19, group = 0n): number[] {
  const item = (id: number, x: number): number[] => [x, 0, ...(version >= 8 ? [0] : []), ...u16(id), 1, 90, 2, 7, 7];
  return [...lock(owner, group), ids.length, ...ids.flatMap(item)];
}

const BUILDS: Record<string, number> = { sign_maple: 16, generator_small: 12 };

export function barricade(key: string, owner: bigint, position: Vec3, state: number[], version = 19): Row {
  const build = key in BUILDS ? { build: BUILDS[key] } : {};
  return rowOf('barricades', version, key, { owner, group: 0n, position, state, ...build });
}

export const floor = (owner: bigint, position: Vec3, fields: Partial<Row> = {}): Row =>
  rowOf('structures', 9, 'floor_maple', { owner, group: 0n, position, yaw: 0, ...fields });

export interface Parts {
  structures?: Row[];
  barricades?: Row[];
  vehicles?: Save['vehicles'];
  version?: number;
}

export const saveOf = ({
  structures = [],
  barricades = [],
  vehicles = [],
  version = 19,
}: Parts): Required<GameSave> => ({
  structures: fileOf('structures', 9, structures),
  barricades: fileOf('barricades', version, barricades, { vehicles }),
});

export const worldOf = (parts: Parts): World => readGameSave(saveOf(parts), { history: 5 }).world;
export const writtenBarricades = (world: World) => decode('barricades', writeGameSave(world).barricades);
