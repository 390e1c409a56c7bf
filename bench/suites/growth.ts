/** Work on a whole world, which should grow no faster than the world does. */
import assert from 'node:assert/strict';
import { readGameSave, World, writeGameSave } from 'basewright';
import { count, type Runner, type Suite } from '../bench.js';
import type { Row } from '../report.js';
import { canopy } from '../worlds/extremes.js';

function opening(size: number, open: () => World): Runner {
  let world: World;
  return {
    run() {
      world = open();
    },
    after() {
      assert.equal(world.size, size);
      world.free();
    },
  };
}

function collapse(size: number): Runner {
  const { world: built, pillar } = canopy(size);
  const blob = built.save();
  built.free();
  let world: World;
  return {
    before() {
      world = World.load(blob);
    },
    run: () => world.remove(pillar),
    after() {
      assert.equal(world.size, 1);
      world.free();
    },
  };
}

const suite: Suite = (bench) => {
  const { medium, large } = bench.sizes;
  const load = (size: number): Runner => {
    const blob = bench.townBlob(size);
    return opening(size, () => World.load(blob));
  };
  const importing = (size: number): Runner => {
    const world = bench.town(size);
    const { structures, barricades } = writeGameSave(world, { lossy: true });
    world.free();
    return opening(size, () => readGameSave({ structures, barricades }).world);
  };
  return Object.entries({ '`load`': load, '`readGameSave`': importing, Collapse: collapse }).map(
    ([work, runner]): Row => {
      const [value, smaller] = bench.race(3, runner(large), runner(medium));
      return {
        work: `${work}, ${count(large)}`,
        value,
        beside: { name: count(medium), value: smaller },
        target: { ratio: 12 },
      };
    },
  );
};

export default suite;
