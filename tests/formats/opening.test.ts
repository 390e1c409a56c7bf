import { findWorlds, init, type NamedFile, openFiles, unpackArchives, World } from 'basewright';
import { zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { fileOf, rowOf } from './save-files.js';
import { errorOf, textFile } from './support.js';

beforeAll(() => init());

const modWall = (): Uint8Array => fileOf('structures', 7, [rowOf('structures', 7, 'wall_maple', { asset: 50001 })]);
const locker = (): Uint8Array => fileOf('barricades', 16, [rowOf('barricades', 16, 'locker')]);
const zipOf = (files: NamedFile[]): Uint8Array =>
  zipSync(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])));

const server = (name: string, decayTime: number): NamedFile[] => [
  { path: `${name}/Level/PEI/STRUCTURES.DAT`, bytes: modWall() },
  { path: `${name}/Level/PEI/barricades.dat`, bytes: locker() },
  { path: `${name}/Level/PEI/Vehicles.dat`, bytes: new Uint8Array(40) },
  textFile(`${name}/Config.txt`, `Structures\n{\nDecay_Time ${decayTime}\n}`),
  textFile(`${name}/Server/Commands.dat`, 'Map PEI\nPassword x'),
  textFile(`${name}/WorkshopDownloadConfig.json`, '{}'),
  textFile(`${name}/Workshop/Stone_Wall/Stone_Wall.dat`, 'Construct Wall\nID 50001\nHealth 70'),
];

test('a zip of a server opens with its mod items and config, whatever the letter case', async () => {
  const opened = openFiles(await unpackArchives([{ path: 'a.zip', bytes: zipOf(server('One', 5)) }]));
  expect(opened).toMatchObject({
    format: 'gameSave',
    name: 'a.zip/One/Level/PEI',
    modItems: 1,
    config: 'a.zip/One/Config.txt',
  });
  expect(opened.report.problems).toEqual([]);
  expect([...opened.world.pieces()].map(({ item }) => item)).toEqual(['stone_wall', 'locker']);
  expect(opened.world.rules.structures.decay?.after).toBe(5);
});

test('of two servers, one must be chosen, and gets its own config', () => {
  const files = [...server('One', 5), ...server('Two', 6)];
  expect(findWorlds(files.map(({ path }) => path)).map(({ name }) => name)).toEqual(['One/Level/PEI', 'Two/Level/PEI']);
  expect(errorOf(() => openFiles(files, { name: 'pei' })).message).toContain('One/Level/PEI, Two/Level/PEI');
  expect(openFiles(files, { name: 'two/level/pei' }).world.rules.structures.decay?.after).toBe(6);
});

test('a renamed file is known by its content', () => {
  const contents = [modWall(), locker(), new World().save(), textFile('', '[]').bytes];
  const opened = contents.map((bytes) => openFiles([{ path: 'copy.bak', bytes }]));
  expect(opened.map(({ format, saveFiles }) => [format, ...Object.keys(saveFiles)])).toEqual([
    ['gameSave', 'structures'],
    ['gameSave', 'barricades'],
    ['blob'],
    ['records'],
  ]);
  expect(errorOf(() => openFiles([textFile('notes.txt', 'Remember the milk')]))).toEqual({
    code: 'wrongFormat',
    message: 'notes.txt: it is not a save or a world: it looks like a text file',
  });
});

test('a zip that is damaged, or would unpack past the limit, is refused', async () => {
  const zip = Buffer.from(zipSync({ 'Structures.dat': modWall() }, { level: 0 }));
  await expect(unpackArchives([{ path: 'a.zip', bytes: zip.subarray(0, 60) }])).rejects.toMatchObject({
    code: 'corrupt',
  });
  zip.writeUInt32LE(2 ** 29 + 1, zip.indexOf('PK\x01\x02') + 24);
  await expect(unpackArchives([{ path: 'a.zip', bytes: zip }])).rejects.toMatchObject({ code: 'tooLarge' });
});
