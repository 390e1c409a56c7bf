import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { type Area, drawMap, type LegendEntry } from 'basewright';
import { type Command, Option } from 'commander';
import { misuse } from '../../failure.js';
import { findMapFolder, readMapIn } from '../../input/map.js';
import { count, print, problemLines, progress, section, table } from '../../terminal.js';
import { type AnalysisOptions, analysisCommand, openSubject } from '../analysis.js';
import { AREA_HELP, parseArea, wholeNumber } from '../numbers.js';

interface Options extends AnalysisOptions {
  colorBy: 'owner' | 'idle';
  size?: number;
  area?: Area;
}

export function addMap(program: Command): void {
  analysisCommand(program, 'map', "draw the bases on the map's image, or on a plain grid")
    .argument('<output>', 'a .png file')
    .option('--map <folder>', "the map's folder (default: the one in the server's Maps or Workshop)")
    .addOption(new Option('--color-by <what>', 'main owner, or idle time').choices(['owner', 'idle']).default('owner'))
    .option('--size <pixels>', "the picture's side, from 256 to 8192 (default: 1600)", wholeNumber)
    .option('--area <numbers>', `show only the square around ${AREA_HELP}`, parseArea)
    .action(run);
}

async function run(path: string, output: string, options: Options): Promise<void> {
  if (!/\.png$/i.test(output)) throw misuse(`Cannot write ${output}. Name a .png file`);
  // A picture needs no terrain.
  const input = await openSubject(path, { ...options, map: undefined });
  const folder = options.map ?? findMapFolder(input);
  const map = folder === undefined ? undefined : await readMapIn(folder, input);
  const image = map?.image?.path ?? null;
  if (image && resolve(image) === resolve(output)) throw misuse(`${output} is the map's own image. Name another file`);

  progress('Drawing');
  const { colorBy, size, area } = options;
  const { png, ...picture } = await drawMap(input.world, { map, colorBy, size, area });
  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(output, png);

  const { legend, numbered, outside, min, max } = picture;
  const problems = map?.problems ?? [];
  const shown = legend.reduce((sum, { bases }) => sum + bases.length, 0);
  const ground = image ? relative('.', image) : `a plain grid${map ? '' : ". Give the map's folder with --map"}`;
  const span = (axis: number): string => `from ${Math.round(min[axis])} to ${Math.round(max[axis])}`;
  const headings = ['Colour', colorBy === 'owner' ? 'Main owner' : 'Idle for', 'Bases', 'Pieces', 'Numbered'];
  const row = ({ colorName, label, bases, pieces }: LegendEntry) => [
    colorName,
    label,
    bases.length,
    pieces,
    bases.filter((number) => numbered.includes(number)).join(', '),
  ];
  print(options, { path: output, image, ...picture, problems }, () => [
    `${output}: ${count(shown, 'base')} on ${ground}`,
    `x runs ${span(0)} to the right, and z ${span(1)} upwards`,
    ...(outside.length > 0 ? [`Outside the picture: ${count(outside.length, 'base')}`] : []),
    ...section('Legend', legend.length > 0 ? table([headings, ...legend.map(row)]) : []),
    ...section('Take care', problemLines(problems)),
  ]);
}
