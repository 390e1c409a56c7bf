/** A world's catalog comes back as it was. */
import { billOfMaterials, Catalog, type Item, World } from 'basewright';
import { Authority, Replica } from 'basewright/net';
import { expect, test } from 'vitest';
import { alice, ok } from './support.js';

const DECK: Item = { key: 'deck', health: 90, construct: 'floor' };
const POLE: Item = { key: 'pole', health: 40, construct: 'pillar', model: 'Pole.gltf' };
const file = (path: string, ...lines: string[]) => ({ path, bytes: new TextEncoder().encode(lines.join('\n')) });

function modded(): World {
  const recipe = (id: number, count: number) => [
    'Blueprints 1',
    'Blueprint_0_Supplies 1',
    `Blueprint_0_Supply_0_ID ${id}`,
    `Blueprint_0_Supply_0_Amount ${count}`,
  ];
  const { catalog } = Catalog.stock().withItemFiles([
    file('Slab/Slab.dat', 'ID 50001', 'Type Structure', 'Construct Floor', 'Health 500', ...recipe(50002, 3)),
    file('Mortar/Mortar.dat', 'ID 50002', 'Type Supply', ...recipe(50003, 7)),
    file('Lime/Lime.dat', 'ID 50003', 'Type Supply'),
  ]);
  const world = new World({ catalog });
  ok(world.place({ item: 'slab', position: [0, 0, 0] }));
  return world;
}

test('a blob brings back a game’s own items, used or not, and no others', () => {
  const world = new World({ catalog: Catalog.empty().with([POLE, DECK]) });
  ok(world.place({ item: 'deck', position: [0, 0, 0] }));
  const loaded = World.load(world.save());
  expect([loaded.catalog.items(), loaded.catalog.weapons()]).toEqual([[POLE, DECK], []]);
  expect(loaded.save()).toEqual(world.save());
});

test('items that no piece uses change no digest', () => {
  const digests = [Catalog.stock(), Catalog.empty(), Catalog.stock().with([POLE])].map((catalog) =>
    new World({ catalog }).digest(),
  );
  expect(new Set(digests).size).toBe(1);
});

test('a world that needs nothing new is saved as version 1', () => {
  const versions = [Catalog.stock(), Catalog.empty()].map((catalog) => new World({ catalog }).save()[4]);
  expect(versions).toEqual([1, 2]);
});

test('a mod’s ingredients survive a blob, and reach a replica', () => {
  const world = modded();
  const bill = billOfMaterials(world);
  expect(bill.supplies).toMatchObject([{ count: 21 }]);
  expect(billOfMaterials(World.load(world.save()))).toEqual(bill);
  expect(billOfMaterials(World.load(world.save(), { catalog: Catalog.stock() }))).toEqual(bill);

  const replica = new Replica(() => {});
  new Authority(world).connect(alice, (message) => replica.receive(message));
  expect(billOfMaterials(replica.world)).toEqual(bill);
});
