import type { Placement, Spawn, Vec3, World } from 'basewright';

export const EDGE = 6;
export const STOREY = 4.25;
const QUARTER = Math.PI / 2;
const DOOR_HEIGHT = STOREY / 2 - 0.6763;

export interface HousePlan {
  /** In cells. */
  width: number;
  depth: number;
  storeys: number;
  material: 'birch' | 'maple' | 'pine' | 'metal';
}

/** Floors, pillars, outer walls with windows and a door, roofs, a flight of stairs and lockers, around the origin. */
export function* house({
  width,
  depth,
  storeys,
  material,
}: HousePlan): Generator<Required<Omit<Placement, 'rotation'>>> {
  const at = (item: string, column: number, y: number, row: number, yaw = 0) => ({
    item,
    position: [(column - width / 2) * EDGE, y, (row - depth / 2) * EDGE] as const,
    yaw,
  });
  function* side(index: number, column: number, y: number, row: number, yaw: number) {
    const isDoor = y === 0 && row === 0 && index === 0;
    const shape = isDoor ? 'doorway' : index % 3 === 1 ? 'window' : 'wall';
    yield at(`${shape}_${material}`, column, y + STOREY / 2, row, yaw);
    if (isDoor) yield at(`door_${material}`, column, DOOR_HEIGHT, row, yaw);
  }

  for (const [column, row] of cells(width, depth)) yield at(`floor_${material}`, column + 0.5, 0, row + 0.5);
  for (let storey = 0; storey < storeys; storey++) {
    const y = storey * STOREY;
    for (const [column, row] of cells(width + 1, depth + 1))
      yield at(`pillar_${material}`, column, y + STOREY / 2, row);
    for (const [column, far] of cells(width, 2)) yield* side(column, column + 0.5, y, far * depth, 0);
    for (const [far, row] of cells(2, depth)) yield* side(row, far * width, y, row + 0.5, QUARTER);
    for (const [column, row] of cells(width, depth)) {
      const isStairwell = column === width - 1 && row === depth - 1;
      yield at(`${isStairwell ? 'stairs' : 'roof'}_${material}`, column + 0.5, y + STOREY, row + 0.5);
      if (!isStairwell && (column + row) % 3 === 0) yield at('locker', column + 0.5, y + 1, row + 0.5);
    }
  }
}

export function* cells(columns: number, rows: number): Generator<[column: number, row: number]> {
  for (let row = 0; row < rows; row++) for (let column = 0; column < columns; column++) yield [column, row];
}

export function moved<T extends Placement>(placement: T, [x, y, z]: Vec3, turn: number): T {
  const [side, up, forward] = placement.position;
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  const position = [x + side * cos + forward * sin, y + up, z - side * sin + forward * cos];
  return { ...placement, position, yaw: (placement.yaw ?? 0) + turn };
}

export function spawn(world: World, piece: Spawn): number {
  const result = world.spawn(piece);
  if (!result.ok) throw new Error(`Could not spawn ${JSON.stringify(piece)}: ${result.message}`);
  return result.id;
}
