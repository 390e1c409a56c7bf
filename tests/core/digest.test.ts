import { readFileSync } from 'node:fs';
import { World } from 'basewright';
import { expect, test } from 'vitest';
import { projectPath } from '../support/paths.js';
import { must, ok } from './support.js';

test('the scripted world has the digest that it has natively and in browsers', () => {
  const script = JSON.parse(readFileSync(projectPath('crate/tests/golden/script.json'), 'utf8'));
  const world = new World({ seed: script.seed });
  const by = { type: 'player', id: 'builder' } as const;
  for (const [item, origin, direction, turn] of script.snaps) {
    ok(world.place(must(world.snap(item, { origin, direction }, { turn, lift: 0.3, by })).placement, by));
  }
  ok(world.run(script.commands));
  expect([world.size, world.digest()]).toEqual([script.size, script.digest]);
});
