import { copyFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Catalog, type Command, init, World } from 'basewright';
import timber from 'basewright/kits/timber';
import type { ServeOptions } from 'basewright/server';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/worlds/random.js';
import { Client, floor, newWorldPath, start, startProcess } from './support.js';

await init();

const PORCHES = 6;
const idsOf = (porch: number) => ({ foundation: 3 * porch + 1, doorway: 3 * porch + 2, door: 3 * porch + 3 });

/** Porches with a door each, on a heightmap. */
function writeVillage(): string {
  const terrain = { origin: [-10, -10], cellSize: 10, columns: 9, heights: new Float32Array(81) } as const;
  const world = new World({ catalog: Catalog.empty().with(timber.items), rules: timber.rules, terrain });
  for (let porch = 0; porch < PORCHES; porch++) {
    world.place({ item: 'wood_foundation', position: [porch * 6, 1, 0] });
    world.place({ item: 'wood_doorway', position: [porch * 6, 1, 1] });
    const door = world.snap('wood_door', { origin: [porch * 6, 2, 3], direction: [0, 0, -1] });
    if (!door || !world.place(door.placement).ok) throw new Error('The door does not fit.');
  }
  const path = newWorldPath();
  writeFileSync(path, world.save());
  return path;
}

test('in survival mode, players may ask for the new commands only where they are allowed', async () => {
  const names = ['use', 'upgrade', 'setLocked', 'setGuests'];
  for (const allowed of [[], names]) {
    const flags = allowed.flatMap((name) => ['--allow', name]);
    const { replica } = await Client.join(await startProcess(writeVillage(), '--mode', 'survival', ...flags));
    const placements = [
      { item: 'wood_foundation', position: [3, 1, 20] },
      { item: 'wood_doorway', position: [3, 1, 21] },
    ] as const;
    for (const placement of placements) await replica.place(placement);
    const snap = replica.world.snap('wood_door', { origin: [3, 2, 23], direction: [0, 0, -1] });
    expect(snap && (await replica.place(snap.placement))).toMatchObject({ ok: true });
    const { doorway, door } = idsOf(PORCHES);
    const results = await Promise.all([
      replica.use(door),
      replica.upgrade(doorway, 'stone_doorway'),
      replica.setLocked(door, false),
      replica.setGuests(door, [{ type: 'player', id: 'bob' }]),
    ]);
    // The server itself allows upgrades.
    const expected = names.map((name) => allowed.includes(name) || name === 'upgrade' || 'notAllowed');
    expect(results.map((result) => result.ok || result.reason)).toEqual(expected);
  }
});

/** Only the server can do these, so it does them whenever a client sets a door's guests. */
const PLUGIN = `export default (world) => world.on('changed', ({ updated }) => {
  for (const id of updated) {
    const { guests: [guest] = [], data } = world.get(id);
    if (!guest || data.secret === guest.id) continue;
    world.setData(id, { secret: guest.id });
    world.patchTerrain({ column: id / 3, row: 8, columns: 1, heights: [Number(guest.id) / 1024] });
  }
});`;

/** Everything about a porch follows from the number of its last step, which is also its guest's name. */
const stateAfter = (step: number) => ({
  open: step % 2 === 1,
  locked: step % 3 === 0,
  item: step % 4 < 2 ? 'stone_doorway' : 'wood_doorway',
});

test('after SIGKILL at random moments, doors, upgrades, locks, guests, secrets and patches are as answered', async () => {
  const [world, random] = [writeVillage(), seeded(15)];
  const plugin = join(dirname(world), 'plugin.mjs');
  writeFileSync(plugin, PLUGIN);
  const answered = Array<number>(PORCHES).fill(0);
  const found = answered.map(() => ({ step: 0, kept: [0, 0] }));
  const lastStep = (of: World, porch: number): number => Number(of.get(idsOf(porch).door)?.guests?.[0]?.id ?? 0);

  async function play({ replica }: Client, porch: number): Promise<void> {
    const { doorway, door: id } = idsOf(porch);
    for (let step = lastStep(replica.world, porch) + 1; replica.status === 'ready'; step++) {
      const { locked, item } = stateAfter(step);
      const result = await replica.run([
        { use: { id } },
        { setLocked: { id, locked } },
        { setGuests: { id, guests: [{ type: 'player', id: `${step}` }] } },
        ...(replica.world.get(doorway)?.item === item ? [] : [{ upgrade: { id: doorway, item } }]),
      ]);
      if (!result.ok) return;
      answered[porch] = step;
    }
  }

  // A busy machine gets fewer steps done between kills, and so needs more of them.
  for (let kills = 1; kills <= (Math.min(...answered) > 4 ? 12 : 60); kills++) {
    const server = await startProcess(world, '--plugin', plugin);
    const clients = await Promise.all(answered.map(() => Client.join(server)));
    for (const { replica } of clients) expect(replica.world.get(idsOf(0).door)?.data.secret).toBeFalsy();
    const load = Promise.all(clients.map(play));
    await setTimeout(30 + random() * 120);
    server.child.kill('SIGKILL');
    await Promise.all([load, server.exited]);

    // A copy, so that the next start meets the journal as the crash left it.
    const copy = newWorldPath();
    for (const suffix of ['', '.journal']) copyFileSync(world + suffix, copy + suffix);
    const restarted = await start({ world: copy });
    const { terrain } = restarted.world;
    for (const [porch, least] of answered.entries()) {
      const { doorway, door } = idsOf(porch);
      const step = lastStep(restarted.world, porch);
      expect([least, least + 1], `after ${kills} kills`).toContain(step);
      answered[porch] = step;
      if (step === 0) continue;
      const { open, locked, data } = restarted.world.get(door) ?? {};
      expect({ open, locked, item: restarted.world.get(doorway)?.item }).toEqual(stateAfter(step));
      const height = terrain && 'heights' in terrain ? terrain.heights[8 * 9 + door / 3] : Number.NaN;
      // The server's own changes follow a step, so a kill may fall between the two. If that step was the only one
      // since the last kill, they are as that kill left them.
      const [kept, before] = [[Number(data?.secret ?? 0), height * 1024], found[porch]];
      const earliest = (index: number): number => (step - before.step > 1 ? step - 1 : before.kept[index]);
      for (const [index, value] of kept.entries()) expect([step, earliest(index)]).toContain(value);
      found[porch] = { step, kept };
    }
    await restarted.close();
  }
  expect(Math.min(...answered)).toBeGreaterThan(4);
});

test.each<Partial<ServeOptions>>([{}, { allow: ['relocate'], deny: ['place'] }, { deny: ['salvage', 'setData'] }])(
  'a player is told exactly which commands the server takes: %o',
  async (options) => {
    const { replica, heard } = await Client.join(await start({ mode: 'survival', ...options }));
    const [id, item] = [1, 'floor_pine'];
    const commands: Command[] = [
      { place: floor(0) },
      { placeAll: { placements: [floor(1)] } },
      { setData: { id, data: {} } },
      { upgrade: { id, item: 'floor_maple' } },
      { relocate: { ids: [id], placements: [floor(2)] } },
      { replace: { id, item } },
      { salvage: { id } },
      { remove: { id } },
    ];
    const taken: string[] = [];
    for (const command of commands) {
      const result = await replica.run([command]);
      if (result.ok || !/doesn't let you/.test(result.message)) taken.push(...Object.keys(command));
    }
    const welcome = heard.find((message) => message.type === 'welcome');
    expect(welcome?.permitted?.toSorted()).toEqual(taken.sort());
  },
);
