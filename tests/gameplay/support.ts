/** A small kit on a 2 m module, whose pivots are at the foot of each piece. */
import { type Actor, Catalog, type Item, type Material, type Vec3, World, type WorldOptions } from 'basewright';
import { Authority, type AuthorityOptions, type ConnectionOptions, Replica, type ReplicaOptions } from 'basewright/net';
import { ok } from '../core/support.js';

export const MATERIALS = {
  wood: { max: 100, min: 10, vertical: 1 / 8, horizontal: 1 / 5 },
  stone: { max: 1000, min: 100, vertical: 1 / 8, horizontal: 1 },
  iron: { max: 1500, min: 20, vertical: 1 / 13, horizontal: 1 / 13 },
} satisfies Record<string, Material>;

const square = (y: number): Vec3[] => [-1, 1].flatMap((x) => [-1, 1].map((z): Vec3 => [x, y, z]));
const upright = [-1, 1].flatMap((x) => [0, 3].map((y): Vec3 => [x, y, 0]));
const box = (center: Vec3, size: Vec3) => ({ center, size });
const wall = { solids: [box([0, 1.5, 0], [2, 3, 0.2])], corners: upright };
const deck = { solids: [box([0, 0, 0], [2, 0.2, 2])], corners: square(0) };

function pole(material: string, height: number): Item {
  const corners = [0, height].map((y): Vec3 => [0, y, 0]);
  const form = { solids: [box([0, height / 2, 0], [0.2, height, 0.2])], corners, joins: [[0], [1]], ground: 0.1 };
  return { key: `${material}_pole`, health: 100, material, form };
}

const wood = (logs: number, makes = 1) => ({ health: 100, material: 'wood', recipe: { inputs: { log: logs }, makes } });

export const ITEMS: Item[] = [
  { key: 'deck', ...wood(2), form: { ...deck, ground: 0.5 } },
  { key: 'roof', ...wood(1, 3), form: deck },
  { key: 'wall', ...wood(4), form: wall, upgradesTo: ['stone_wall'] },
  { key: 'stone_wall', health: 1000, material: 'stone', recipe: { inputs: { rock: 6 }, makes: 1 }, form: wall },
  {
    key: 'doorway',
    ...wood(3),
    form: {
      solids: [
        box([-0.8, 1.5, 0], [0.4, 3, 0.2]),
        box([0.8, 1.5, 0], [0.4, 3, 0.2]),
        box([0, 2.6, 0], [1.2, 0.8, 0.2]),
      ],
      corners: upright,
      slots: [{ type: 'door', center: [0, 1.1, 0], size: [1.2, 2.2] }],
    },
  },
  {
    key: 'door',
    ...wood(2),
    fits: 'door',
    form: { solids: [box([0.6, 1.1, 0], [1.2, 2.2, 0.1])], opens: { hinge: [0, 0, 0], angle: Math.PI / 2 } },
  },
  { key: 'box', health: 50, build: 'storage', form: { solids: [box([0, 0.25, 0], [0.5, 0.5, 0.5])] } },
  { key: 'totem', health: 50, claimRadius: 10, form: { solids: [box([0, 1, 0], [0.3, 2, 0.3])] } },
  pole('wood', 2),
  pole('stone', 1),
  pole('iron', 2),
  pole('glass', 2),
];

export const kitWorld = (options?: WorldOptions): World =>
  new World({ catalog: Catalog.stock().with(ITEMS), ...options });

/** One closed cell with its floor 0.2 up. Its door faces +z. */
export function hut(world: World, by?: Actor) {
  const put = (item: string, position: Vec3, yaw = 0) => ok(world.place({ item, position, yaw }, by)).id;
  const [deck, doorway] = [put('deck', [0, 0.2, 0]), put('doorway', [0, 0.2, 1])];
  const walls = [put('wall', [0, 0.2, -1]), ...[-1, 1].map((x) => put('wall', [x, 0.2, 0], Math.PI / 2))];
  return { deck, doorway, walls, roof: put('roof', [0, 3.2, 0]), door: put('door', [-0.6, 0.2, 1]) };
}

export function serve(world: World, options?: AuthorityOptions) {
  const [start, entries] = [world.save(), [] as Uint8Array[]];
  const allow = ['use', 'upgrade', 'setLocked', 'setGuests', 'repair'] as const;
  const authority = new Authority(world, { allow, journal: (entry) => entries.push(entry), ...options });
  const join = (actor: Actor, { editor, ...own }: ConnectionOptions & ReplicaOptions = {}) => {
    const heard: Uint8Array[] = [];
    const replica = new Replica((message) => connection.receive(message), own);
    const send = (message: Uint8Array): void => {
      heard.push(message);
      replica.receive(message);
    };
    const connection = authority.connect(actor, send, { editor: editor ?? false });
    return { replica, connection, heard };
  };
  return { join, start, entries };
}

export const bytesOf = (messages: Uint8Array[]): number => messages.reduce((sum, { length }) => sum + length, 0);

/** Numbers from 0 to 1 that depend on the seed alone. */
export function dice(seed: number) {
  let state = seed * 7919;
  const next = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { next, pick: <T>(from: ArrayLike<T>): T => from[Math.floor(next() * from.length)] };
}
