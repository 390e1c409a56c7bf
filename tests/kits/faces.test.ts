import { Catalog, init, type Solid, type Vec3, World } from 'basewright';
import { Triangle } from 'three';
import { expect, test } from 'vitest';
import { edgesOf, type Face, facesOf } from '../../web/three/look/faces.js';

const areaOf = (faces: Face[]): number =>
  faces.reduce(
    (sum, { corners: [a, b, c, d] }) => sum + new Triangle(a, b, c).getArea() + new Triangle(a, c, d).getArea(),
    0,
  );

function column(sides: number, x = 0): Solid {
  const profile = Array.from({ length: sides }, (_, index): Vec3 => {
    const angle = (2 * Math.PI * index) / sides;
    return [x + Math.cos(angle), -1, Math.sin(angle)];
  });
  return { profile, extrusion: [0, 2, 0] };
}

function box([x, y, z]: Vec3, [width, height, depth]: Vec3): Solid {
  const profile: Vec3[] = [
    [x, y, z],
    [x + width, y, z],
    [x + width, y + height, z],
    [x, y + height, z],
  ];
  return { profile, extrusion: [0, 0, depth] };
}

test.each([3, 4, 5, 6, 7, 64])('a column of %i sides is whole, faces out, and is outlined along its edges', (sides) => {
  const { profile, extrusion } = column(sides);
  const edge = 2 * Math.sin(Math.PI / sides);
  for (const faces of [profile, profile.toReversed()].map((each) => facesOf([{ profile: each, extrusion }]))) {
    expect(areaOf(faces)).toBeCloseTo(sides * (2 * edge + Math.sin((2 * Math.PI) / sides)));
    expect(faces.filter(({ normal, corners }) => normal.dot(corners[0]) <= 0)).toEqual([]);
    const lid = faces.filter(({ normal }) => normal.y > 0.9);
    const outlines = lid.flatMap(({ corners, outlined }) => edgesOf(corners).filter((_, index) => outlined[index]));
    expect(outlines.reduce((sum, [from, to]) => sum + from.distanceTo(to), 0)).toBeCloseTo(sides * edge);
  }
});

test('points in line with their neighbours change nothing', () => {
  const { profile, extrusion } = box([0, 0, 0], [2, 2, 2]);
  const faces = facesOf([{ profile: [profile[0], [0.5, 0, 0], [1, 0, 0], ...profile.slice(1)], extrusion }]);
  expect(areaOf(faces)).toBeCloseTo(24);
  for (const { normal } of faces) expect(normal.length()).toBeCloseTo(1);
});

test('a panel shows between the posts and the stud that cover its corners and its middle', () => {
  const posts = [-0.2, 0.9, 1.8].map((x) => box([x, -0.5, -0.2], [0.4, 3, 0.5]));
  const front = facesOf([box([0, 0, 0], [2, 2, 0.1]), ...posts]).filter(({ corners }) =>
    corners.every(({ z }) => z === 0.1),
  );
  expect(areaOf(front)).toBeCloseTo(4);
});

test('the largest form that a kit may have is drawn whole', () => {
  const faces = facesOf(Array.from({ length: 256 }, (_, index) => column(64, index / 100)));
  expect(faces).toHaveLength(256 * (64 + 2 * 31));
});

test('a post is trim, and a panel, a block and the stock structures are not', async () => {
  const hasTrim = (solids: Solid[]): boolean => facesOf(solids).some(({ isTrim }) => isTrim);
  const sizes: Vec3[] = [
    [0.2, 2, 0.1],
    [2, 2, 0.1],
    [0.4, 2, 0.1],
    [0.3, 0.3, 0.3],
  ];
  expect(sizes.map((size) => hasTrim([box([0, 0, 0], size)]))).toEqual([true, false, false, false]);
  await init();
  const world = new World();
  const structures = Catalog.stock()
    .items()
    .filter(({ construct }) => construct);
  expect(structures.filter(({ key }) => hasTrim(world.model(key).solids))).toEqual([]);
});
