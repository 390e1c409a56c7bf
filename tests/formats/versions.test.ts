import { type GameSave, init, readGameSave, World, writeGameSave } from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { decode, type FileKind, fileOf, type Row, rotationOf, rowOf, SAVED_AT, VERSIONS } from './save-files.js';
import { angleBetween, areSame, errorOf, PLAYER, spawn } from './support.js';

beforeAll(() => init());

const NOW = 1_700_000_000;
const ITEMS: Record<FileKind, string[]> = {
  structures: ['wall_maple', 'floor_pine'],
  barricades: ['sandbag', 'door_maple'],
};

describe.each(VERSIONS)('%s version %i', (kind, version) => {
  const since = (structures: number, barricades: number): boolean =>
    version >= (kind === 'structures' ? structures : barricades);
  const isLegacy = kind === 'barricades' && version < 10;
  const keys = [...ITEMS[kind], ...ITEMS[kind]];
  const open = (): { world: World; bytes: Uint8Array; rows: Row[] } => {
    const rows = keys.map((key, index) => {
      const tilt = index < 2 ? {} : { pitch: 34, roll: 212 };
      return rowOf(kind, version, key, { position: [10 + 9 * index, 20, 30], instance: 5 + index, ...tilt });
    });
    const vehicles = [{ id: 7, part: 1, rows: version < 14 ? [] : [rowOf(kind, version, keys[0], { instance: 30 })] }];
    const bytes = fileOf(kind, version, rows, { vehicles });
    return { world: readGameSave({ [kind]: bytes }).world, bytes, rows: decode(kind, bytes).rows };
  };
  const written = (world: World, options = {}): ReturnType<typeof decode> =>
    decode(kind, writeGameSave(world, options)[kind]);
  const turnError = (world: World, rows: Row[], legacy: boolean): number =>
    Math.max(
      ...[...world.pieces()].map(({ item, rotation }, index) =>
        angleBetween(rotation, rotationOf(rows[index], legacy, item === 'door_maple')),
      ),
    );

  test('reads every field, and writes the same bytes, also after a blob', () => {
    const { world, bytes, rows } = open();
    expect(world.get(2)).toMatchObject({
      item: keys[1],
      position: [19, 20, 30],
      health: 40,
      owner: since(3, 5) ? PLAYER : null,
      group: since(3, 5) ? '103582791429521412' : null,
      activeAt: since(4, 6) ? SAVED_AT - 60 : 0,
      yaw: expect.closeTo((46 * Math.PI) / 180, 5),
    });
    expect(turnError(world, rows, isLegacy)).toBeLessThan(0.001);
    const { problems: _, ...files }: GameSave & { problems: unknown } = writeGameSave(World.load(world.save()));
    expect(Object.keys(files)).toEqual([kind]);
    expect(areSame(files[kind], bytes)).toBe(true);
  });

  test('an edit changes only its own records, the counts and the counter', () => {
    const { world, bytes, rows } = open();
    world.remove(1);
    world.damage(2, { amount: 15, armor: false, weapon: 'heavy' });
    spawn(world, {
      item: keys[0],
      position: [100, 1, 2],
      yaw: Math.PI / 2,
      owner: since(3, 5) ? PLAYER : null,
      health: 9,
    });
    const [before, after] = [decode(kind, bytes), written(world, { now: NOW })];
    const next = kind === 'barricades' ? 31 : 21;
    const added = {
      instance: next,
      health: 9,
      position: [100, 1, 2] as const,
      yaw: 90,
      group: 0n,
      active: before.savedAt ?? SAVED_AT - 60,
    };
    const expected = decode(
      kind,
      fileOf(kind, version, [{ ...rows[1], health: 25 }, rows[2], rows[3], rowOf(kind, version, keys[0], added)]),
    );
    expect(after.rows).toEqual(expected.rows);
    expect([after.savedAt, after.counter, after.vehicles]).toEqual([
      before.savedAt,
      before.counter && next,
      before.vehicles,
    ]);
  });

  test('a piece that is turned anew is written with angles that give its rotation', () => {
    const { world } = open();
    const rebuilt = readGameSave({ [kind]: fileOf(kind, version, []) }).world;
    for (const { item, position, rotation } of world.pieces()) spawn(rebuilt, { item, position, rotation });
    expect(turnError(world, written(rebuilt).rows, isLegacy)).toBeLessThan(0.001);
  });

  test('upgrades to the latest version with every piece as it was', () => {
    const { world } = open();
    const after = written(world, { version: 'latest', now: NOW });
    expect(after.version).toBe(kind === 'structures' ? 9 : 19);
    expect(turnError(world, after.rows, false)).toBeLessThan(0.001);
    expect(after.rows[1]).toMatchObject({ pitch: kind === 'structures' ? 270 : 0, yaw: 46, roll: 0, health: 40 });
    expect(after.rows[1].active).toBe(since(4, 6) ? SAVED_AT - 60 : since(3, 5) ? NOW : 0xffffffff);
    expect(after.rows.map(({ instance }) => instance)).toEqual(since(7, 15) ? [5, 6, 7, 8] : [1, 2, 3, 4]);
    const onVehicle = { ...after.rows[0], instance: version === 14 ? 5 : 30 };
    expect(after.vehicles).toEqual(since(99, 14) ? [{ id: 7, part: version < 16 ? 0 : 1, rows: [onVehicle] }] : []);
    expect(after.counter).toBe(since(7, 15) ? 20 : 4 + after.vehicles.length);
  });

  test('a cut anywhere in its records is corrupt, and recovery keeps exactly the whole ones', () => {
    const { bytes, rows } = open();
    const empty = fileOf(kind, version, []).length;
    const listStart = (since(2, 1) ? 2 * (32 * 64 + 33) : 2) + 1 + 4 * Number(since(4, 7)) + 4 * Number(since(7, 15));
    const size = fileOf(kind, version, [rows[0]]).length - empty;
    for (let cut = listStart; cut < listStart + 4 * size; cut += 7) {
      const files = { [kind]: bytes.subarray(0, cut) };
      const whole = Math.floor((cut - listStart) / size);
      const { code, message } = errorOf(() => readGameSave(files));
      expect([code, message]).toEqual(['corrupt', expect.stringContaining(`offset ${listStart + whole * size},`)]);
      expect(written(readGameSave(files, { recover: true }).world).rows).toEqual(rows.slice(0, whole));
    }
  });
});
