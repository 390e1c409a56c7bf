/** Builds with any kit as a player does, and looks for holes in the result. It also runs in the browser. */
import { Catalog, type Kit, type PieceId, type Placement, type Ray, type Vec3, World } from 'basewright';

export const worldOf = ({ items, rules }: Kit): World => new World({ catalog: Catalog.empty().with(items), rules });

export const at = (item: string, x: number, y: number, z: number, quarters = 0): Placement => ({
  item,
  position: [x, y, z],
  yaw: (quarters * Math.PI) / 2,
});

export function inWorld({ position, yaw = 0 }: Placement, [x, y, z]: Vec3): Vec3 {
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
  return [position[0] + x * cos + z * sin, position[1] + y, position[2] - x * sin + z * cos];
}

export const distance = (a: Vec3, b: Vec3): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export function place(world: World, placement: Placement): PieceId {
  const result = world.place(placement);
  if (!result.ok) throw new Error(`${JSON.stringify(placement)} is refused: ${JSON.stringify(result)}`);
  return result.id;
}

/** Evenly spread over the sphere. */
export function directions(count: number): Vec3[] {
  return Array.from({ length: count }, (_, index) => {
    const y = 1 - (2 * index + 1) / count;
    const [radius, angle] = [Math.sqrt(1 - y * y), index * Math.PI * (3 - Math.sqrt(5))];
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  });
}

function meanOf(points: Vec3[]): Vec3 {
  const mean = (axis: number): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1), mean(2)];
}

/** The vertices of a placement's body, in the world. */
export function verticesOf(world: World, placement: Placement): Vec3[] {
  return world
    .model(placement.item)
    .solids.flatMap(({ profile, extrusion: [dx, dy, dz] }) =>
      profile.flatMap(([x, y, z]) => [inWorld(placement, [x, y, z]), inWorld(placement, [x + dx, y + dy, z + dz])]),
    );
}

/** Where a player would aim for this placement: at one of its joins, or into its slot. */
function targetsOf(world: World, placement: Placement): Vec3[] {
  const corners = world.model(placement.item).corners.map(({ at }) => inWorld(placement, at));
  const joins = world.catalog.get(placement.item)?.form?.joins ?? [];
  return [...joins.map((join) => meanOf(join.map((index) => corners[index]))), meanOf(verticesOf(world, placement))];
}

/** Whether two placements of an item fill the same space, as a wall and the same wall turned about do. */
export function isSame(world: World, a: Placement, b: Placement): boolean {
  const others = verticesOf(world, b);
  return verticesOf(world, a).every((point) => others.some((other) => distance(point, other) < 0.01));
}

/** Turns the piece, aims from a few sides, and places what `snap` gave once that is the wanted piece. */
export function point(world: World, wanted: Placement): PieceId {
  for (const [x, y, z] of targetsOf(world, wanted)) {
    for (const direction of directions(12)) {
      const origin: Vec3 = [x - 1.5 * direction[0], y - 1.5 * direction[1], z - 1.5 * direction[2]];
      const snapped = world.snap(wanted.item, { origin, direction }, { turn: wanted.yaw ?? 0 });
      if (snapped && isSame(world, snapped.placement, wanted)) return place(world, snapped.placement);
    }
  }
  throw new Error(`No aim gives ${JSON.stringify(wanted)}. Its verdict: ${JSON.stringify(world.check(wanted))}`);
}

export const raysFrom = (origins: Vec3[], each: number): Ray[] =>
  origins.flatMap((origin) => directions(each).map((direction) => ({ origin, direction })));

/** The rays from inside that meet no piece: some in all directions, and some at every corner, where slits would be. */
export function escaping(world: World, origins: Vec3[]): Ray[] {
  const corners = [...world.pieces()].flatMap(({ item, position, yaw }) =>
    world.model(item).corners.map(({ at }) => inWorld({ item, position, yaw: yaw ?? 0 }, at)),
  );
  const distinct = [
    ...new Map(corners.map((corner) => [`${corner.map((value) => value.toFixed(1))}`, corner])).values(),
  ];
  const atCorners = origins.flatMap((origin) =>
    distinct.flatMap(([x, y, z]) =>
      directions(8).map(
        ([dx, dy, dz]): Ray => ({
          origin,
          direction: [x + dx / 10 - origin[0], y + dy / 10 - origin[1], z + dz / 10 - origin[2]],
        }),
      ),
    ),
  );
  return [...raysFrom(origins, 1000), ...atCorners].filter((ray) => !world.raycast(ray)?.id);
}
