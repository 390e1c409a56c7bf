import { init, type Vec3, World } from 'basewright';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Autosave } from '../../web/planner/state/plans/autosave.js';
import type { PlanInfo } from '../../web/planner/state/plans/store.js';
import { Status } from '../../web/planner/state/status.js';

const stored = vi.hoisted(() => ({ blob: new Uint8Array() as Uint8Array }));
vi.mock('../../web/planner/state/plans/store.js', () => ({
  async writePlan(info: PlanInfo, blob: Uint8Array) {
    stored.blob = blob;
    return info;
  },
}));

test('during steady editing of a large plan, the store is never a second behind', async () => {
  await init();
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const world = new World();
  const size = 10_001;
  const cell = (index: number): Vec3 => [(index % 100) * 10, 0, 100 + Math.floor(index / 100) * 10];
  world.run(Array.from({ length: size }, (_, index) => ({ spawn: { item: 'floor_pine', position: cell(index) } })));
  stored.blob = world.save();
  new Autosave(world, null, { id: '1', name: 'Row', pieces: 0, savedAt: 0, writes: 1 }, new Status());

  const editsPerSecond = 10;
  for (let edits = 1; edits <= 50; edits++) {
    world.place({ item: 'floor_maple', position: [edits * 6, 0, 0] });
    await vi.advanceTimersByTimeAsync(1000 / editsPerSecond);
    expect(size + edits - World.load(stored.blob).size).toBeLessThan(editsPerSecond);
  }
  expect(world.size).toBe(size + 50);
});
