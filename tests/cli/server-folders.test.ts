import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { byPath, inputFiles } from '../formats/folders.js';
import { Folder } from './run.js';

const copyOf = (name: string): Folder => new Folder(byPath(inputFiles(name)));

test('inspect opens the live map, and --level and --difficulty still win', () => {
  const folder = copyOf('commands-name-map-and-mode');
  const outline = (line: string): unknown =>
    folder.run(line).stdout.match(/^Level.\w+|(?<=Structures decay )after [\d,]+ s/gm);
  expect(outline('inspect .')).toEqual([join('Level', 'Russia'), 'after 1,000,000 s']);
  expect(outline('inspect . --level PEI --difficulty Easy')).toEqual([join('Level', 'PEI'), 'after 3,000,000 s']);
});

test('inspect names conflicts, and prune offers no healthy piece', () => {
  expect(copyOf('mod-reuses-stock-guid').run('inspect .').stdout).toMatch(
    /Flare_Gun.*floor_maple.*\n.*Sandbag.*wall_maple/,
  );
  expect(copyOf('reused-guid-in-older-save').json('prune . --unknown')).toMatchObject({ total: 3, matched: 0 });
});

test('a config that is given has its slips reported too', () => {
  const folder = copyOf('config-with-equals-signs');
  folder.write('mine.cfg', 'Structures\n{\n\nDecay_Time: 5\n}');
  expect(folder.json('inspect . --config mine.cfg')).toMatchObject({
    config: 'mine.cfg',
    report: { problems: [{ path: 'mine.cfg', line: 4 }] },
  });
});

test('prune removes an owner’s barricades on vehicles too, and says so', () => {
  const folder = copyOf('owner-has-barricades-on-vehicles');
  const owner = '76561190000000001';
  expect(folder.json(`prune Barricades.dat --owner ${owner}`)).toMatchObject({ onVehicles: [{ owner }, { owner }] });
  const { stdout } = folder.run(`prune . --owner ${owner} --out out`);
  expect(stdout).toContain('Removed 1 of 2 pieces, and 2 barricades on vehicles');
  expect(folder.json('inspect out')).toMatchObject({ onVehicles: [{ owner: '76561190000000002', count: 1 }] });
});

test('a server named Rocket opens, also from a zip, without its plugins’ saves', () => {
  const [{ path, bytes }] = inputFiles('server-named-rocket');
  const files = { [path]: bytes, 'Rocket/Rocket/Level/PEI/Structures.dat': bytes };
  const folder = new Folder({ ...files, 'all.zip': zipSync(files) });
  for (const input of ['.', 'Rocket', 'all.zip']) {
    expect(folder.json(`inspect ${input}`)).toMatchObject({
      paths: [expect.stringMatching(/^(all.zip.)?Rocket.Level/)],
    });
  }
});

test.each([[['Structures.dat', 'Barricades.dat~']], [['Barricades.dat~']]])(
  'repair restores a missing save among %j from its backup, and only when asked',
  (names) => {
    const folder = new Folder(
      byPath(inputFiles('save-missing-backup-present').filter(({ path }) => names.includes(path))),
    );
    expect(folder.run('repair . --write')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Barricades\.dat is missing.*backup[\s\S]*--use-backup/),
    });
    expect(folder.list()).toEqual([...names].sort());
    expect(folder.run('inspect Barricades.dat~').status).toBe(0);
    expect(folder.run('repair . --use-backup --write').status).toBe(0);
    expect(folder.read('Barricades.dat')).toEqual(folder.read('Barricades.dat~'));
    expect(folder.run('repair .').stdout).toContain('No damage found');
  },
);

test('--items takes a heap of item files, whatever their names', () => {
  const [, { bytes }] = inputFiles('unloaded-file-beside-item');
  const folder = new Folder({
    'save/Structures.dat': inputFiles('server-named-rocket')[0].bytes,
    'heap/Stone.dat': bytes,
  });
  expect(folder.json('inspect save --items heap')).toMatchObject({ modItems: 1, report: { problems: [] } });
});

test.skipIf(process.platform === 'win32')('loops of links do not stop the search of a folder', () => {
  const [{ bytes }] = inputFiles('server-named-rocket');
  const folder = new Folder({ 'one/Level/PEI/Structures.dat': bytes, 'two/Level/PEI/Structures.dat': bytes });
  const links = { self: 'self', 'a.dat': 'b.dat', 'b.dat': 'a.dat', here: '.', up: '..', 'Level/back': '..' };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder.path, 'one', path));
  expect(folder.json('inspect one')).toMatchObject({ paths: ['one/Level/PEI/Structures.dat'] });
});
