import {
  Catalog,
  init,
  type NamedFile,
  openFiles,
  readGameSave,
  readModFiles,
  selectForPruning,
  summarize,
  World,
  writeGameSave,
} from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { ARRIVALS, inputFiles, itemsOf, messagesOf, openInput } from './folders.js';
import { decode, fileOf, rowOf } from './save-files.js';
import { areSame, PLAYER, spawn, textFile } from './support.js';

beforeAll(() => init());

const MAPLE_WALL = 'beffddf4ffd442c4a6cc9b938d14b1ca';
const DOWNLOADS = 'Workshop/Steam/content/304930';
const guid = (number: number): string => `ba5e${String(number).padStart(28, '0')}`;
const item = (folder: string, text: string): NamedFile => textFile(`${folder}/${folder.split('/').at(-1)}.dat`, text);
const wall = (folder: string, id: number, own = guid(id), more = 'Health 900'): NamedFile =>
  item(folder, `GUID ${own}\nType Structure\nID ${id}\nConstruct Wall\n${more}`);
const redirector = (from: string, to: string, more = ''): NamedFile =>
  textFile(`Bundles/Old/${from}.asset`, `GUID ${from}\nType Redirector\nTargetAsset ${to}\n${more}`);
const keyOf = (files: NamedFile[], name: string | number): string | undefined =>
  readModFiles(files).catalog.get(name)?.key;

describe.each(ARRIVALS)('a server folder, %s', (_, arrive) => {
  const readMods = async (name: string) => readModFiles(await arrive(inputFiles(name)));

  test('keeps the stock items whose GUIDs a mod installed by hand reuses', async () => {
    const { world, report } = await openInput('mod-reuses-stock-guid', arrive);
    expect(summarize(world)).toMatchObject({ structures: 3, unknown: 0, overHealth: 0, floating: 0 });
    expect([MAPLE_WALL, 50001].map((name) => world.catalog.get(name)?.key)).toEqual(['wall_maple', 'sandbag_pile']);
    expect(messagesOf(report)).toEqual([
      expect.stringMatching(/Flare_Gun\.dat loses the GUID .* floor_maple/),
      expect.stringMatching(/Sandbag_Pile\.dat loses the GUID .* wall_maple/),
    ]);
  });

  test('leaves a stock item its number when a download takes its GUID', async () => {
    const { world } = await openInput('reused-guid-in-older-save', arrive);
    expect(selectForPruning(world, { unknown: true }).ids).toEqual([]);
    const keys = [33, 50002, MAPLE_WALL].map((name) => world.catalog.get(name)?.key);
    expect(keys).toEqual(['wall_maple', 'plank_wall', 'plank_wall']);
    const [save] = inputFiles('reused-guid-in-older-save');
    expect(areSame(writeGameSave(World.load(world.save())).structures, save.bytes)).toBe(true);
  });

  test('gives a GUID that two mods share to one of them, whole', async () => {
    const { world, report } = await openInput('two-mods-share-a-guid', arrive);
    expect(itemsOf({ world })).toContain('straw_wall');
    expect(world.catalog.get(guid(3))).toMatchObject({ key: 'straw_wall', legacyId: 50004, health: 200 });
    expect(world.catalog.get(50003)).toMatchObject({ key: 'granite_wall', health: 900 });
    expect(messagesOf(report)).toContainEqual(expect.stringMatching(/Granite_Wall\.dat .*Straw_Wall\.dat/));
  });

  test('finds shapes in names without spaces', async () => {
    const { catalog } = await readMods('camel-case-names');
    expect([50005, 50006, 50007].map((id) => catalog.get(id)?.shape)).toEqual(['doorway', 'garage', 'window']);
  });

  test('loads sloppy item files', async () => {
    const { catalog, problems } = await readMods('sloppy-item-files');
    expect([50008, 50009, 50010, 50011].map((id) => catalog.get(id)?.health)).toEqual([900, 900, 1000, 900]);
    expect([catalog.get(50012)?.radius, problems]).toEqual([0, []]);
  });

  test('says nothing of broken files of other things', async () => {
    expect(await readMods('broken-files-of-other-things')).toMatchObject({ modItems: 1, problems: [] });
  });

  test('loads one file of a folder', async () => {
    const { catalog, problems } = await readMods('unloaded-file-beside-item');
    expect([catalog.get('w')?.health, problems]).toEqual([900, []]);
  });

  test('follows a redirector, and writes its GUID back', async () => {
    const { world } = await openInput('redirector', arrive);
    expect(itemsOf({ world }).filter((key) => key === 'clay_wall')).toHaveLength(2);
    const original = inputFiles('redirector').at(-1)?.bytes;
    const copies = [world, World.load(world.save()), World.load(world.save(), { catalog: world.catalog })];
    expect(copies.map((copy) => areSame(writeGameSave(copy).structures, original))).toEqual([true, true, true]);
  });
});

describe('of two items with one id', () => {
  const rival = (folder: string, id: number): NamedFile => wall(folder, id, MAPLE_WALL);
  const list = (...ids: number[]): NamedFile => textFile('WorkshopDownloadConfig.json', `{"File_IDs": [${ids}]}`);
  const live = [textFile('Server/Commands.dat', 'Map atoll'), textFile(`${DOWNLOADS}/9/Atoll/Level.dat`, '\0')];

  test.each<[string, NamedFile[], string]>([
    ['stock beats Workshop/Content', [rival('Workshop/Content/7/A', 50001)], 'wall_maple'],
    ['stock beats another map', [...live, rival('Maps/Other/Bundles/A', 50001)], 'wall_maple'],
    ['the live map beats stock', [...live, rival('Workshop/Maps/Atoll/Bundles/A', 50001)], 'a'],
    [
      'a download beats the live map, even a later download',
      [...live, list(1, 9), rival(`${DOWNLOADS}/9/Atoll/Bundles/A`, 50001), rival(`${DOWNLOADS}/1/B`, 50002)],
      'b',
    ],
    [
      'the list orders downloads',
      [list(2, 1), rival(`${DOWNLOADS}/1/A`, 50001), rival(`${DOWNLOADS}/2/B`, 50002)],
      'a',
    ],
    ['a file of unknown origin replaces its like', [rival('Tweaks/A', 33)], 'wall_maple'],
    ['but not another kind', [item('A', `GUID ${MAPLE_WALL}\nType Barricade\nBuild Door\nID 9`)], 'wall_maple'],
  ])('%s', (_, files, winner) => {
    expect(keyOf(files, MAPLE_WALL)).toBe(winner);
    expect(Catalog.stock().withItemFiles(files).catalog.get(MAPLE_WALL)?.key).toBe(winner);
  });

  test.each(['"3456789012"', '3456789012.0', '/* mine */ 3456789012,'])('a download can be listed as %s', (id) => {
    const listed = textFile('WorkshopDownloadConfig.json', `{"File_IDs": [${id}]}`);
    expect(keyOf([listed, wall(`${DOWNLOADS}/3456789012/A`, 50001)], 50001)).toBe('a');
  });

  test('a download that is not listed is left out, and named', () => {
    const mods = readModFiles([list(1), rival(`${DOWNLOADS}/2/B`, 50002)]);
    expect([mods.modItems, messagesOf(mods)]).toEqual([0, [expect.stringContaining('download 2 are left out')]]);
  });

  test('one that loses its number keeps its GUID, and is never written under that number', () => {
    const { catalog } = readModFiles([wall('Bundles/A', 33, guid(1))]);
    expect([33, guid(1)].map((name) => catalog.get(name)?.key)).toEqual(['wall_maple', 'a']);
    const { world } = readGameSave({ structures: fileOf('structures', 7, []) }, { catalog });
    spawn(world, { item: 'a', position: [0, 0, 0], owner: PLAYER });
    expect(() => writeGameSave(world)).toThrow('no legacy id');
  });

  test('a downloaded gun takes a GUID, but an effect’s number is in another table', () => {
    const files = [
      item(`${DOWNLOADS}/1/Gun`, `GUID ${MAPLE_WALL}\nType Gun`),
      item(`${DOWNLOADS}/1/Puff`, 'Type Effect\nID 33'),
    ];
    expect([keyOf(files, MAPLE_WALL), keyOf(files, 33)]).toEqual([undefined, 'wall_maple']);
  });

  test('a second copy of a mod, and a second reading, change nothing', () => {
    const files = [wall('Bundles/A', 50001), wall(`${DOWNLOADS}/1/A`, 50001), rival('Bundles/B', 50002)];
    const first = readModFiles(files);
    expect([first.modItems, first.catalog.get(50001)?.key, first.problems.length]).toEqual([2, 'a', 1]);
    expect(readModFiles(files, { catalog: first.catalog }).modItems).toBe(0);
  });

  test('each server has only its own mods', () => {
    const server = (name: string): NamedFile[] => [
      {
        path: `${name}/Level/PEI/Structures.dat`,
        bytes: fileOf('structures', 7, [rowOf('structures', 7, '', { asset: 50001 })]),
      },
      textFile(`${name}/Server/Commands.dat`, ''),
      wall(`${name}/Bundles/${name}_Wall`, 50001),
    ];
    expect(itemsOf(openFiles([...server('One'), ...server('Two')], { name: 'One/Level/PEI' }))).toEqual(['one_wall']);
  });
});

describe('redirectors', () => {
  const chain = (length: number): NamedFile[] =>
    Array.from({ length }, (_, step) => redirector(guid(step + 1), step + 1 < length ? guid(step + 2) : MAPLE_WALL));

  test('are followed for 32 steps, and never round a loop', () => {
    const loop = [redirector(guid(1), guid(2)), redirector(guid(2), guid(1))];
    expect([chain(32), chain(33), loop].map((files) => keyOf(files, guid(1)))).toEqual([
      'wall_maple',
      undefined,
      undefined,
    ]);
  });

  test('can be named by their class', () => {
    const metadata = `Metadata\n{\nGUID ${guid(1)}\nType SDG.Unturned.RedirectorAsset, Assembly-CSharp\n}`;
    const file = textFile('Bundles/R.asset', `${metadata}\nAsset\n{\nTargetAsset ${MAPLE_WALL}\n}`);
    expect(keyOf([file], guid(1))).toBe('wall_maple');
  });

  test('stand for a number only in the category of items', () => {
    const keys = ['', 'AssetCategory Item'].map((line) =>
      keyOf([redirector(guid(1), MAPLE_WALL, `ID 50001\n${line}`)], 50001),
    );
    expect(keys).toEqual([undefined, 'wall_maple']);
  });

  test.each([
    ['structures', 7, 'wall_maple', 50001],
    ['structures', 9, 'wall_maple', guid(1)],
    ['barricades', 1, 'locker', 50001],
    ['barricades', 19, 'locker', guid(1)],
  ] as const)(
    'in %s of version %i are written back record by record, until an upgrade',
    (kind, version, key, asset) => {
      const target = Catalog.stock().get(key)?.guid ?? '';
      const rows = [rowOf(kind, version, key), rowOf(kind, version, key, { asset, position: [40, 20, 30] })];
      const bytes = fileOf(kind, version, rows);
      const opened = openFiles([
        { path: `${kind}.dat`, bytes },
        redirector(guid(1), target, 'ID 50001\nAssetCategory Item'),
      ]);
      expect(itemsOf(opened)).toEqual([key, key]);
      const world = World.load(opened.world.save());
      expect(areSame(writeGameSave(world)[kind], bytes)).toBe(true);
      const upgraded = decode(kind, writeGameSave(world, { version: 'latest' })[kind]);
      expect(upgraded.rows.map((row) => row.asset)).toEqual([target, typeof asset === 'string' ? asset : target]);
    },
  );
});

describe('an item file', () => {
  const read = (more: string, name = 'A') => readModFiles([wall(name, 50001, guid(1), more)]).catalog.get(50001);

  test.each([
    [['F/f.ASSET', 'F/F.dat', 'F/Asset.dat', 'F/G.asset'], [0]],
    [['F/Asset.dat', 'F/f.dat', 'F/G.asset'], [1]],
    [['F/G.asset', 'F/asset.dat'], [1]],
    [
      ['F/G.asset', 'F/H.dat', 'F/I.asset'],
      [0, 2],
    ],
    [['F/F_old.dat'], []],
  ])('among %j loads if it is number %j', (paths, loaded) => {
    const { catalog } = readModFiles(paths.map((path, index) => ({ ...wall('A', 50000 + index), path })));
    expect([...paths.keys()].filter((index) => catalog.get(50000 + index))).toEqual(loaded);
  });

  test.each([
    ['9e2', 900],
    ['1,0,0', 100],
    ['"900" // why', 900],
    ['900.5', 1],
    ['-1', 1],
    ['70000', 1],
    ['900 // why', 1],
    ['= 900', 1],
  ])('with the health %s has %i', (text, health) => expect(read(`Health ${text}`)?.health).toBe(health));

  test.each([
    ['Metal_Wall', 'high', 'wall'],
    ['metal_wall', 'low', 'wall'],
    ['RedBrickwork', 'high', 'wall'],
    ['HQDoorway2', 'low', 'doorway'],
    ['GARAGE_WALL', 'low', 'garage'],
    ['WindowsillWall', 'low', 'wall'],
    ['TrampWall', 'low', 'wall'],
  ])('called %s has the tier %s and the shape %s', (name, tier, shape) => {
    expect(read('', name)).toMatchObject({ tier, shape });
  });

  test.each([
    ['Blueprints 1\nBlueprint_0_Supply_0_ID 67\nBlueprint_0_Products 3', 3],
    ['Blueprints 1\nBlueprint_0_Supply_0_ID 67\nBlueprint_0_Product 68', undefined],
    ['Blueprints 1\nBlueprint_0_Type Ammo\nBlueprint_0_Supply_0_ID 67', undefined],
    ['Blueprints\n[\n{\nInputItems 67\n}\n]', undefined],
    ['Blueprints\n[\n{\nInputItems 67\nOutputItems this', 1],
  ])('with %j is made %s at a time', (text, makes) => expect(read(text)?.recipe?.makes).toBe(makes));

  test('is named if it is a structure or barricade that cannot be loaded', () => {
    const files = [
      item('A', 'Type Structure\nConstruct Dome'),
      item('B', 'ID 5\nType Storage'),
      { ...wall('C', 1), path: 'C/D.dat' },
    ];
    expect(readModFiles(files).problems.map(({ path, line }) => [path, line])).toEqual([
      ['A/A.dat', 2],
      ['B/B.dat', 2],
      ['C/D.dat', undefined],
    ]);
  });

  test('decides by its flag whether a new container has a display’s tail', () => {
    const storage = (name: string, id: number, more: string): NamedFile =>
      item(name, `GUID ${guid(id)}\nType Storage\nHealth 9\n${more}`);
    const { catalog } = readModFiles([
      storage('Case', 1, 'Build Storage\nDisplay false'),
      storage('Shelf', 2, 'Build Storage_Wall'),
    ]);
    const world = new World({ catalog });
    const sizes = { case: 21, shelf: 17, trophy_pine: 21, rack_pine: 21, sentry: 21, xmas_stocking: 17, locker: 17 };
    for (const key of Object.keys(sizes)) spawn(world, { item: key, position: [1, 0, 1], owner: PLAYER });
    const { rows } = decode('barricades', writeGameSave(world).barricades);
    expect(rows.map(({ state }) => state?.length)).toEqual(Object.values(sizes));
  });
});
