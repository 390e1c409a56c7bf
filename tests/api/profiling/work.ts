import {
  init,
  planRaid,
  readGameSave,
  readRegionFiles,
  setProfiling,
  World,
  writeGameSave,
  writeRegionFiles,
} from 'basewright';

function doLongOperations(): void {
  const world = new World();
  world.place({ item: 'floor_maple', position: [0, 0, 0] });
  world.place({ item: 'pillar_maple', position: [3, 2.125, 3] });
  World.load(world.save());
  const { structures, barricades } = writeGameSave(world);
  readGameSave({ structures, barricades });
  readRegionFiles(writeRegionFiles(world).files);
  planRaid(world, 2);
  world.damage(1, { amount: 1 });
  world.damage(1, { amount: 1000 });
}

function takeEntries(): string[] {
  const entries = [...performance.getEntriesByType('measure'), ...performance.getEntriesByType('mark')];
  performance.clearMeasures();
  return entries.map(({ name }) => name).filter((name) => name.startsWith('basewright'));
}

/** The entries that the same work leaves before profiling is on, while it is, and after. */
export async function profile(): Promise<string[][]> {
  await init();
  return [undefined, true, false].map((enabled) => {
    if (enabled !== undefined) setProfiling(enabled);
    doLongOperations();
    return takeEntries();
  });
}
