/** What one change costs an authority, in bytes and in time. */
import assert from 'node:assert/strict';
import { type Actor, type Placement, World } from 'basewright';
import { Authority } from 'basewright/net';
import { count, type Runner, type Suite } from '../bench.js';
import type { Row } from '../report.js';

const WATCHERS = 10;
const CHANGES = 200;
const BUILDER: Actor = { type: 'player', id: '76561198000000001', group: '103582791400000001' };
const floorAt = (x: number): Placement => ({ item: 'floor_metal', position: [x, 200, 0], yaw: 0.3 });

function sizes(world: World): Row[] {
  let bytes = 0;
  new Authority(world).connect(BUILDER, (message) => {
    bytes += message.length;
  });
  const measure = (work: string, most: number, change: () => { ok: boolean }): Row => {
    bytes = 0;
    assert(change().ok && bytes > 0);
    return { work: `Bytes sent for ${work}`, unit: 'bytes', value: bytes, target: { value: most } };
  };
  const first = world.place(floorAt(0), BUILDER);
  assert(first.ok);
  return [
    measure('a placement by a known owner', 64, () => world.place(floorAt(20), BUILDER)),
    measure('damage', 16, () => world.damage(first.id, { amount: 100 })),
  ];
}

/** Places and removes a floor in sight of a few clients, while the others are far away. */
function withClients(clients: number): Runner {
  const world = new World({ terrain: null });
  const authority = new Authority(world);
  let messages = 0;
  for (let index = 0; index < clients; index++) {
    const position = index < WATCHERS ? ([0, 0, 0] as const) : ([1000 + index, 0, index] as const);
    authority.connect({ type: 'player', id: `${index}`, position }, () => messages++);
  }
  return {
    before() {
      messages = 0;
    },
    run() {
      for (let change = 0; change < CHANGES; change += 2) {
        const placed = world.place(floorAt(0));
        assert(placed.ok && world.remove(placed.id).ok);
      }
    },
    after: () => assert.equal(messages, WATCHERS * CHANGES),
  };
}

const suite: Suite = (bench) => {
  const crowd = bench.short ? 50 : 2000;
  const [many, few] = bench.race(31, withClients(crowd), withClients(WATCHERS));
  return [
    ...sizes(bench.town(bench.sizes.medium)),
    {
      work: `A change that ${WATCHERS} of ${count(crowd)} clients see`,
      value: many / CHANGES,
      beside: { name: `${WATCHERS} of ${WATCHERS}`, value: few / CHANGES },
    },
  ];
};

export default suite;
