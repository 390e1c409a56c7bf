import {
  findBases,
  init,
  type NamedFile,
  planRaid,
  readGameSave,
  readMap,
  readModFiles,
  surveyBases,
  World,
} from 'basewright';
import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { hasData } from '../support/data.js';
import { realFiles, realSave, spawn, textFile } from './support.js';

await init();

const level = (size: number, folder = 'Isle'): NamedFile => ({
  path: `${folder}/Level.dat`,
  bytes: new Uint8Array(10).fill(size, 9),
});

function tile(x: number, z: number, height: (column: number, row: number) => number): NamedFile {
  const bytes = Buffer.alloc(2 * 257 * 257);
  for (let at = 0; at < 257 * 257; at++) {
    bytes.writeUInt16BE(Math.round(((height(at % 257, Math.floor(at / 257)) + 1024) / 2048) * 65535), 2 * at);
  }
  return { path: `Isle\\Landscape\\Heightmaps\\Tile_${x}_${z}_Source.heightmap`, bytes };
}

function picture(name: string, side: number, value: (column: number, row: number) => number): NamedFile {
  const floats = Float32Array.from({ length: side * side }, (_, at) => value(at % side, Math.floor(at / side)));
  return {
    path: `Isle/Terrain/${name}`,
    bytes: encode({ width: side, height: side, data: new Uint8Array(floats.buffer) }),
  };
}

async function heightsAt(files: NamedFile[], points: number[][]): Promise<number[]> {
  const world = new World({ terrain: (await readMap(files)).terrain });
  return points.map(([x, z]) =>
    Math.round(world.raycast({ origin: [x, 1100, z], direction: [0, -1, 0] }, 9000)?.point[1] ?? Number.NaN),
  );
}

describe('a map', () => {
  test('joins its tiles, and has no ground where one is missing', async () => {
    const files = [level(2), tile(-1, 0, (column, row) => column + 2 * row), tile(0, -1, () => 7)];
    expect(
      await heightsAt(files, [
        [-1024 + 40, 80],
        [500, -500],
        [500, 500],
      ]),
    ).toEqual([50, 7, -1024]);
  });

  test('of the old kind is transposed, and the higher of its two pictures counts', async () => {
    const inner = picture('Heightmap.png', 65, (column, row) => (column + 2 * row) / 256);
    const files = [level(0), inner, { path: 'Isle/Terrain/Heights.dat', bytes: Uint8Array.of(1, 1) }];
    const points = [
      [256 - 80, -256 + 24],
      [256, -256],
      [400, 0],
    ];
    expect((await heightsAt(files, points)).slice(0, 1)).toEqual([23]);
    expect(await heightsAt([...files, picture('Heightmap2.png', 33, () => 10 / 256)], points)).toEqual([23, 10, 10]);
    const modern = [tile(0, -1, () => 7), textFile('Isle/Config.json', '{"Use_Legacy_Ground": false}')];
    expect((await heightsAt([...files, ...modern], points))[0]).toBe(7);
  });

  test('has a picture of all but its border, or of its cartography volume', async () => {
    expect((await readMap([level(2)])).frame).toEqual({ corner: [-960, 960], across: [1920, 0], down: [0, -1920] });
    const vector = (name: string, x: number, z: number) => `"${name}"\n{\n"X" "${x}"\n"Y" "1"\n"Z" "${z}"\n}\n`;
    const item = `"Item"\n{\n${vector('Position', 100, 0)}${vector('Scale', 400, 200)}}`;
    const hierarchy = textFile('Isle/Level.hierarchy', `"Items"\n[\n{\n"Type" "Game.CartographyVolume"\n${item}\n}\n]`);
    expect((await readMap([level(2), hierarchy])).frame).toEqual({
      corner: [-100, 100],
      across: [400, 0],
      down: [0, -200],
    });
  });

  test('is chosen by name, and what is wrong is named', async () => {
    const two = [level(1), level(3, 'Maps/Peak')];
    expect(await readMap(two, { name: 'PEAK' })).toMatchObject({
      name: 'Peak',
      size: 4096,
      terrain: null,
      image: null,
    });
    await expect(readMap(two)).rejects.toThrow('isle, peak');
    await expect(readMap([])).rejects.toThrow('Level.dat');
    await expect(readMap([level(2), { ...tile(0, 0, () => 0), bytes: new Uint8Array(9) }])).rejects.toThrow('Tile_0_0');
    await expect(readMap([level(2), picture('Heightmap.png', 9, () => 0)])).rejects.toThrow('257 by 257');
    await expect(readMap([level(2), textFile('Isle/Terrain/Heightmap.png', 'no')])).rejects.toThrow('not a PNG');
  });

  test.skipIf(!hasData)('that is real lies under its bases, but for those in a cave', async () => {
    const { terrain, image, problems } = await readMap(realFiles('server'));
    const { world } = readGameSave(realSave('current'), { terrain });
    const underground = surveyBases(world).filter((base) => base.underground);
    expect([image?.path, problems, underground.map(({ number }) => number)]).toEqual(['map/Chart.png', [], [2, 13]]);
    const [target] = findBases(world)[1].pieces;
    expect(planRaid(world, target, { destroy: true, effort: 0 })).not.toBeNull();
  });
});

describe("a server's own weapons", () => {
  const item = (name: string, id: number, lines: string) =>
    textFile(`Mod/${name}/${name}.dat`, `ID ${id}\n${lines.replaceAll('; ', '\n')}`);
  const files = [
    item('Satchel', 50001, 'Type Charge; Build Charge; Range 4; Range2 6; Structure_Damage 5000; Barricade_Damage 400'),
    item('Bomb', 50002, 'Type Throwable; Explosive; Range 9; Structure_Damage 70'),
    item('Smoke', 50003, 'Type Throwable; Range 9; Structure_Damage 70'),
    item('Breacher', 50004, 'Type Gun; Invulnerable; Magazine 50005; Structure_Damage 10; Barricade_Damage 20'),
    item('Shells', 50005, 'Type Magazine; Pellets 6; Ballistic_Damage_Multiplier 0.5'),
    item('Pistol', 50006, 'Type Gun; Structure_Damage 10'),
    item('Tube', 50007, 'Type Gun; Action Rocket; Range 10; Magazine 50008; Structure_Damage 100'),
    item('Warhead', 50008, 'Type Magazine; Projectile_Damage_Multiplier 2; Projectile_Blast_Radius_Multiplier 0.5'),
  ];

  test('are read from its item files', () => {
    const own = readModFiles(files).catalog.weapons().slice(10);
    expect(own.map((it) => [it.key, it.structureDamage, it.barricadeDamage, it.radius])).toEqual([
      ['satchel', 5000, 400, 6],
      ['bomb', 70, 0, 9],
      ['breacher', 30, 60, undefined],
      ['tube', 200, 0, 5],
    ]);
  });

  test('are used in a raid, also among hundreds', () => {
    const pistols = Array.from({ length: 300 }, (_, at) =>
      item(`Gun${at}`, 40000 + at, `Type Gun; Invulnerable; Structure_Damage ${at}`),
    );
    const world = new World({ catalog: readModFiles([...files, ...pistols]).catalog });
    const floor = spawn(world, { item: 'floor_metal', position: [0, 0, 0], yaw: 0 });
    world.setRules({ structures: { armor: { high: 0.3 } } });
    expect(planRaid(world, floor)?.steps).toMatchObject([{ weapon: 'satchel', count: 1 }]);
  });
});
