/** The sessions whose bytes are in `../golden`. They belong to those recordings: add new ones, and leave these alone. */
import { type Actor, Catalog, type Command, type Item, type Placement, type Vec3, World } from 'basewright';
import type { AuthorityOptions, Connection, Replica } from 'basewright/net';

export const ACTORS = {
  editor: { type: 'system', id: 'editor' },
  member: { type: 'player', id: '76561198000000001', group: 'clan', position: [0, 1, 0] },
  stranger: { type: 'npc', id: 'Ünal 陌生人', position: [4, 1, 0] },
} satisfies Record<string, Actor>;

export type Client = keyof typeof ACTORS;

export type Step = { name: string } & (
  | { joins: Client }
  | { by: Client; ask(replica: Replica): Promise<unknown> }
  | { host(world: World, connections: Record<Client, Connection>): unknown }
);

export interface Script {
  world(): World;
  options: AuthorityOptions;
  steps: Step[];
}

const joins = (client: Client): Step => ({ name: `the ${client} joins`, joins: client });
const asks = (by: Client, what: string, ask: (replica: Replica) => Promise<unknown>): Step => ({
  name: `the ${by} ${what}`,
  by,
  ask,
});
const runs = (by: Client, what: string, ...commands: Command[]): Step => asks(by, what, (it) => it.run(commands));
const host = (what: string, act: (world: World, connections: Record<Client, Connection>) => unknown): Step => ({
  name: `the host ${what}`,
  host: act,
});
const at = (item: string, position: Vec3, yaw?: number): Placement => ({ item, position, yaw });

const ITEMS: Item[] = [
  { key: 'slab', health: 500, construct: 'floor', material: 'oak', recipe: { inputs: { log: 3 }, makes: 1 } },
  { key: 'steel_slab', health: 2000, construct: 'floor', tier: 'high', requiresPillars: false, terrainTestHeight: 8 },
  { key: 'column', health: 400, construct: 'pillar', effect: '19', drops: { item: 'log', min: 1, max: 3 } },
  { key: 'doorway', health: 400, construct: 'wall', shape: 'doorway', salvageItem: 'log' },
  {
    key: 'chest',
    name: 'Chest, «oak»',
    guid: '00112233445566778899aabbccddeeff',
    legacyId: 50_001,
    health: 300,
    build: 'storage',
    flags: ['vulnerable'],
    radius: 0.5,
    offset: 0.75,
  },
  { key: 'statue', health: 100, build: 'barricade', flags: ['unrepairable', 'unpickupable'], canBeDamaged: false },
];

const [SLAB, COLUMN, DOORWAY, CHEST, STATUE] = [1, 2, 4, 5, 6];
const DAY = 86_400;

/** Everything that can be asked and told, in a world with settings and items of its own. */
const custom: Script = {
  world() {
    const world = new World({
      catalog: Catalog.empty().with(ITEMS),
      rules: { preset: 'survival', reach: 40, armor: { low: 0.5 }, decay: { after: DAY, over: DAY, scope: 'all' } },
      terrain: { origin: [-64, -64], cellSize: 64, columns: 3, heights: Float32Array.of(2, 0, 1, 0, 0, 0, -1, 0, 3) },
      bounds: { min: [-2000, -100, -2000], max: [2000, 100, 2000] },
      seed: 7,
      time: 1000,
    });
    world.setObstacles([{ center: [-20, 2, 0], size: [4, 4, 4], yaw: 0.5 }]);
    world.setZones([
      { center: [0, 0, 30], radius: 5, noBuild: true, noDamage: true },
      { center: [0, 0, -30], size: [6, 6, 6], yaw: 1, clip: true },
    ]);
    world.place(at('slab', [0, 0, 0]), ACTORS.member);
    return world;
  },
  options: { interest: 1, allow: ['move', 'repair', 'damage'], trustPosition: true, requestsPerSecond: 1e9 },
  steps: [
    joins('editor'),
    joins('member'),
    joins('stranger'),
    runs('member', 'places', { place: at('column', [3, 2.125, 3]) }, { place: at('column', [-3, 2.125, 3], 0.25) }),
    runs('member', 'places by rotation', {
      place: { item: 'doorway', position: [0, 2.125, 3], rotation: [0, 0, 0, 1] },
    }),
    runs('member', 'places on a host', { place: at('chest', [1, 1, 0]) }, { place: at('statue', [-1.5, 0.25, -1.5]) }),
    runs('member', 'sets data', { setData: { id: CHEST, data: { tags: ['loot'], attributes: { code: 12.5 } } } }),
    runs('member', 'sets an extension', { setData: { id: CHEST, data: { extension: '{"a":"ü"}' } } }),
    runs('member', 'clears it', { setData: { id: CHEST, data: { extension: null } } }),
    runs('stranger', 'damages', { damage: { id: DOORWAY, damage: { amount: 100 } } }),
    runs('member', 'repairs', { repair: { id: DOORWAY, repair: { amount: 10, times: 2, melee: true } } }),
    runs('member', 'moves', { move: { id: CHEST, to: { position: [1.5, 1, 0.5], yaw: 1 } } }),

    runs('stranger', 'finds the place taken', { place: at('slab', [0, 0, 0]) }),
    runs('stranger', 'builds in the air', { place: at('column', [20, 20, 0]) }),
    runs('stranger', 'is far above the ground', { place: at('slab', [20, 20, 0]) }),
    runs('stranger', 'is out of reach', { place: at('slab', [100, 0, 0]) }),
    runs('stranger', 'is in a no-build zone', { place: at('slab', [0, 0, 30]) }),
    runs('stranger', 'is out of bounds', { place: at('slab', [0, 0, -30]) }),
    runs('stranger', 'lacks a pillar', { place: at('doorway', [0, 2.125, -3]) }),
    runs('stranger', 'is not the owner', { salvage: { id: CHEST } }),
    runs('stranger', 'may not remove', { remove: { id: CHEST } }),
    runs('member', 'names no piece', { salvage: { id: 999 } }),
    runs('member', 'cannot pick up', { salvage: { id: STATUE } }),
    runs('member', 'cannot repair', { repair: { id: STATUE, repair: { amount: 1 } } }),
    runs('member', 'cannot damage', { damage: { id: STATUE, damage: { amount: 1 } } }),
    runs('member', 'names no item', { place: at('throne', [6, 0, 0]) }),
    runs('member', 'gives a bad amount', { damage: { id: SLAB, damage: { amount: -1 } } }),
    runs('member', 'sends too much data', { setData: { id: CHEST, data: { extension: 'x'.repeat(66_000) } } }),
    asks('member', 'may not undo', (replica) => replica.undo()),
    host('adds a hook', (world) => world.hook('salvage', ({ id }) => id !== COLUMN || 'That one stays.')),
    runs('member', 'is vetoed', { salvage: { id: COLUMN } }),

    runs('editor', 'places what fits', {
      placeAll: {
        placements: [at('slab', [12, 0, 0]), at('slab', [0, 0, 0], 0), at('slab', [6, 0, 0])],
        partial: true,
      },
    }),
    runs('editor', 'replaces', { replace: { id: 7, item: 'steel_slab' } }),
    runs('editor', 'relocates', { relocate: { ids: [8], placements: [at('slab', [0, 0, -6])] } }),
    runs('editor', 'spawns', {
      spawn: {
        item: 'chest',
        position: [10, 5, 10],
        rotation: [0.6, 0, 0, 0.8],
        scale: [1, 2, 1],
        owner: { type: 'faction', id: 'north' },
        group: 'clan',
        health: 120,
      },
    }),
    runs('editor', 'scales', { setTransform: { id: 10, to: { rotation: [0, 0.6, 0, 0.8], scale: [2, 2, 2] } } }),
    runs('editor', 'gives away', { setOwner: { id: 10, owner: { type: 'npc', id: ACTORS.stranger.id }, group: 'b' } }),
    runs('editor', 'disowns', { setOwner: { id: 10, owner: null } }),
    runs('editor', 'removes', { remove: { id: 10 } }),
    asks('editor', 'undoes', (replica) => replica.undo()),
    asks('editor', 'redoes', (replica) => replica.redo()),
    runs('editor', 'removes several', { removeAll: { ids: [8, 999] } }),
    runs('editor', 'explodes', { explode: { center: [0, 2, 0], radius: 6, structureDamage: 80, barricadeDamage: 40 } }),
    runs('editor', 'lets time pass', { advance: 60.5 }),

    host('takes the stranger into the clan', (_, { stranger }) => stranger.update({ group: 'clan' })),
    host('throws the stranger out', (_, { stranger }) => stranger.update({ group: null })),
    host('spawns far away', (world) => world.spawn(at('slab', [600, 0, 600]))),
    asks('stranger', 'looks there', (replica) => replica.look([600, 0, 600])),
    host('moves the stranger back', (_, { stranger }) => stranger.update({ position: [0, 1, 0] })),
    host('adds an item', (world) => world.setCatalog(world.catalog.with([{ key: 'bed', health: 9, build: 'bed' }]))),
    host('changes the zones', (world) => world.setZones([])),
    host('flattens the ground', (world) => world.setTerrain({ height: 0 })),
    host('makes a notice of two frames', (world) =>
      world.run([SLAB, CHEST].map((id) => ({ setData: { id, data: { extension: `${id}`.repeat(33_000) } } }))),
    ),

    runs('member', 'salvages', { salvage: { id: DOORWAY } }),
    runs('stranger', 'brings the house down', {
      damage: {
        id: SLAB,
        damage: { amount: 900, times: 2, armor: false, direction: [1, 0, 0], origin: 'rocket', weapon: 'heavy' },
      },
    }),
    runs('member', 'starts again', { place: at('slab', [0, 0, 0]) }),
    host('lets it decay', (world) => world.advance(1.5 * DAY)),
    host('lets it go', (world) => world.advance(DAY)),
    host('sends the stranger away', (_, { stranger }) => stranger.close('Goodbye')),
  ],
};

/** The stock catalog, which messages name and don't spell out, and a server that allows little. */
const stock: Script = {
  world() {
    const world = new World();
    world.place(at('floor_maple', [0, 0, 0]), ACTORS.member);
    world.damage(1, { amount: 100 });
    return world;
  },
  options: { interest: 'all', requestsPerSecond: 1 },
  steps: [
    joins('member'),
    runs('member', 'places', { place: at('pillar_maple', [3, 2.125, 3]) }),
    runs('member', 'claims the land', { place: at('claim', [0, 1.37, 0]) }),
    joins('stranger'),
    joins('editor'),
    runs('stranger', 'meets the claim', { place: at('floor_metal', [6, 0, 0]) }),
    asks('member', 'may not look', (replica) => replica.look([0, 0, 0])),
    runs('member', 'may not damage', { damage: { id: 1, damage: { amount: 1 } } }),
    runs('member', 'asks too often', { salvage: { id: 2 } }),
    host('adds an item', (world) => world.setCatalog(world.catalog.with(ITEMS.slice(0, 1)))),
    runs('editor', 'places it', { place: at('slab', [-6, 0, 0]) }),
    host('forgets the ground', (world) => world.setTerrain(null)),
  ],
};

export const SCRIPTS = { custom, stock };
