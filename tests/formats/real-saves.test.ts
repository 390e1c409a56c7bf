import { readFileSync } from 'node:fs';
import {
  Catalog,
  init,
  type Piece,
  type PieceRecord,
  readGameSave,
  readRegionFiles,
  summarize,
  World,
  writeGameSave,
  writeRegionFiles,
} from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { dataPath, hasData } from '../support/data.js';
import { decode } from './save-files.js';
import { angleBetween, areSame, errorOf, realFiles, realSave, SAVES } from './support.js';

beforeAll(() => init());

interface Sample {
  asset: string | number;
  instance?: number | null;
  health: number;
  position: number[];
  owner?: string | null;
  group?: string | null;
  active?: number | null;
  stateBytes: number;
}

const polaris = (): Catalog => Catalog.stock().withItemFiles(realFiles('saves', 'current', 'Items')).catalog;
const read = (name: string): ReturnType<typeof readGameSave> =>
  readGameSave(realSave(name), name === 'current' ? { catalog: polaris() } : {});

function expectSample(world: World, record: PieceRecord, sample: Sample): void {
  expect(record).toMatchObject({
    item: world.catalog.get(sample.asset)?.key ?? `unknown:${sample.asset}`,
    health: sample.health,
    position: sample.position,
    activeAt: sample.active ?? world.time,
  });
  expect([record.owner?.id ?? '0', record.group ?? '0']).toEqual([sample.owner ?? '0', sample.group ?? '0']);
  expect(record.game?.instanceId).toBe(sample.instance ?? undefined);
  expect(Buffer.from(record.game?.stateBase64 ?? '', 'base64')).toHaveLength(sample.stateBytes);
}

function slotCounts(world: World, barricades: Piece[]): Record<string, { of: number; inSlot: number }> {
  const slotOf: Record<string, string> = {
    door: 'door',
    gate: 'gate',
    hatch: 'hatch',
    shutter: 'window',
    glass: 'window',
    fortification: 'window',
  };
  const builds = new Map(world.catalog.items().map(({ key, build }) => [key, build ?? '']));
  const counts: ReturnType<typeof slotCounts> = {};
  for (const { item, position } of barricades) {
    const build = builds.get(item) ?? '';
    if (!slotOf[build]) continue;
    const structures = world.within(position, 4).filter((id) => id < barricades[0].id);
    const slots = [...structures].flatMap((id) => world.slots(id));
    const isHere = (center: readonly number[]): boolean =>
      center.every((at, axis) => Math.abs(at - position[axis]) <= 0.02);
    counts[build] ??= { of: 0, inSlot: 0 };
    counts[build].of++;
    counts[build].inSlot += Number(slots.some((slot) => slot.kind === slotOf[build] && isHere(slot.position)));
  }
  return counts;
}

describe.skipIf(!hasData).each(SAVES)('%s', (name) => {
  test('reads as an independent reader does', () => {
    const expected = JSON.parse(readFileSync(dataPath('saves', name, 'expected.json'), 'utf8'));
    const { world, report } = read(name);
    const records = world.collectRecords();
    expect(records.every(({ id }, index) => id === index + 1)).toBe(true);
    const byKind = {
      structures: records.slice(0, expected.structures.count),
      barricades: records.slice(expected.structures.count),
    };
    for (const kind of ['structures', 'barricades'] as const) {
      const { version, count, unknownAsset, healthSum, onVehicles, first, last } = expected[kind];
      const own = byKind[kind];
      expect(report[kind]).toEqual({
        version,
        count,
        unknownAsset,
        ...(kind === 'barricades' && { onVehicles: onVehicles ?? 0 }),
      });
      expect(own.reduce((sum, { health }) => sum + (health ?? 0), 0)).toBe(healthSum);
      for (const [index, sample] of first.entries()) expectSample(world, own[index], sample);
      for (const [index, sample] of last.entries()) expectSample(world, own[count - last.length + index], sample);
    }
    expect(summarize(world).owners).toHaveLength(expected.owners);
    expect(world.instances(world.ids()).support.filter((support) => support > 0)).toHaveLength(expected.grid.pieces);
    expect(world.floating()).toHaveLength(expected.grid.floating);
    expect(slotCounts(world, byKind.barricades)).toEqual(expected.inSlots);
    world.free();
  });

  test('comes back byte for byte, directly and through a blob', () => {
    const files = realSave(name);
    for (const { world } of name === 'current' ? [read(name), readGameSave(files)] : [read(name)]) {
      const loaded = World.load(world.save());
      expect(loaded.digest()).toBe(world.digest());
      for (const each of [world, loaded]) {
        const { structures, barricades } = writeGameSave(each);
        expect([areSame(structures, files.structures), areSame(barricades, files.barricades)]).toEqual([true, true]);
        each.free();
      }
    }
  });
});

describe.skipIf(!hasData)('real files', () => {
  test('without its item files, every piece of current is unknown, and resolves when they are given', () => {
    const { world, report } = readGameSave(realSave('current'));
    expect([report.structures?.unknownAsset, report.barricades?.unknownAsset]).toEqual([1063, 985]);
    world.setCatalog(polaris());
    expect(world.digest()).toBe(read('current').world.digest());
  });

  test('the item files of current all read, with shapes and recipes', () => {
    const { catalog, problems } = Catalog.stock().withItemFiles(realFiles('saves', 'current', 'Items'));
    expect(problems).toEqual([]);
    expect(catalog.get(36221)).toMatchObject({
      key: 'frost_wood_floor',
      name: 'Wooden Floor',
      health: 600,
      recipe: { inputs: { frost_wood: 6 }, makes: 1 },
    });
    const shapes = ['doorway', 'wall_ramp', 'ramp_corner_0', 'hole_triangle', 'roof_planter'];
    expect(shapes.map((shape) => catalog.get(`frost_metal_${shape}`)?.shape)).toEqual([
      'doorway',
      'ramp_wall',
      'ramp',
      'hole',
      'roof',
    ]);
  });

  test('at least 1,050 structures of current can be rebuilt with place', () => {
    const { world } = read('current');
    const rebuilt = new World({ catalog: world.catalog, rules: 'vanilla', terrain: null });
    let waiting = [...world.pieces()].filter(({ kind }) => kind === 'structure');
    for (let before = -1; rebuilt.size > before; ) {
      before = rebuilt.size;
      waiting = waiting.filter(({ item, position, rotation }) => !rebuilt.place({ item, position, rotation }).ok);
    }
    expect(rebuilt.size).toBeGreaterThanOrEqual(1050);
  });

  test('the report counts what is odd', () => {
    expect(read('oldest').report.problems.map(({ message, pieces }) => [message, pieces?.length])).toEqual([
      ['2 duplicates of another piece at the same spot', 2],
      ['13 pieces with health above the maximum', 13],
    ]);
  });

  test('upgrading oldest keeps what is in its containers', () => {
    const itemsIn = (state: number[], fixedSize: number): number[][] => {
      let offset = 17;
      const items = Array.from({ length: state[16] }, () => {
        const start = offset;
        offset += fixedSize + state[offset + fixedSize - 1];
        return state.slice(start, offset);
      });
      expect(offset).toBe(state.length);
      return items;
    };
    const before = decode('barricades', realSave('oldest').barricades).rows;
    const after = decode('barricades', writeGameSave(read('oldest').world, { version: 'latest' }).barricades).rows;
    const containers = [...after.keys()].filter((index) => after[index].build === 6);
    const old = containers.map((index) => itemsIn(before[index].state ?? [], 7));
    expect(old.flat().length).toBeGreaterThan(20);
    expect(containers.map((index) => itemsIn(after[index].state ?? [], 8))).toEqual(
      old.map((items) => items.map((item) => item.toSpliced(2, 0, 0))),
    );
  });

  test('upgrading old-vanilla needs leave to drop its vehicles, and keeps every piece where it was', () => {
    const { world } = read('old-vanilla');
    expect(errorOf(() => writeGameSave(world, { version: 'latest' })).message).toMatch(
      /37 barricades on vehicles.*dropPieces/,
    );
    const { structures, barricades } = writeGameSave(world, { version: 'latest', dropPieces: true });
    const upgraded = readGameSave({ structures, barricades }).world;
    const essence = ({ item, position, health, owner, group, activeAt }: Piece): unknown[] => [
      item,
      position,
      health,
      owner,
      group,
      activeAt,
    ];
    const [old, fresh] = [[...world.pieces()], [...upgraded.pieces()]];
    expect(JSON.stringify(fresh.map(essence)) === JSON.stringify(old.map(essence))).toBe(true);
    expect(Math.max(...old.map((piece, index) => angleBetween(piece.rotation, fresh[index].rotation)))).toBeLessThan(
      0.001,
    );
  });

  test('version 9 region files come back byte for byte, directly and through a blob', () => {
    const files = realFiles('regions', 'v9');
    const { world } = readRegionFiles(files);
    for (const each of [world, World.load(world.save()), readRegionFiles(files, { catalog: Catalog.empty() }).world]) {
      const written = writeRegionFiles(each).files.filter(({ path }) => path !== 'Structures.counter');
      expect(written.map(({ path }) => path)).toEqual(files.map(({ path }) => path));
      expect(written.every(({ bytes }, index) => areSame(bytes, files[index].bytes))).toBe(true);
    }
  });

  test('version 9 region files describe the structures of small-vanilla', () => {
    const { world } = readRegionFiles(realFiles('regions', 'v9'));
    const records = readGameSave({ structures: realSave('small-vanilla').structures }).world.collectRecords();
    expect(world.size).toBe(records.length);
    for (const { game, item, position, rotation, owner, group, activeAt, healthPercent } of records) {
      const piece = world.get(game?.instanceId ?? 0);
      expect(piece).toMatchObject({ item, position, owner, group, activeAt, healthPercent });
      expect(angleBetween(piece?.rotation ?? [0, 0, 0, 0], rotation)).toBeLessThan(0.001);
    }
  });

  test('version 8 region files read a pitch or roll of 1° as level', () => {
    const { world, report } = readRegionFiles(realFiles('regions', 'v8'));
    expect(report.structures).toEqual({ version: 8, count: 3, unknownAsset: 0 });
    const yaws = [...world.pieces()].map(({ yaw }) =>
      yaw === null ? null : Math.round((yaw * 180) / Math.PI + 360) % 360,
    );
    expect(yaws).toEqual([91, 181, null]);
    expect(writeRegionFiles(world).files[0].bytes).toHaveLength(3 + 3 * 69);
  });
});
