/** Worlds of Timber pieces, to set beside those of stock pieces. */
import { Catalog, Owner, type Placement, type Rules, World } from 'basewright';
import timber, { cottage } from 'basewright/kits/timber';
import { cells, moved, spawn } from './house.js';
import { seeded } from './random.js';

const [CELL, STOREY, FLOOR] = [2, 2.5, 1];
/** Metres between cottages, at which a million pieces fit in the default bounds. */
const SPACING = 40;

const empty = (rules: Rules): World => new World({ catalog: Catalog.empty().with(timber.items), rules });

/** Cottages, each with its own owner and yaw. Stability is off, as it is in the town of stock pieces. */
export function timberTown(pieces: number): World {
  const world = empty({});
  const random = seeded(1);
  const side = Math.ceil(Math.sqrt(pieces / cottage.length));
  for (const [column, row] of cells(side, side)) {
    const along = (cell: number): number => (cell - side / 2) * SPACING + random() * 10;
    const [origin, turn] = [[along(column), 0, along(row)] as const, random() * 2 * Math.PI];
    const owner = Owner.player(`${column} ${row}`);
    for (const placement of cottage.slice(0, pieces - world.size)) {
      spawn(world, { ...moved(placement, origin, turn), owner });
    }
  }
  return world;
}

/** A square of three storeys, walled between all its rows, with Timber's stability. It has about so many pieces. */
export function timberBase(pieces: number): World {
  const storeys = 3;
  const side = Math.round(Math.sqrt(pieces / (1 + 2 * storeys)));
  const world = empty(timber.rules as Rules);
  const layer = (item: string, storey: number, offset: number): void => {
    for (const [column, row] of cells(side, side)) {
      const position: Placement['position'] = [column * CELL, FLOOR + storey * STOREY, row * CELL + offset];
      spawn(world, { item, position });
    }
  };
  layer('wood_foundation', 0, 0);
  for (let storey = 0; storey < storeys; storey++) {
    layer('wood_wall', storey, CELL / 2);
    layer('wood_floor', storey + 1, 0);
  }
  return world;
}
