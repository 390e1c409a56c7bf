/** Kits of other modules, pivots and angles than those that the core was written beside. */
import { type Form, findRooms, type Item, init, type Placement, type Vec3 } from 'basewright';
import { beforeAll, expect, test } from 'vitest';
import { distance, escaping, inWorld, place, point, worldOf } from './building.js';

beforeAll(() => init());

interface Design {
  sides: number;
  edge: number;
  height: number;
  thickness: number;
  /** Where the artist left each piece, and how it is turned, in its own frame. */
  shift: Vec3;
  twist: number;
}

/** A floor that is a regular polygon, and a wall for its edges. */
function kitOf({ sides, edge, height, thickness, shift, twist }: Design): Item[] {
  const own = (point: Vec3): Vec3 => inWorld({ item: '', position: shift, yaw: twist }, point);
  const radius = edge / 2 / Math.sin(Math.PI / sides);
  const corners = Array.from({ length: sides }, (_, index) => {
    const angle = ((2 * index + 1) * Math.PI) / sides;
    return own([radius * Math.sin(angle), 0, radius * Math.cos(angle)]);
  });
  const floor: Form = {
    solids: [{ profile: corners, extrusion: [0, -thickness, 0] }],
    corners,
    joins: corners.map((_, index) => [index, (index + 1) % sides]),
    ground: 1,
  };
  const wall: Form = {
    solids: [{ center: own([0, height / 2, 0]), size: [edge, height, thickness], yaw: twist }],
    corners: [0, height].flatMap((y) => [own([-edge / 2, y, 0]), own([edge / 2, y, 0])]),
  };
  return Object.entries({ floor, wall }).map(([key, form]) => ({ key, health: 100, form }));
}

/** The placement that puts the middle of a piece at `center`, facing `facing`. */
function centered({ shift, twist }: Design, item: string, center: Vec3, facing: number): Placement {
  const yaw = facing - twist;
  return { item, position: inWorld({ item, position: center, yaw }, [-shift[0], -shift[1], -shift[2]]), yaw };
}

const DESIGNS: Design[] = [
  { sides: 4, edge: 1, height: 2.2, thickness: 0.1, shift: [0.5, 0, 0.5], twist: 0 },
  { sides: 4, edge: 3.048, height: 2.4384, thickness: 0.3, shift: [-7, 3, 11], twist: Math.PI / 2 },
  { sides: 4, edge: 4, height: 4, thickness: 1, shift: [2, -4, 0], twist: 0 },
  { sides: 4, edge: 20, height: 12, thickness: 0.05, shift: [0, 0, 0], twist: 0.4 },
  { sides: 3, edge: 5, height: 3, thickness: 0.25, shift: [0, -1.5, 1], twist: 1 },
  { sides: 5, edge: 2.7, height: 3.1, thickness: 0.2, shift: [1, 1, 1], twist: -2 },
  { sides: 6, edge: 1.5, height: 2.5, thickness: 0.4, shift: [0, 0, 0], twist: Math.PI / 6 },
  { sides: 12, edge: 1.2, height: 3, thickness: 0.15, shift: [0, 0, 0], twist: 0 },
];

test.each(DESIGNS)('pointing closes a room of $sides sides of $edge m, far from the origin', (design) => {
  const { sides, edge, height } = design;
  const world = worldOf({ name: 'Odd', items: kitOf(design) });
  const middle: Placement = { item: '', position: [1234.5, 0.9, -2345.6], yaw: 0.37 };
  const apothem = edge / 2 / Math.tan(Math.PI / sides);
  place(world, centered(design, 'floor', middle.position, 0.37));
  for (let side = 0; side < sides; side++) {
    const yaw = 0.37 + (side * 2 * Math.PI) / sides;
    point(world, centered(design, 'wall', inWorld({ ...middle, yaw }, [0, 0, apothem]), yaw));
  }
  const isSealed = (): boolean => findRooms(world).rooms.some(({ sealed }) => sealed);
  expect(isSealed()).toBe(false);
  point(world, centered(design, 'floor', inWorld(middle, [0, height, 0]), 0.37));
  expect(escaping(world, [inWorld(middle, [0.1, height / 2, 0.05])])).toEqual([]);
  expect(isSealed()).toBe(true);
});

test.each(DESIGNS.filter(({ sides }) => sides % 2 === 0))(
  '100 floors of $sides sides of $edge m do not drift',
  (design) => {
    const world = worldOf({ name: 'Odd', items: kitOf(design) });
    const step = design.edge / Math.tan(Math.PI / design.sides);
    const along = (index: number): Vec3 =>
      inWorld({ item: '', position: [-900, 0.9, 700], yaw: 2 }, [0, 0, index * step]);
    place(world, centered(design, 'floor', along(0), 2));
    const ids = Array.from({ length: 100 }, (_, index) => point(world, centered(design, 'floor', along(index + 1), 2)));
    const [last] = world.blueprint(ids.slice(-1));
    expect(distance(inWorld(last, design.shift), along(100))).toBeLessThan(0.01);
  },
);
