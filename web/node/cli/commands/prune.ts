import {
  type Area,
  forecastDecay,
  type PieceId,
  type PruneFilter,
  prune,
  selectForPruning,
  type World,
} from 'basewright';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { misuse } from '../../failure.js';
import { type InputOptions, openInput } from '../../input/open.js';
import { count, formatNumber, print, problemLines, progress, section, table } from '../../terminal.js';
import { downtimeLines } from '../decay.js';
import { collect, INPUT_HELP, withInputOptions } from '../input-options.js';
import { numberList, positiveNumber } from '../numbers.js';
import { destinationOf, save, savedLines } from '../output.js';

const ROWS_SHOWN = 10;

interface Options extends InputOptions {
  owner?: string[];
  group?: string[];
  item?: string[];
  area?: Area;
  inactive?: number;
  floating?: boolean;
  duplicates?: boolean;
  unknown?: boolean;
  write?: boolean;
  out?: string;
}

export function addPrune(program: Command): void {
  const command = program
    .command('prune')
    .summary('remove pieces by owner, group, item, area, age and more')
    .description('Remove the pieces that match all the filters given. It only reports, unless given --write or --out.')
    .argument('<input>', INPUT_HELP)
    .option('--owner <id>', 'pieces of this owner; can be repeated', collect)
    .option('--group <id>', 'pieces of this group; can be repeated', collect)
    .option('--item <key>', 'pieces of this item, by key, GUID or number; can be repeated', collect)
    .option('--area <numbers>', 'pieces in a circle, x,z,radius, or in a rectangle, x1,z1,x2,z2', parseArea)
    .option('--inactive <days>', 'pieces last active more than this long before the world was saved', positiveNumber)
    .option('--floating', 'structures with no link to a floor')
    .option('--duplicates', 'all but one of the same item at the same spot')
    .option('--unknown', 'pieces whose item is not known')
    .addOption(new Option('--write', 'change the input in place, keeping a backup').conflicts('out'))
    .option('--out <path>', 'write the result to this folder or file');
  withInputOptions(command).action(run);
}

function parseArea(text: string): Area {
  const [a = 0, b = 0, c = 0, d, ...more] = numberList(text) ?? [];
  if (d === undefined && c > 0) return { circle: { center: [a, b], radius: c } };
  if (d === undefined || more.length > 0) throw new InvalidArgumentError('It must be x,z,radius or x1,z1,x2,z2.');
  return { rectangle: { min: [Math.min(a, c), Math.min(b, d)], max: [Math.max(a, c), Math.max(b, d)] } };
}

function filterOf(options: Options): PruneFilter {
  const {
    owner: owners,
    group: groups,
    item: items,
    area,
    inactive: inactiveDays,
    floating,
    duplicates,
    unknown,
  } = options;
  const given = Object.entries({ owners, groups, items, area, inactiveDays, floating, duplicates, unknown });
  const filters = given.filter(([, value]) => value !== undefined);
  if (filters.length === 0) {
    throw misuse(
      'Say what to remove: --owner, --group, --item, --area, --inactive, --floating, --duplicates or --unknown',
    );
  }
  return Object.fromEntries(filters);
}

async function run(path: string, options: Options): Promise<void> {
  const filter = filterOf(options);
  const input = await openInput(path, options);
  const { world } = input;
  const destination = destinationOf(input, options);
  progress('Selecting');
  const { ids, spared, unhosted, ...selected } = selectForPruning(world, filter);
  // A mod that was left out, or a save that is missing, changes what matches.
  const problems = [...selected.problems, ...input.report.problems];
  const decay = forecastDecay(world);
  const total = world.size;
  const [byItem, byOwner] = tally(world, ids);
  const stranded = unhosted.slice(0, ROWS_SHOWN).map((id) => describe(world, id));

  if (destination) prune(world, ids);
  const saved = destination && (await save(input, destination, {}));
  const result = { total, matched: ids.length, ids, byItem, byOwner, spared, unhosted, problems, decay, ...saved };
  print(options, { dryRun: !saved, ...result }, () => [
    `${saved ? 'Removed' : 'Would remove'} ${formatNumber(ids.length)} of ${count(total, 'piece')}`,
    ...section('By item', topRows(byItem)),
    ...section('By owner', topRows(byOwner)),
    ...section(
      `Left without a host: ${count(unhosted.length, 'barricade')}`,
      withRest(table(stranded), unhosted.length),
    ),
    ...section("Ages are measured from the save's date", filter.inactiveDays === undefined ? [] : downtimeLines(decay)),
    ...section('Take care', problemLines(problems)),
    ...(saved
      ? savedLines(saved)
      : ['', 'Nothing was changed. Stop the server and add --write, or give --out <folder>.']),
  ]);
}

type Tally = { name: string; count: number }[];

function tally(world: World, ids: readonly PieceId[]): [byItem: Tally, byOwner: Tally] {
  const { models, model, owners, owner } = world.instances(Uint32Array.from(ids));
  const countBy = (names: string[], indexes: Uint32Array): Tally => {
    const counts = new Map<string, number>();
    for (const index of indexes) counts.set(names[index] ?? '', (counts.get(names[index] ?? '') ?? 0) + 1);
    return [...counts].map(([name, pieces]) => ({ name, count: pieces })).sort((a, b) => b.count - a.count);
  };
  return [
    countBy(
      models.map(({ item }) => item),
      model,
    ),
    countBy(
      owners.map((each) => each?.id ?? 'nobody'),
      owner,
    ),
  ];
}

function describe(world: World, id: PieceId): string[] {
  const piece = world.get(id);
  return piece
    ? [piece.item, `at ${piece.position.map(Math.round).join(', ')}`, `of ${piece.owner?.id ?? 'nobody'}`]
    : [];
}

function topRows(counts: Tally): string[] {
  return withRest(table(counts.slice(0, ROWS_SHOWN).map((entry) => [entry.count, entry.name])), counts.length);
}

function withRest(lines: string[], total: number): string[] {
  return total > lines.length ? [...lines, `  and ${formatNumber(total - lines.length)} more`] : lines;
}
