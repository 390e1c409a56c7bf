import {
  type Area,
  type Cleaned,
  cleanUp,
  findBases,
  forecastDecay,
  type PieceId,
  type PruneFilter,
  readKeepList,
  surveyBases,
  type World,
} from 'basewright';
import type { Command } from 'commander';
import { misuse } from '../../failure.js';
import { readFile } from '../../input/discover.js';
import { type Input, type InputOptions, openInput } from '../../input/open.js';
import { count, formatNumber, print, problemLines, progress, section, table } from '../../terminal.js';
import { place } from '../analysis.js';
import { downtimeLines } from '../decay.js';
import { collect, INPUT_HELP, withInputOptions } from '../input-options.js';
import { tallyOwners } from '../inside.js';
import { AREA_HELP, parseArea, positiveNumber, wholeNumber } from '../numbers.js';
import { type ChangeOptions, destinationOf, outcomeLines, save, withChangeOptions } from '../output.js';
import { absentees, groupId } from '../parties.js';

const ROWS_SHOWN = 10;
const DAY = 86_400;

interface Options extends InputOptions, ChangeOptions {
  owner?: string[];
  group?: string[];
  item?: string[];
  area?: Area;
  inactive?: number;
  floating?: boolean;
  duplicates?: boolean;
  unknown?: boolean;
  bases?: boolean;
  smallerThan?: number;
  keep?: string[];
  keepFile?: string[];
}

export function addPrune(program: Command): void {
  const command = program
    .command('prune')
    .summary('remove pieces or whole bases by owner, group, item, area, age and more')
    .description('Remove the pieces that match all the filters given. It only reports, unless given --write or --out.')
    .argument('<input>', INPUT_HELP)
    .option('--owner <id>', 'pieces of this owner; can be repeated', collect)
    .option('--group <id or name>', 'pieces of this group; can be repeated', collect)
    .option('--item <key>', 'pieces of this item, by key, GUID or number; can be repeated', collect)
    .option('--area <numbers>', `pieces in ${AREA_HELP}`, parseArea)
    .option('--inactive <days>', 'pieces last active more than this long before the world was saved', positiveNumber)
    .option('--floating', 'structures with no link to a floor')
    .option('--duplicates', 'all but one of the same item at the same spot')
    .option('--unknown', 'pieces whose item is not known')
    .option('--bases', 'remove only whole bases, of which every piece matches')
    .option('--smaller-than <pieces>', 'whole bases with fewer pieces than this', wholeNumber)
    .option('--keep <owner or group>', 'spare every base in which they own a piece; can be repeated', collect)
    .option('--keep-file <file>', 'a list of such owners and groups; can be repeated', collect);
  withInputOptions(withChangeOptions(command)).action(run);
}

function filterOf(options: Options): PruneFilter {
  const { owner, group, item, area, inactive, floating, duplicates, unknown } = options;
  const all = {
    owners: owner,
    groups: group,
    items: item,
    area,
    inactiveDays: inactive,
    floating,
    duplicates,
    unknown,
  };
  const given = Object.entries(all).filter(([, value]) => value !== undefined);
  if (given.length === 0 && options.smallerThan === undefined) {
    const flags = '--owner, --group, --item, --area, --inactive, --floating, --duplicates, --unknown or --smaller-than';
    throw misuse(`Say what to remove: ${flags}`);
  }
  return Object.fromEntries(given);
}

/** Changes the world in memory. */
function clean({ world, groups }: Input, filter: PruneFilter, options: Options): Cleaned {
  const typed = (options.keep ?? []).map((name) => name.trim());
  const listed = (options.keepFile ?? []).flatMap((path) => readKeepList(readFile(path)));
  const { bases, smallerThan } = options;
  const cleaned = cleanUp(world, { filter, bases, smallerThan, keep: [...typed, ...listed], groups });
  // A list may well have players who never built, but a slip of the finger would cost somebody a base.
  const slips = typed.filter((name) => cleaned.absent.includes(name));
  if (slips.length > 0) {
    throw misuse(
      `Nothing was removed: --keep ${slips.join(', ')} has no piece in this world. Check it, or leave it out`,
    );
  }
  return cleaned;
}

async function run(path: string, options: Options): Promise<void> {
  const filter = filterOf(options);
  const input = await openInput(path, options);
  const destination = destinationOf(input, options);
  if (filter.groups) filter.groups = filter.groups.map((name) => groupId(input, name));
  progress('Selecting');
  const before = input.world.fork();
  const unmatched = absentees(input, filter);
  const cleaned = clean(input, filter, options);
  const { ids, onVehicles, bases, kept, unhosted } = cleaned;
  // A mod that was left out, or a save that is missing, changes what matches.
  const problems = [...unmatched, ...cleaned.problems, ...input.report.problems];
  const decay = forecastDecay(before);
  const total = before.size;
  const [byItem, byOwner] = tally(before, ids);

  const saved = destination && (await save(input, destination, {}));
  const result = { total, matched: ids.length, ...cleaned, byItem, byOwner, problems, decay, ...saved };
  print(options, { dryRun: !saved, ...result }, () => {
    const stranded = unhosted.slice(0, ROWS_SHOWN).map((id) => describe(before, id));
    const aboard = tallyOwners(onVehicles).map(({ owner, count }) => ({ name: owner ?? 'nobody', count }));
    const [gone, spared] = baseTables(before, [bases, kept]);
    return [
      `${saved ? 'Removed' : 'Would remove'} ${formatNumber(ids.length)} of ${count(total, 'piece')}` +
        (onVehicles.length > 0 ? `, and ${count(onVehicles.length, 'barricade')} on vehicles` : ''),
      ...section(`Gone whole: ${count(bases.length, 'base')}`, gone),
      ...section(`Spared, as asked: ${count(kept.length, 'base')}`, spared),
      ...section('By item', topRows(byItem)),
      ...section('By owner', topRows(byOwner)),
      ...section('On vehicles, by owner', topRows(aboard)),
      ...section(
        `Left without a host: ${count(unhosted.length, 'barricade')}`,
        withRest(table(stranded), unhosted.length),
      ),
      ...section(
        "Ages are measured from the save's date",
        filter.inactiveDays === undefined ? [] : downtimeLines(decay),
      ),
      ...section('Take care', problemLines(problems)),
      ...outcomeLines(saved),
    ];
  });
}

/** A table for each list of bases' numbers. */
function baseTables(world: World, lists: number[][]): string[][] {
  if (lists.flat().length === 0) return lists.map(() => []);
  const [bases, surveys] = [findBases(world), surveyBases(world)];
  const row = (number: number): (string | number)[] => {
    const { pieces, owners, center, activeAt } = bases[number - 1];
    const idleDays = Math.floor(Math.max(0, world.time - activeAt) / DAY);
    return [
      number,
      pieces.length,
      owners[0].owner?.id ?? 'nobody',
      place(center),
      idleDays,
      surveys[number - 1].storedItems,
    ];
  };
  const headings = ['Base', 'Pieces', 'Owner', 'At', 'Idle days', 'Items'];
  return lists.map((numbers) =>
    numbers.length > 0 ? withRest(table([headings, ...numbers.slice(0, ROWS_SHOWN).map(row)]), numbers.length + 1) : [],
  );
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
