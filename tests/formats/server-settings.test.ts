import { init, type NamedFile, openFiles, readModFiles } from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { ARRIVALS, inputFiles, messagesOf, openInput } from './folders.js';
import { fileOf } from './save-files.js';
import { textFile } from './support.js';

beforeAll(() => init());

const DEFAULT = 604_800;
const save = (map: string): NamedFile => ({ path: `Level/${map}/Structures.dat`, bytes: fileOf('structures', 9, []) });
const commands = (text: string): NamedFile => textFile('Server/Commands.dat', text);
const txt = (time: number | string, path = 'Config.txt'): NamedFile =>
  textFile(path, `Structures\n{\nDecay_Time ${time}\n}`);
const json = (content: object, path = 'Config.json'): NamedFile => textFile(path, JSON.stringify(content));
const section = (time: number): object => ({ Structures: { Decay_Time: time } });
const decayOf = (...files: NamedFile[]): number | undefined =>
  openFiles([save('PEI'), ...files]).world.rules.structures.decay?.after;

describe.each(ARRIVALS)('a server folder, %s', (_, arrive) => {
  test('opens the map and mode of Commands.dat, unless told others', async () => {
    const open = async (options = {}) => {
      const { world } = await openInput('commands-name-map-and-mode', arrive, options);
      return [world.size, world.rules.structures.decay?.after];
    };
    expect([await open(), await open({ name: 'pei', mode: 'Easy' })]).toEqual([
      [3, 1_000_000],
      [1, 3_000_000],
    ]);
  });

  test('warns of each config line with an equals sign', async () => {
    const { world, report } = await openInput('config-with-equals-signs', arrive);
    expect(world.rules.structures).toMatchObject({ decay: { after: DEFAULT }, armor: { low: 1 } });
    expect(messagesOf(report)).toEqual([
      expect.stringContaining('line 3: Decay_Time is ignored'),
      expect.stringContaining('line 4: Armor_Lowtier_Multiplier is ignored'),
    ]);
  });

  test('takes from the map what the server has not set', async () => {
    const { world, report } = await openInput('map-overrides-config', arrive);
    const expected = { decay: { after: 86_400 }, armor: { low: 0.75 } };
    expect([world.rules.structures, report.problems]).toMatchObject([expected, []]);
    expect(readModFiles(await arrive(inputFiles('map-overrides-config'))).rules?.structures).toMatchObject(expected);
  });
});

test.each([
  ['map RUSSIA', 'Russia'],
  ['Map PEI\nMap Russia\n// Map PEI', 'Russia'],
  ['Map Alpha Valley', 'Alpha Valley'],
  ['Name Russia', 'PEI'],
  ['Map Nowhere', 'PEI'],
  ['Map=Russia', 'PEI'],
])('with the commands %j, the live map is %s', (text, map) => {
  const { name, report } = openFiles([
    ...['Alpha Valley', 'PEI', 'Russia'].map(save),
    commands(`Password SECRET\n${text}`),
  ]);
  expect(name).toBe(`Level/${map}`);
  expect(report.problems).toHaveLength(/Nowhere|=/.test(text) ? 1 : 0);
  expect(JSON.stringify(report)).not.toContain('SECRET');
});

describe('the config that applies', () => {
  const hard = commands('MODE hard');
  const old = json({ Normal: section(1), Hard: section(2) });
  const modes = [txt(3, 'Config_NormalDifficulty.txt'), txt(4, 'Config_HardDifficulty.txt')];

  test.each<[string, NamedFile[], number]>([
    ['is Config.txt', [hard, old, ...modes, txt(5)], 5],
    ['even if that is empty', [hard, old, ...modes, textFile('Config.txt', '')], DEFAULT],
    ['or else that of the mode', [hard, old, ...modes], 4],
    ['but only beside a Config.json', [hard, ...modes], DEFAULT],
    ['or else the mode’s section', [hard, old, modes[0]], 2],
    ['and never a section at the top', [json(section(6))], DEFAULT],
    ['nor a copy', [txt(7, 'Config_old.txt')], DEFAULT],
    ['nor a mod’s or a plugin’s', [txt(8, 'Bundles/Mod/Config.txt'), txt(9, 'Rocket/Config.txt')], DEFAULT],
  ])('%s', (_, files, time) => expect(decayOf(...files)).toBe(time));
});

describe('a map’s overrides', () => {
  const overrides = (time: number): object => ({ 'Structures.Decay_Time': time });
  const general = { Mode_Config_Overrides: overrides(10) };
  const map = (content: object, folder = 'Maps/PEI'): NamedFile[] => [
    json(content, `${folder}/Config.json`),
    textFile(`${folder}/Level.dat`, '\0'),
  ];
  const byMode = { HardDifficulty_Config_Overrides: overrides(11), ...general };

  test.each<[string, NamedFile[], number]>([
    ['apply in the workshop', map(general, 'Workshop/Maps/7/PEI'), 10],
    ['apply in a download', map(general, 'Workshop/Steam/content/304930/7/pei'), 10],
    ['of the mode come last', [commands('Mode Hard'), ...map(byMode)], 11],
    ['of another mode do not apply', map(byMode), 10],
    ['of another map do not apply', map(general, 'Maps/Russia'), DEFAULT],
    ['need their exact case', map({ Mode_Config_Overrides: { 'structures.decay_time': 1 } }), DEFAULT],
    ['yield to any value in Config.txt', [txt(DEFAULT), ...map(general)], DEFAULT],
    ['replace an unreadable one', [txt('5s'), ...map(general)], 10],
    ['replace a default in Config.json', [json({ Normal: section(DEFAULT) }), ...map(general)], 10],
    ['yield to a changed one', [json({ Normal: section(12) }), ...map(general)], 12],
  ])('%s', (_, files, time) => expect(decayOf(...files)).toBe(time));

  test('apply under a config that the user chose', () => {
    const { world } = openFiles([save('PEI'), txt(1), ...map(general)], { config: txt('', 'other.cfg') });
    expect(world.rules.structures.decay?.after).toBe(10);
  });
});

test.each<[string, number, number[]]>([
  ['Structures\n{\nDecay_Time 1,000\n}', 1000, []],
  ['Structures\n{\nDecay_Time 0,5\n}', 5, [3]],
  ['Structures\n{\nDecay_Time 900.00\n}', 900, []],
  ['Structures\n{\nDecay_Time 900.5\n}', DEFAULT, [3]],
  ['Structures\n{\nDecay_Time 4294967296\n}', DEFAULT, [3]],
  ['Structures\n{\nDecay_Time 5 // SECRET\n}', DEFAULT, [3]],
  ['Structures\n{\nDecay_Time = 5\nLogin_Token=SECRET\n}', DEFAULT, [3]],
  ['Structures\n{\nDecay_Time 6\nDecay_Time: 5\n}', 6, [4]],
  ['Structures\n{\nDecay_Time 5\nDecay_Time 6\n}', 6, [3]],
  ['Structures\n{\nDecay_Time 5\n}\nStructures\n{\n}', DEFAULT, [1]],
  ['/ Structures\n}\nStructures\n{\n]\nDecay_Time 5', 5, []],
  ['Browser\n{\nLogin_Token SECRET\nStructures\n{\nDecay_Time 5\n}', DEFAULT, [4]],
  ['Links\n[\nStructures\n{\nDecay_Time 5\n}', DEFAULT, [3]],
  ['Structures {\nDecay_Time 5\n}', DEFAULT, [1, 2]],
  ['Structures\n\n{\nDecay_Time 5\n}', DEFAULT, [1, 4]],
  ['Vehicles\n{\nDecay_Time=5\n}', DEFAULT, []],
])('the config %j gives %i, with warnings on the lines %j', (text, time, lines) => {
  const { world, report } = openFiles([save('PEI'), textFile('Config.txt', text)]);
  expect([world.rules.structures.decay?.after, report.problems.map(({ line }) => line)]).toEqual([time, lines]);
  expect(JSON.stringify(report)).not.toContain('SECRET');
});
