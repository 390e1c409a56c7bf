import { init, readGameSave, World, writeGameSave } from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { hasData } from '../support/data.js';
import { decode, fileOf, type Row, rowOf, VERSIONS } from './save-files.js';
import { areSame, errorOf, realSave, SAVES, textFile } from './support.js';

beforeAll(() => init());

const tenFloors = (): Row[] =>
  Array.from({ length: 10 }, (_, index) =>
    rowOf('structures', 9, 'floor_pine', { instance: index + 1, position: [3 + 6 * index, 1, 3] }),
  );
const FIRST_RECORD = 9 + 2 * (32 * 64 + 33);
const RECORD_SIZE = 68;

describe('a damaged save', () => {
  test.each([
    ['cut short', (bytes: Uint8Array) => bytes.subarray(0, FIRST_RECORD + 4 * RECORD_SIZE + 9)],
    ['all zeros', (bytes: Uint8Array) => bytes.fill(0, FIRST_RECORD + 4 * RECORD_SIZE)],
    ['not a finite number', (bytes: Uint8Array) => bytes.fill(0xff, FIRST_RECORD + 4 * RECORD_SIZE + 24)],
  ])('that is %s names the file, the offset and the region, and keeps the records before it', (cause, damage) => {
    const structures = damage(fileOf('structures', 9, tenFloors()));
    const offset = FIRST_RECORD + 4 * RECORD_SIZE;
    const { code, message } = errorOf(() => readGameSave({ structures }));
    expect([code, message]).toEqual([
      'corrupt',
      expect.stringMatching(`^Structures.dat .*offset ${offset}, in region \\(32, 32\\).*${cause}`),
    ]);
    const { world, report } = readGameSave({ structures }, { recover: true });
    expect(world.size).toBe(4);
    expect(report.problems[0]).toMatchObject({ path: 'Structures.dat', offset });
    expect(report.damage).toMatchObject([{ recovered: 4, fromBackup: 0 }]);
  });

  test('with trailing bytes loses only those', () => {
    const sound = fileOf('structures', 9, tenFloors());
    const structures = new Uint8Array([...sound, 1, 2, 3]);
    expect(errorOf(() => readGameSave({ structures })).message).toContain('3 more bytes');
    expect(areSame(writeGameSave(readGameSave({ structures }, { recover: true }).world).structures, sound)).toBe(true);
  });

  test('takes from its backup only what the damage took, and not what has been removed since', () => {
    const backup = { structures: fileOf('structures', 9, tenFloors()) };
    const sound = fileOf('structures', 9, tenFloors().toSpliced(1, 1));
    const structures = sound.slice().fill(0, FIRST_RECORD + 4 * RECORD_SIZE, FIRST_RECORD + 6 * RECORD_SIZE);
    const { world, report } = readGameSave({ structures }, { recover: true, backup });
    expect(report.damage).toMatchObject([{ recovered: 7, fromBackup: 2 }]);
    expect(areSame(writeGameSave(world).structures, sound)).toBe(true);
  });

  test.each([0, 9000])('of %i zeros is replaced by its backup', (length) => {
    const backup = { structures: fileOf('structures', 7, [rowOf('structures', 7, 'floor_pine')]) };
    const { world } = readGameSave({ structures: new Uint8Array(length) }, { recover: true, backup });
    expect(areSame(writeGameSave(world).structures, backup.structures)).toBe(true);
  });

  test.skipIf(!hasData).each(['structures', 'barricades'] as const)(
    'with 4 KiB of its %s zeroed gives every untouched record but one at most, and none that were not there',
    (kind) => {
      const sound = realSave('large-modded')[kind];
      const text = (row: Row): string => Object.values(row).join();
      const originals = new Set(decode(kind, sound).rows.map(text));
      const damaged = sound.slice().fill(0, sound.length >> 1, (sound.length >> 1) + 4096);
      const { world, report } = readGameSave({ [kind]: damaged }, { recover: true });
      const suspects = report.problems.find(({ message }) => message.includes('suspect'))?.pieces ?? [];
      const rows = decode(kind, writeGameSave(world)[kind]).rows;
      expect(rows.filter((row, index) => !originals.has(text(row)) && !suspects.includes(index + 1))).toEqual([]);
      // No record is shorter than 43 bytes.
      expect(rows.length).toBeGreaterThanOrEqual(originals.size - Math.ceil(4096 / 43) - 2);
      world.free();
    },
  );
});

describe('a wrong file', () => {
  test.each([
    ['a Basewright world', () => new World().save()],
    ['a text file', () => textFile('', 'GUID 123\nType Structure\n').bytes],
    ['a zip archive', () => textFile('', 'PK\x03\x04\0\0\0\0').bytes],
  ])('is named as %s', (what, bytes) => {
    for (const recover of [false, true]) {
      expect(errorOf(() => readGameSave({ barricades: bytes() }, { recover }))).toEqual({
        code: 'wrongFormat',
        message: `Barricades.dat is not an Unturned save file: it looks like ${what}`,
      });
    }
  });

  test.each(VERSIONS)('is %s version %i given as the other', (kind, version) => {
    const rows = [1, 2, 3].map((x) =>
      rowOf(kind, version, kind === 'structures' ? 'wall_maple' : 'locker', { position: [x, 5, 5], state: [9] }),
    );
    const files = { [kind === 'structures' ? 'barricades' : 'structures']: fileOf(kind, version, rows) };
    expect(errorOf(() => readGameSave(files))).toEqual({
      code: 'wrongFormat',
      message: expect.stringContaining('swapped'),
    });
  });

  test.skipIf(!hasData).each(SAVES)('is %s with its two files swapped', (name) => {
    const { structures, barricades } = realSave(name);
    for (const files of [{ structures: barricades }, { barricades: structures }]) {
      expect(errorOf(() => readGameSave(files, { recover: true }))).toEqual({
        code: 'wrongFormat',
        message: expect.stringContaining('swapped'),
      });
    }
  });

  test('is a later version, too large, or missing', () => {
    const later = fileOf('structures', 9, tenFloors()).with(0, 10);
    expect(errorOf(() => readGameSave({ structures: later })).code).toBe('unsupportedVersion');
    expect(errorOf(() => readGameSave({ structures: new Uint8Array(2 ** 29 + 1) })).code).toBe('tooLarge');
    expect(errorOf(() => readGameSave({})).code).toBe('invalidArgument');
  });
});
