/** Inputs that could make work grow with their square, or with the whole world. */
import assert from 'node:assert/strict';
import { findBases, summarize, World } from 'basewright';
import { count, type Suite } from '../bench.js';
import type { Row } from '../report.js';

function pile(item: string, size: number): World {
  const seed = new World();
  seed.spawn({ item, position: [0, 0, 0] });
  const [record] = seed.collectRecords();
  return World.fromRecords(Array.from({ length: size }, (_, index) => ({ ...record, id: index + 1 })));
}

function zoned(size: number): World {
  const world = new World();
  const at = (index: number) => [100 + (index % 300) * 10, 0, Math.floor(index / 300) * 10] as const;
  world.setZones(Array.from({ length: size }, (_, index) => ({ center: at(index), radius: 3, noBuild: true })));
  return world;
}

const hills = (columns: number) =>
  ({ origin: [0, 0], cellSize: 1, columns, heights: new Float32Array(columns ** 2).fill(1) }) as const;

const suite: Suite = (bench) => {
  const [size, side] = bench.short ? [2000, 129] : [20_000, 8193];
  const growth = (work: string, item: string, run: (world: World) => unknown): Row => {
    const [value, smaller] = bench.race(5, ...[pile(item, size), pile(item, size / 10)].map((it) => () => run(it)));
    const beside = { name: count(size / 10), value: smaller };
    return { work: `${work}, ${count(size)} on one spot`, value, beside, target: { ratio: 15 } };
  };
  const rows = [
    growth('`summarize` of lockers', 'locker', (world) => summarize(World.load(world.save()))),
    growth('`findBases` of floors', 'floor_maple', (world) => assert.equal(findBases(world).length, 1)),
    growth('`collectRecords` of floors', 'floor_maple', (world) => world.collectRecords()),
  ];

  const [floor, by] = [{ item: 'floor_maple', position: [0, 0, 0] } as const, { type: 'player', id: '7' } as const];
  const checks = [zoned(5 * size), zoned(10)].map((world) => () => assert.ok(world.check(floor, by).ok));
  const [many, few] = bench.race(200, ...checks);
  rows.push({ work: `\`check\`, ${count(5 * size)} zones`, value: many, beside: { name: '10', value: few } });

  const [terrain, large] = [hills(side), new World()];
  const [set, copy] = bench.race(
    3,
    () => large.setTerrain(terrain),
    () => terrain.heights.slice(),
  );
  rows.push({ work: `\`setTerrain\`, ${count(side)}²`, value: set, beside: { name: 'copying it', value: copy } });
  const patch = (world: World) => (round: number) =>
    world.patchTerrain({ column: 9, row: 9, columns: 1, heights: [round] });
  const [patched] = bench.race(200, patch(large));
  rows.push({
    work: `\`patchTerrain\`, ${count(side)}²`,
    value: patched,
    beside: { name: '`setTerrain`', value: set },
  });
  return rows;
};

export default suite;
