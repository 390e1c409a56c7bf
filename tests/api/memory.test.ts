import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { init, World } from 'basewright';
import { expect, test } from 'vitest';
import instantiate from '../../web/lib/wasm/basewright.js';

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

function liveAndDie(): WeakRef<object> {
  const world = new World({
    history: 4,
    terrain: { origin: [0, 0], cellSize: 8, columns: 4, heights: new Float32Array(16) },
  });
  const hook = (): boolean => world.size < 9;
  world.hook('place', hook);
  world.on('changed', () => undefined);
  world.place({ item: 'floor_maple', position: [0, 0, 0] }, { type: 'player', id: 'ada' });
  world.place({ item: 'pillar_maple', position: [3, 2.125, 3] });
  // Errors must not leak either: one that unwinds past Rust skips its destructors.
  expect(() => world.place({ item: 'nothing', position: [0, 0, 0] })).toThrow();
  World.load(world.save()).free();
  world.free();
  return new WeakRef(hook);
}

test('creating and freeing 10,000 worlds does not grow memory', async () => {
  await init();
  const { memory } = await instantiate();
  for (let round = 0; round < 200; round++) liveAndDie();
  const before = memory.buffer.byteLength;

  // No finalizer can run during the loop, so only `free` gives memory back.
  const hooks = Array.from({ length: 10_000 }, liveAndDie);
  expect(memory.buffer.byteLength).toBe(before);

  const countKeptHooks = (): number => {
    collectGarbage();
    return hooks.filter((hook) => hook.deref()).length;
  };
  await expect.poll(countKeptHooks).toBe(0);
});
