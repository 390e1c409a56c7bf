import { init } from 'basewright';
import { expect, test } from 'vitest';
import { Folder } from '../cli/run.js';
import { keep } from './keep.js';

await init();
const { world, door, crate, locker, jetty } = keep();
world.remove(door);
world.place({ item: 'floor_maple', position: [500, 0, 0] }, { type: 'player', id: 'eve\x1b[2J' });
const folder = (): Folder => new Folder({ 'keep.bwld': world.save() });

test.each([
  ['bases', /^2 bases\n.*eve.*500, 0, 0/s],
  ['bases --csv', /eve/],
  ['cost --base 2', /1 +Maple Floor/],
  ['leaks', new RegExp(`#${crate} +Pine Crate`)],
  [`raid --target ${locker} --weapon charge`, /^Cost: \d.*charge/s],
  [`raid --target ${crate}`, /can walk in/],
  ['weak-points', new RegExp(`#${jetty[0]} +Pine Roof`)],
  ['guess', /No structure needs a guess/],
])('%s prints its answer, and no control characters', (line, answer) => {
  const { status, stdout } = folder().run(`${line} keep.bwld`);
  expect([status, stdout]).toEqual([0, expect.stringMatching(answer)]);
  expect(stdout).not.toContain('\x1b');
});

test('--json gives the package’s own result', () => {
  expect(folder().json('bases keep.bwld')).toMatchObject({ bases: [{ number: 1 }, { pieces: [world.ids().at(-1)] }] });
});

test.each([
  ['raid --target 9999', /9999/],
  ['raid --target 1 --weapon spoon', /no weapon "spoon"/],
  ['leaks --base 3', /no base 3/],
])('%s says what is wrong', (line, message) => {
  const { status, stderr } = folder().run(`${line} keep.bwld`);
  expect(status).not.toBe(0);
  expect(stderr).toMatch(message);
});
