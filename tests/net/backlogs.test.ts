import { init, World } from 'basewright';
import { Authority } from 'basewright/net';
import { expect, test } from 'vitest';

await init();
const MIB = 1 << 20;

/** Connections whose transports say that they are so far behind, by the time of the next change. */
function afterChange(backlogs: [player: string, bytes: number][]): (string | null)[] {
  const world = new World();
  const authority = new Authority(world);
  let isBehind = false;
  const closed = new Map<number, string>();
  for (const [index, [id, bytes]] of backlogs.entries()) {
    authority.connect({ type: 'player', id }, () => {}, {
      buffered: () => (isBehind ? bytes : 0),
      onClose: (reason) => closed.set(index, reason),
    });
  }
  isBehind = true;
  for (const x of [0, 20]) world.place({ item: 'floor_maple', position: [x, 0, 0] });
  return backlogs.map((_, index) => closed.get(index) ?? null);
}

const DROPPED = 'the client has stopped reading';

test('one player’s connections share a limit, and those furthest behind go', () => {
  const eve = [3, 0, 3.5, 2, 2.5, 3.2].map((size): [string, number] => ['eve', size * MIB]);
  expect(afterChange([...eve, ['ada', 3.9 * MIB]])).toEqual([null, null, DROPPED, null, null, DROPPED, null]);
});

test('all connections share a limit', () => {
  const crowd = Array.from({ length: 100 }, (_, index): [string, number] => [`${index}`, 4 * MIB]);
  const reasons = afterChange([['ada', MIB], ...crowd]);
  expect([reasons[0], reasons.filter((reason) => reason === null).length]).toEqual([null, 1 + 63]);
});

test('thousands can be dropped at once', () => {
  const reasons = afterChange(Array.from({ length: 3000 }, (_, index) => [`${index}`, 5 * MIB]));
  expect(new Set(reasons)).toEqual(new Set([DROPPED]));
});

test('what has been read counts for nothing', () => {
  const world = new World();
  const authority = new Authority(world);
  const tabs = [1, 2, 3, 4, 5, 6, 7, 8].map(() =>
    authority.connect({ type: 'player', id: 'ada' }, () => {}, { editor: true, buffered: () => 0 }),
  );
  world.place({ item: 'floor_maple', position: [0, 0, 0] });
  for (let round = 0; round < 50; round++) world.setData(1, { extension: `${round}`.padEnd(60_000, '.') });
  expect(tabs.filter(({ closed }) => closed)).toEqual([]);
});
