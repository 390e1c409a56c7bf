import { init, type Vec3, World } from 'basewright';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Autosave } from '../../web/planner/state/plans/autosave.js';
import type { PlanInfo } from '../../web/planner/state/plans/store.js';
import { Status } from '../../web/planner/state/status.js';

const stored = vi.hoisted(() => ({ name: '', blob: new Uint8Array() as Uint8Array }));
vi.mock('../../web/planner/state/plans/store.js', () => ({
  async writePlan(info: PlanInfo, blob: Uint8Array) {
    Object.assign(stored, { name: info.name, blob });
    return info;
  },
}));

test('each edit of a large plan is stored with no wait for a timer, and a new name reuses its bytes', async () => {
  await init();
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const world = new World();
  const size = 20_000;
  const cell = (index: number): Vec3 => [(index % 100) * 10, 0, 100 + Math.floor(index / 100) * 10];
  world.run(Array.from({ length: size }, (_, index) => ({ spawn: { item: 'floor_pine', position: cell(index) } })));
  const autosave = new Autosave(world, null, { id: '1', name: 'Row', pieces: 0, savedAt: 0, writes: 1 }, new Status());

  for (let edits = 1; edits <= 3; edits++) {
    world.place({ item: 'floor_maple', position: [edits * 6, 0, 0] });
    await vi.advanceTimersByTimeAsync(0);
    expect(World.load(stored.blob).size).toBe(size + edits);
  }
  const { blob } = stored;
  autosave.rename('Street');
  await vi.advanceTimersByTimeAsync(0);
  expect(stored.name).toBe('Street');
  expect(stored.blob).toBe(blob);
});
