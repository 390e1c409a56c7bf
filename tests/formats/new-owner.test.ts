import { readFileSync } from 'node:fs';
import { init, Owner, readGameSave, type World, writeGameSave } from 'basewright';
import { expect, test } from 'vitest';
import { projectPath } from '../support/paths.js';

await init();

const statesOf = (world: World): Buffer[] =>
  world.collectRecords().map(({ game }) => Buffer.from(game?.stateBase64 ?? '', 'base64'));

test('a new owner gets the locks of a mod’s door and locker, and the old one’s claim on a bed is released', () => {
  const { world } = readGameSave({
    barricades: readFileSync(projectPath('tests/formats/inputs/new-owner-old-lock/Barricades.dat')),
  });
  const before = statesOf(world);
  for (const id of [1, 2, 3]) world.setOwner(id, Owner.player('76561190000000002'));
  const after = statesOf(readGameSave({ barricades: writeGameSave(world).barricades }).world);
  expect(after.slice(0, 3).map((state) => state.readBigUInt64LE())).toEqual([
    76561190000000002n,
    76561190000000002n,
    0n,
  ]);
  expect(after.map((state) => state.subarray(16))).toEqual(before.map((state) => state.subarray(16)));
  expect(after.slice(3)).toEqual(before.slice(3));
});
