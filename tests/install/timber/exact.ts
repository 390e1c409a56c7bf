/** What the package gives must be fit to give back to it. This file is compiled, and never run. */
import { Catalog, type Kit, Owner, World } from 'basewright';
import timber, { cottage } from 'basewright/kits/timber';
import { Authority, Replica } from 'basewright/net';
import { serve } from 'basewright/server';
import { loadKit, WorldView } from 'basewright/three';
import { Raycaster } from 'three';

const kit: Kit = timber;
const world = new World({ catalog: Catalog.empty().with(kit.items), rules: kit.rules });
world.run([{ placeAll: { placements: cottage } }], Owner.player('ada'));
world.setRules(world.rules);
world.setCatalog(world.catalog.with(Catalog.stock().items()));
world.setTerrain(world.terrain);
world.setObstacles(world.obstacles);
world.setZones(world.zones);
World.fromRecords(world.collectRecords(), { rules: world.rules });
for (const { id, item, position, rotation, owner, data } of world.pieces()) {
  world.spawn({ item, position, rotation, owner });
  world.setData(id, data);
}

const loaded = await loadKit('kit.json');
const view = new WorldView(new World({ catalog: loaded.catalog, rules: loaded.rules }), { items: loaded.items });
const snapped = world.snap('wood_wall', view.ray(new Raycaster()));
view.setGhost(snapped?.placement ?? null, { ok: snapped?.verdict.ok });

new Authority(world).connect(Owner.player('ada'), (message) => new Replica(() => {}).receive(message));
await serve({ world: 'island.bwld' });

// An optional input may be undefined, and what is always there is not.
declare const absent: undefined;
world.place({ item: 'wood_wall', position: [0, 0, 0], yaw: absent }, { ...Owner.player('ada'), group: absent });
world.snap('wood_wall', view.ray(new Raycaster()), { turn: absent, by: absent });
new WorldView(new World({ terrain: absent, rules: { grid: absent } }), { onRedraw: absent });
new Authority(world, { journal: absent });
await serve({ world: 'island.bwld', token: absent });
export const hosts: (number | null)[] = [...world.pieces()].map(({ host }) => host);
export const yaws: (readonly number[])[] = world.model('wood_doorway').slots.map(({ yaws }) => yaws);

// @ts-expect-error The kit's types are real, and not `any`.
timber.items[0].form.solids.push(7);
