import { Catalog, init, Owner, World } from 'basewright';
import { healthColor, itemColor, ownerColor, SUPPORT_COLORS } from 'basewright/three';
import { beforeAll, expect, test, vi } from 'vitest';
import { type Drawn, drawn, pivotKey, shed, spawn } from './drawn.js';
import { Stage } from './stage.js';

beforeAll(() => init());

async function openShed() {
  const world = new World({ rules: 'vanilla' });
  const ids = shed(world);
  const onRedraw = vi.fn();
  const stage = await Stage.open(world, { onRedraw });
  const look = (id: number): Drawn | undefined => {
    stage.render();
    return drawn(stage.view).find(({ at }) => at === pivotKey(world.get(id)?.position ?? []));
  };
  return { world, view: stage.view, stage, look, onRedraw, ...ids };
}

test('each stock material, glass and unknown items have colours of their own', () => {
  const keys = ['wall_birch', 'wall_maple', 'wall_pine', 'wall_brick', 'wall_metal', 'glass_weak', 'no such item'];
  expect(new Set(keys.map((key) => itemColor(Catalog.stock().get(key)).getHex())).size).toBe(keys.length);
});

test('a mod item with no material is coloured by the words of its name', () => {
  const item = { key: 'frost_7', name: 'Frost Metal Wall', health: 1 };
  expect(itemColor(item)).toEqual(itemColor(Catalog.stock().get('wall_metal')));
});

test('colours by health and by owner follow the pieces', async () => {
  const { world, view, look, roof } = await openShed();
  view.colorBy = 'health';
  world.damage(roof, { amount: 200, armor: false });
  expect(look(roof)?.color).toBe(healthColor(world.get(roof)?.healthPercent ?? null).getHex());
  view.colorBy = 'owner';
  world.setOwner(roof, Owner.player('ana'));
  expect(look(roof)?.color).toBe(ownerColor(Owner.player('ana')).getHex());
  expect(ownerColor(Owner.player('anb'))).not.toEqual(ownerColor(Owner.player('ana')));
});

test('colours by support change for pieces that the edit did not touch', async () => {
  const { world, view, look, pillar, upstairs } = await openShed();
  view.colorBy = 'support';
  expect(look(upstairs)?.color).toBe(SUPPORT_COLORS.grounded);
  world.remove(pillar);
  expect(look(upstairs)?.color).toBe(SUPPORT_COLORS.floating);
  spawn(world, 'pillar_pine', [3, 2.125, 3]);
  expect(look(upstairs)?.color).toBe(SUPPORT_COLORS.grounded);
});

test("a caller's colours are read again when the function is assigned again", async () => {
  const { view, look, roof } = await openShed();
  const colors = new Map([[roof, '#123456']]);
  const colorBy = (id: number): string | null => colors.get(id) ?? null;
  view.colorBy = colorBy;
  expect(look(roof)?.color).toBe(0x123456);
  colors.set(roof, '#abcdef');
  view.colorBy = colorBy;
  expect(look(roof)?.color).toBe(0xabcdef);
});

test('damage and guesses mark a piece, and repair takes the damage away', async () => {
  const { world, view, look, roof, floor } = await openShed();
  const [sound, plainFloor] = [look(roof), look(floor)];
  world.damage(roof, { amount: 100 });
  expect(look(roof)).not.toEqual(sound);
  world.repair(roof, { amount: 100 });
  expect(look(roof)).toEqual(sound);
  view.guessed = ['roof_pine'];
  expect(look(roof)).not.toEqual(sound);
  expect(look(floor)).toEqual(plainFloor);
});

test('highlights stack, survive edits, and are never hidden by the hover', async () => {
  const { world, view, look, roof } = await openShed();
  view.highlight('selection', [roof, 999], 0x0000ff);
  view.highlight('hover', [roof], 0x00ff00);
  view.highlight('warning', [roof], 0xff0000);
  world.damage(roof, { amount: 1 });
  expect(look(roof)?.highlight).toBe(0xff0000);
  view.highlight('warning', null);
  expect(look(roof)?.highlight).toBe(0x0000ff);
  view.highlight('selection', []);
  expect(look(roof)?.highlight).toBe(0x00ff00);
});

test('setting what is already set asks for no frame', async () => {
  const { view, onRedraw, roof } = await openShed();
  view.highlight('hover', [roof]);
  view.setGhost({ item: 'floor_pine', position: [6, 0, 0] });
  onRedraw.mockClear();
  view.highlight('hover', [roof]);
  view.setGhost([{ item: 'floor_pine', position: [6, 0, 0] }]);
  view.setGhost(null, { name: 'nobody' });
  view.setSpots(null);
  view.setSlots([]);
  view.setGrid(null);
  view.colorBy = 'material';
  view.guessed = [];
  view.xray = false;
  view.cutaway = null;
  view.theme = 'light';
  expect(onRedraw).not.toHaveBeenCalled();
});

test('each name has its own ghost, and a bad item leaves the ghost as it was', async () => {
  const { view, stage } = await openShed();
  const ghosts = () => drawn(view.getObjectByName('ghosts'));
  const before = stage.render().calls;
  view.setGhost(Array.from({ length: 500 }, (_, index) => ({ item: 'floor_pine', position: [index, 0, 0] as const })));
  view.setGhost({ item: 'wall_pine', position: [0, 9, 0] }, { name: 'ana', color: 0x112233 });
  expect(stage.render().calls).toBe(before + 2);
  expect(() => view.setGhost({ item: '', position: [0, 0, 0] })).toThrow(/item/);
  expect(ghosts()).toHaveLength(501);
  view.setGhost(null);
  expect(ghosts()).toMatchObject([{ at: '0,9,0', color: 0x112233 }]);
});

test('a misspelt setting throws and changes nothing', async () => {
  const { world, view } = await openShed();
  expect(() => Object.assign(view, { colorBy: 'helth' })).toThrow(/colorBy must be .*"helth"/);
  expect(() => Object.assign(view, { theme: 'night' })).toThrow(/theme must be .*"night"/);
  expect(() => Object.assign(view, { cutaway: { height: Number.NaN } })).toThrow(/cutaway.height/);
  await expect(Stage.open(world, { handedness: 'Left' as never })).rejects.toThrow(/handedness must be/);
  expect([view.colorBy, view.theme, view.cutaway]).toEqual(['material', 'light', null]);
});
