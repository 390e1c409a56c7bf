/** A second reader and writer of Unturned's saves, which shares no code with the core's. */
import { Catalog, type GameSave, type Quat, type Vec3 } from 'basewright';
import { Euler, MathUtils, Quaternion } from 'three';

export type FileKind = keyof GameSave;

export interface Row {
  asset: string | number;
  instance?: number;
  health: number;
  state?: number[];
  position: Vec3;
  /** In degrees. */
  pitch?: number;
  yaw: number;
  roll?: number;
  owner?: bigint;
  group?: bigint;
  active?: number;
  build?: number;
}

export interface Save {
  version: number;
  savedAt?: number;
  counter?: number;
  /** By the index of their region. */
  lists: Row[][];
  vehicles: { id?: number; part?: number; rows: Row[] }[];
}

export const VERSIONS = (['structures', 'barricades'] as const).flatMap((kind) =>
  Array.from({ length: kind === 'structures' ? 9 : 19 }, (_, index) => [kind, index + 1] as const),
);

/** Moves each field in or out of the bytes, so that one description of the layout serves both ways. */
interface Codec {
  number(type: 'UInt8' | 'UInt16LE' | 'UInt32LE' | 'FloatLE', value?: number): number;
  big(value?: bigint): bigint;
}

const SIZES = { UInt8: 1, UInt16LE: 2, UInt32LE: 4, FloatLE: 4 };
const GUID_ORDER = [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15];

function transfer(codec: Codec, kind: FileKind, save: Partial<Save>): Save {
  const version = codec.number('UInt8', save.version);
  const since = (structures: number, barricades: number): boolean =>
    version >= (kind === 'structures' ? structures : barricades);
  const list = <T>(items: T[] | undefined, each: (item?: T) => T): T[] =>
    Array.from({ length: codec.number('UInt16LE', items?.length ?? 0) }, (_, index) => each(items?.[index]));
  const byte = (value?: number): number => codec.number('UInt8', value);
  const angle = (degrees = 0): number => (since(9, 19) ? codec.number('FloatLE', degrees) : 2 * byte(degrees / 2));
  const guid = (text = ''): string => {
    const spelt = Buffer.from(text.padEnd(32, '0'), 'hex');
    const stored = list(
      GUID_ORDER.map((index) => spelt[index]),
      byte,
    );
    return Buffer.from(GUID_ORDER.map((index) => stored[index])).toString('hex');
  };
  const row = (given: Partial<Row> = {}): Row => ({
    asset: since(8, 17) ? guid(given.asset as string) : codec.number('UInt16LE', given.asset as number),
    ...(since(7, 15) && { instance: codec.number('UInt32LE', given.instance) }),
    health: codec.number('UInt16LE', given.health),
    ...((kind === 'barricades' || version === 1) && { state: list(given.state, byte) }),
    position: [0, 1, 2].map((axis) => codec.number('FloatLE', given.position?.[axis])) as [number, number, number],
    ...(since(5, 3) && { pitch: angle(given.pitch) }),
    yaw: angle(given.yaw),
    ...(since(5, 4) && { roll: angle(given.roll) }),
    ...(since(3, 5) && { owner: codec.big(given.owner), group: codec.big(given.group) }),
    ...(since(4, 6) && { active: codec.number('UInt32LE', given.active) }),
    ...(since(99, 18) && { build: byte(given.build) }),
  });
  const vehicle = (given?: Save['vehicles'][number]): Save['vehicles'][number] => ({
    ...(since(99, 14) && { id: codec.number('UInt32LE', given?.id) }),
    ...(since(99, 16) && { part: byte(given?.part) }),
    rows: list(given?.rows, row),
  });
  return {
    version,
    ...(since(4, 7) && { savedAt: codec.number('UInt32LE', save.savedAt) }),
    ...(since(7, 15) && { counter: codec.number('UInt32LE', save.counter) }),
    lists: Array.from({ length: since(2, 1) ? 4096 : 1 }, (_, region) => list(save.lists?.[region], row)),
    vehicles: since(99, 2) ? list(save.vehicles, vehicle) : [],
  };
}

function codecOver(buffer: Buffer, writes: boolean): Codec & { offset: number } {
  return {
    offset: 0,
    number(type, value = 0) {
      if (writes) buffer[`write${type}`](value, this.offset);
      this.offset += SIZES[type];
      return buffer[`read${type}`](this.offset - SIZES[type]);
    },
    big(value = 0n) {
      if (writes) buffer.writeBigUInt64LE(value, this.offset);
      this.offset += 8;
      return buffer.readBigUInt64LE(this.offset - 8);
    },
  };
}

export function decode(kind: FileKind, bytes: Uint8Array | undefined): Save & { rows: Row[] } {
  const codec = codecOver(Buffer.from(bytes ?? []), false);
  const save = transfer(codec, kind, {});
  if (codec.offset !== bytes?.length) throw new Error(`The file goes on after ${codec.offset} bytes`);
  return { ...save, rows: save.lists.flat() };
}

export function encode(kind: FileKind, save: Partial<Save>): Uint8Array {
  const buffer = Buffer.alloc(1 << 16);
  const codec = codecOver(buffer, true);
  transfer(codec, kind, save);
  return new Uint8Array(buffer.subarray(0, codec.offset));
}

export const SAVED_AT = 1_600_000_000;

/** An upright row of a stock item, in region (32, 32). `encode` leaves out what the version lacks. */
export function rowOf(kind: FileKind, version: number, key: string, fields: Partial<Row> = {}): Row {
  const { guid = '', legacyId = 0, build } = Catalog.stock().get(key) ?? {};
  const isUprightAtZero = build === 'door' || (kind === 'barricades' && version < 10);
  return {
    asset: version >= (kind === 'structures' ? 8 : 17) ? guid : legacyId,
    instance: 5,
    health: 40,
    position: [10, 20, 30],
    pitch: isUprightAtZero ? 0 : 270,
    yaw: 46,
    owner: 76561197960265729n,
    group: 103582791429521412n,
    active: SAVED_AT - 60,
    build: ['fortification', 'barricade', 'door', 'gate', 'bed', 'ladder', 'storage'].indexOf(build ?? 'barricade'),
    ...fields,
  };
}

export function fileOf(kind: FileKind, version: number, rows: Row[], fields: Partial<Save> = {}): Uint8Array {
  const lists: Row[][] = [];
  lists[kind === 'structures' && version === 1 ? 0 : 32 * 64 + 32] = rows;
  return encode(kind, { version, savedAt: SAVED_AT, counter: 20, lists, ...fields });
}

/** The rotation, with the identity upright, that a row's angles stand for. */
export function rotationOf({ pitch, yaw, roll = 0 }: Row, isLegacy: boolean, isHinged: boolean): Quat {
  const turn = (x: number, y: number, z: number): Quaternion =>
    new Quaternion().setFromEuler(new Euler(...([x, y, z].map(MathUtils.degToRad) as [number, number, number]), 'YXZ'));
  const lying = isHinged ? 0 : 90;
  const stored = isLegacy
    ? turn((pitch ?? 0) - lying, yaw, 0).multiply(turn(0, roll, 0))
    : turn(pitch ?? 270, yaw, roll);
  const { x, y, z, w } = stored.multiply(turn(lying, 0, 0));
  return [x, y, z, w];
}
