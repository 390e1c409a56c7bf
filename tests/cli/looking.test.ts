import { init } from 'basewright';
import { decode as decodePng } from 'fast-png';
import { beforeAll, describe, expect, test } from 'vitest';
import { ADA, BOB, CLAN } from '../formats/states.js';
import { island, LEVEL, mapFiles, SIGN } from './island.js';

beforeAll(() => init());

describe('contents', () => {
  test("lists what things hold, with groups' names, and players' text as text", () => {
    const { stdout } = island().run('contents server');
    expect(stdout).toMatch(new RegExp(`#\\d+ Locker +3, 2, 3 +${ADA} +${CLAN} "Night Owls" +2 × item 4, 1 × item 13`));
    expect(stdout).toMatch(new RegExp(`Locker +on vehicle 9 +${BOB} +1 × item 4`));
    expect(stdout).toContain('"=1+1 \\u001b[2J\\u009b keep out"');
  });

  test('is safe as CSV and as JSON, and takes filters', () => {
    const folder = island();
    const rows = folder.run(`contents server --csv --owner ${ADA}`).stdout.trimEnd().split('\r\n');
    expect(rows).toHaveLength(5);
    expect(rows[1]).toContain(`'${ADA},'${CLAN},Night Owls,storage,4,,1,90`);
    expect(rows[4]).toContain(",'=1+1 \\u001b[2J\\u009b keep out,");
    const { stdout } = folder.run('contents server --base 1 --type sign --json');
    expect([stdout.includes('\u009b'), JSON.parse(stdout).things]).toMatchObject([
      false,
      [{ contents: { text: SIGN } }],
    ]);
    expect(folder.run('contents server --group Larks').stdout).toMatch(/^0 things[\s\S]*group Larks has nothing/);
  });

  test('is counted by inspect', () => {
    expect(island().json('inspect server')).toMatchObject({
      contents: { storages: 2, texts: 1, unparsed: 0 },
      onVehicles: [{ owner: `${BOB}`, count: 1 }],
      groups: [{ name: 'Night Owls' }],
    });
  });
});

test('find says where, how many and whose', () => {
  const folder = island();
  expect(folder.run('find server --item 4').stdout).toMatch(
    new RegExp(`^Found 3 × item 4 in 2 places[^]*2 +1 +${ADA}\n +1 +1 +${BOB}[^]*Night Owls`),
  );
  expect(folder.json('find server --text KEEP')).toMatchObject({ matches: [{ base: 1, text: SIGN }] });
  expect(folder.run('find server --item unicorn')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"unicorn"'),
  });
});

test('bases has sizes, stored items and what is underground, after the columns that it always had', () => {
  const [headings, first] = island(mapFiles('hill', 50)).run('bases server --csv --map hill').stdout.split('\r\n');
  expect(headings).toMatch(/^first_piece,pieces,.*,raw_supplies,supplies,base,size_x,.*,underground$/);
  expect(first).toMatch(/,1,12,1\.3,0,1,3,0,0,yes$/);
});

test('raid uses a folder that has only weapons, also for a blob', () => {
  const folder = island({
    'mod/Big_Bang/Big_Bang.dat': 'Type Throwable\nID 50002\nExplosive\nRange 6\nStructure_Damage 9000',
  });
  expect(folder.json('inspect server --items mod')).toMatchObject({ modWeapons: 1, report: { problems: [] } });
  folder.run('convert server mod/island.bwld');
  expect(folder.run('raid mod --list-weapons').stdout).toMatch(/big_bang .* 9,000 +0 +6\n/);
  expect(folder.json('raid server --items mod --target 1 --weapon charge=2 --weapon big_bang')).toMatchObject({
    plan: { cost: 1, steps: [{ weapon: 'big_bang' }] },
  });
});

describe('map', () => {
  const colorAt = (png: Uint8Array, x: number, y: number): string => {
    const { data, width } = decodePng(png);
    return `#${Buffer.from(data.subarray(4 * (y * width + x)).slice(0, 3)).toString('hex')}`;
  };

  test("finds the save's own map, and draws each base where it is, in its legend's colour", () => {
    const folder = island({
      ...mapFiles('server/Workshop/Steam/content/304930/1/pei'),
      ...mapFiles('server/Maps/Yukon'),
    });
    const { legend, ...picture } = folder.json(`map ${LEVEL} out/bases.png --size 480`) as {
      legend: { color: string }[];
    };
    expect(picture).toMatchObject({ image: expect.stringContaining('pei'), min: [-240, -240], numbered: [1, 2] });
    expect(legend).toMatchObject([
      { label: `${ADA}`, bases: [1], pieces: 5 },
      { label: `${BOB}`, bases: [2] },
    ]);
    const at = (x: number, z: number): string => colorAt(folder.read('out/bases.png'), 240 + x, 240 - z);
    expect([at(9, 3), at(99, 63), at(-110, 110), at(-110, -110)]).toEqual([
      legend[0].color,
      legend[1].color,
      '#400000',
      '#000040',
    ]);
    // The top of each id's first digit, in the corner.
    expect([at(136, -220), at(136, -230)]).toEqual([legend[0].color, legend[1].color]);
  });

  test('draws an area on a plain grid by idle time, and names a wrong folder', () => {
    const folder = island({ 'empty/notes.txt': '' });
    expect(folder.run('map server a.png --size 256 --color-by idle --area 99,63,20').stdout).toMatch(
      /1 base on a plain grid[\s\S]*Outside the picture: 1 base[\s\S]*orange +30 to 90 days +1 +1 +2\n/,
    );
    expect(folder.run('map server b.png --map empty')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('empty: there is no map'),
    });
  });
});
