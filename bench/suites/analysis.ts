/** A raid on a large base, and the analyses of a whole server. */
import assert from 'node:assert/strict';
import { findBases, findRooms, findWeakPoints, guessItems, planRaid, type RaidOptions, World } from 'basewright';
import type { Suite } from '../bench.js';
import type { Row } from '../report.js';
import { cells, EDGE, STOREY, spawn } from '../worlds/house.js';
import { seeded } from '../worlds/random.js';

/** Every cell is a room of its own, of pine or metal by chance. Returns the locker in the middle of the ground floor. */
function honeycomb(world: World, side: number, storeys: number): number {
  const random = seeded(5);
  const put = (shape: string, column: number, level: number, row: number, yaw = 0): number => {
    const item = `${shape}_${random() < 0.7 ? 'metal' : 'pine'}`;
    return spawn(world, { item, position: [column * EDGE, level * STOREY, row * EDGE], yaw });
  };
  for (const [column, row] of cells(side, side)) put('floor', column + 0.5, 0, row + 0.5);
  for (let level = 0; level < storeys; level++) {
    for (const [column, row] of cells(side + 1, side + 1)) {
      put('pillar', column, level + 0.5, row);
      if (column < side) put('wall', column + 0.5, level + 0.5, row);
      if (row < side) put('wall', column, level + 0.5, row + 0.5, Math.PI / 2);
      if (column < side && row < side) put('roof', column + 0.5, level + 1, row + 0.5);
    }
  }
  const middle = (Math.floor(side / 2) + 0.5) * EDGE;
  return spawn(world, { item: 'locker', position: [middle, 1, middle] });
}

const ARSENALS: Record<string, RaidOptions> = { 'all weapons': {}, 'charges only': { weapons: ['charge'] } };

const suite: Suite = (bench) => {
  const rows: Row[] = [];
  const base = new World();
  const locker = bench.short ? honeycomb(base, 2, 1) : honeycomb(base, 9, 6);
  for (const [name, options] of Object.entries(ARSENALS)) {
    const [value] = bench.race(3, () => assert(planRaid(base, locker, options)?.cost));
    rows.push({
      work: `\`planRaid\`, ${base.size.toLocaleString('en-US')} pieces, ${name}`,
      value,
      target: { value: 1 },
    });
  }
  base.free();

  for (const { name, world } of bench.worlds()) {
    const measure = (work: string, run: () => unknown): Row => ({
      work: `\`${work}\`, ${name}`,
      value: bench.race(3, run)[0],
    });
    rows.push(measure('guessItems', () => guessItems(world)));
    world.setCatalog(world.catalog.with(guessItems(world)));
    rows.push(
      { ...measure('findBases', () => assert(findBases(world).length > 1)), target: { value: 1 } },
      measure('findRooms', () => assert(findRooms(world).rooms.length > 0)),
      measure('findWeakPoints', () => assert(findWeakPoints(world, { assumeCollapse: true }).length > 0)),
    );
  }
  return rows;
};

export default suite;
