import { Catalog, init, type NamedFile, readGameConfig, World } from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { hasData, readData } from '../support/data.js';
import { fileOf } from './save-files.js';
import { errorOf, PLAYER, spawn, textFile } from './support.js';

beforeAll(() => init());

const GUID = '0123456789abcdef0123456789abcdef';
const DOORWAY = `GUID ${GUID}
Type Structure
Construct Wall
ID 50001
Health 900
Explosion 29
Terrain_Test_Height 2.5
Requires_Pillars false
Proof_Explosion
SalvageItem 67
Item_Dropped_On_Destroy this
Min_Items_Dropped_On_Destroy 1
Max_Items_Dropped_On_Destroy 2
Blueprints
[
{
InputItems
[
"656f319d2d194813b390edc6edd8a697 x 3"
]
OutputItems "this x 2"
}
]
`;
const CONFIG = `Browser
{
Login_Token SECRET
}
Structures
{
Decay_Time 3000000000
Armor_Hightier_Multiplier 0.25
Armor_Lowtier_Multiplier
}
Barricades
{
Decay_Time 0
Melee_Repair_Multiplier 3
}
`;
const JSON_CONFIG = JSON.stringify(
  {
    Structures: { Decay_Time: 3e9, Armor_Hightier_Multiplier: 0.25 },
    Barricades: { Decay_Time: 0, Melee_Repair_Multiplier: 3 },
  },
  null,
  1,
);

const utf16 = (text: string): Buffer => Buffer.from(`\ufeff${text}`, 'utf16le');
const isJson = (text: string): boolean => text.startsWith('{');
const HABITS: [string, (text: string) => string | Buffer][] = [
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['UTF-16', (text) => utf16(text.replaceAll('\n', '\r\n'))],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
  ['tabs and trailing spaces', (text) => text.replace(/^(\w+) /gm, '\t$1\t\t').replaceAll('\n', ' \n')],
  ['upper case', (text) => text.toUpperCase()],
  ['lower case', (text) => text.toLowerCase()],
  ['quotes', (text) => text.replace(/^(\w+) ([^"\n]+)$/gm, '$1 "$2" // why')],
  ['blank lines and comments', (text) => `// {\n${text.replaceAll(/\n(?![{[])/g, '\n\n  // Health 1\n')}`],
  ['no last line break', (text) => text.trimEnd()],
  ['trailing commas', (text) => (isJson(text) ? text.replaceAll(/\n *}/g, ',}') : text)],
];
const saved = (path: string, content: string | Buffer): NamedFile => ({
  path,
  bytes: new Uint8Array(Buffer.from(content)),
});
const readItems = (...files: NamedFile[]): ReturnType<Catalog['withItemFiles']> => Catalog.stock().withItemFiles(files);

describe('item files', () => {
  const doorway = (habit: (text: string) => string | Buffer = String): unknown =>
    readItems(saved('Mod/Big_Metal_Doorway/Big_Metal_Doorway.dat', habit(DOORWAY))).catalog.get(50001);

  test('define an item', () => {
    expect(doorway()).toEqual({
      key: 'big_metal_doorway',
      guid: GUID,
      legacyId: 50001,
      construct: 'wall',
      shape: 'doorway',
      material: 'metal',
      tier: 'high',
      health: 900,
      effect: '29',
      terrainTestHeight: 2.5,
      requiresPillars: false,
      flags: ['proof_explosion'],
      salvageItem: 'scrap_metal',
      drops: { item: 'big_metal_doorway', min: 1, max: 2 },
      recipe: { inputs: { bar_metal: 3 }, makes: 2 },
    });
  });

  test.each(HABITS)('read the same with %s', (_, habit) => expect(doorway(habit)).toEqual(doorway()));

  test('take names from English.dat, and ingredients from other files', () => {
    const { catalog } = readItems(
      textFile(
        'a\\Bomb\\Bomb.asset',
        'Type Charge\nBuild Charge\nID 2\nHealth 5\nBlueprint_0_Supply_0_ID 50002\nBlueprint_0_Supply_0_Amount 4',
      ),
      textFile('a\\Bomb\\ENGLISH.DAT', 'Name Bömb // no comment'),
      textFile('a/Powder/Powder.dat', 'Type Supply\nID 50002'),
    );
    expect(catalog.get('bomb')).toMatchObject({
      name: 'Bömb // no comment',
      flags: ['bypass_claim'],
      recipe: { inputs: { powder: 4 } },
    });
    expect(catalog.get('powder')).toBeUndefined();
  });

  test.each([
    ['Rampart', 'Stone_Rampart', 'rampart'],
    ['Wall', 'Rampaging_Wall', 'wall'],
    ['Wall', 'Wall_Ramp', 'ramp_wall'],
    ['Roof', 'Window_Hole2', 'hole'],
    ['Floor', 'Garage_Floor', 'floor'],
  ])('give a %s called %s the shape %s', (construct, name, shape) => {
    expect(
      readItems(textFile(`${name}.dat`, `Construct ${construct}\nID 50001\nHealth 1`)).catalog.get(50001)?.shape,
    ).toBe(shape);
  });

  test('with one name in two mods are two items', () => {
    const files = [1, 2].map((mod) =>
      textFile(`${mod}/Wall_Maple.dat`, `GUID ${String(mod).repeat(32)}\nConstruct Wall\nID 5000${mod}`),
    );
    const { catalog } = readItems(...files);
    expect(new Set([50001, 50002, 'wall_maple'].map((name) => catalog.get(name)?.guid)).size).toBe(3);
  });

  test('that are bad are reported with their path and line, and do not stop the rest', () => {
    const { catalog, problems } = readItems(
      textFile('a.dat', 'Construct Wall\r\n\r\nHealth lots'),
      textFile('b.dat', 'Type Structure\nConstruct Dome'),
      textFile('c.dat', 'Key\n{\n'.repeat(33)),
      textFile('d.dat', ' '.repeat(2 ** 20 + 1)),
      { path: 'e.dat', bytes: fileOf('structures', 9, []) },
      textFile('good.dat', DOORWAY),
    );
    expect(problems.map(({ path, line, message }) => [path, line, message])).toEqual([
      ['a.dat', 3, expect.stringContaining('Health must be a whole number')],
      ['b.dat', 2, expect.stringContaining('needs a Construct')],
      ['c.dat', 66, expect.stringContaining('32 deep')],
      ['d.dat', undefined, expect.stringContaining('1 MiB')],
      ['e.dat', undefined, expect.stringContaining('Structures.dat')],
    ]);
    expect(catalog.get('good')).toBeDefined();
  });
});

describe('configs', () => {
  const clean = (): ReturnType<typeof readGameConfig> => readGameConfig(textFile('Config.txt', CONFIG));

  test('give each kind its own rules, and nothing else', () => {
    expect(clean()).toMatchObject({
      preset: 'vanilla',
      structures: { decay: { after: 3e9, over: 0 }, armor: { low: 1, medium: 0.25, high: 0.25, vault: 0.25 } },
      barricades: { decay: null, armor: { high: 0.5 }, weapons: { meleeRepair: 3 } },
    });
    expect(JSON.stringify(clean())).not.toContain('SECRET');
  });

  test.each(HABITS)('read the same with %s', (_, habit) => {
    expect(readGameConfig(saved('Config.txt', habit(CONFIG)))).toEqual(clean());
    expect(readGameConfig(saved('Config.json', habit(JSON_CONFIG)))).toEqual(clean());
  });

  test.each([
    ['0', 1e12, 1],
    ['', 604_799, 1],
    ['', 604_801, 0],
    ['4294967295', 4e9, 1],
    ['4294967295', 5e9, 0],
  ])('with a decay time of "%s", after %i seconds, leave %i piece', (time, seconds, left) => {
    const world = new World({ rules: readGameConfig(textFile('Config.txt', `Structures\n{\nDecay_Time ${time}\n}`)) });
    spawn(world, { item: 'floor_maple', position: [0, 0, 0], owner: PLAYER });
    world.advance(seconds);
    expect(world.size).toBe(left);
  });

  test.each([
    ['{"Login_Token": "SECRET" "Structures": {}}', 'corrupt', 'line 1: expected a comma'],
    [DOORWAY, 'wrongFormat', 'an item file'],
    ['['.repeat(40), 'tooLarge', '32 deep'],
  ])('that are wrong say how: %#', (text, code, cause) => {
    const error = errorOf(() => readGameConfig(textFile('Config', text)));
    expect(error).toEqual({ code, message: expect.stringContaining(cause) });
    expect(error.message).not.toContain('SECRET');
  });

  test.skipIf(!hasData)('of real servers read, by difficulty', () => {
    const real = (path: string): NamedFile => ({ path, bytes: readData('configs', path) });
    const vanilla = new World({ rules: 'vanilla' }).rules;
    expect([readGameConfig(real('Config.txt')), readGameConfig(real('Config.json'), 'Hard')]).toEqual([
      vanilla,
      vanilla,
    ]);
    expect(readGameConfig(real('Config.json')).barricades).toMatchObject({
      decay: { after: 3_456_000 },
      armor: { low: 0, high: 0 },
    });
  });
});

test('an empty Config.txt means the defaults, and an empty Config.json is an error', () => {
  expect(new World({ rules: readGameConfig(textFile('Config.txt', '')) }).rules).toEqual(
    new World({ rules: 'vanilla' }).rules,
  );
  expect(() => readGameConfig(textFile('Config.json', '\n'))).toThrow('an empty file');
});
