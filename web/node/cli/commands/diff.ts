import { type BaseChanges, type ChangeCounts, type Diff, type Difference, diffWorlds } from 'basewright';
import type { Command } from 'commander';
import { lackingFiles, openPair, type PairOptions } from '../../input/pair.js';
import { count, formatNumber, print, problemLines, progress, section } from '../../terminal.js';
import { place, topTable } from '../analysis.js';
import { EARLIER_HELP, INPUT_HELP, withPairOptions } from '../input-options.js';
import { wholeNumber } from '../numbers.js';
import { stashText, THING_HEADINGS, thingCells } from '../things.js';

interface Options extends PairOptions {
  top: number;
}

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .description('show what was built, destroyed, damaged and looted between two saves, by base and owner')
    .argument('<old>', EARLIER_HELP)
    .argument('<new>', INPUT_HELP)
    .option('--top <count>', 'how many bases, owners and losses to list', wholeNumber, 10);
  withPairOptions(command, '<old>').action(run);
}

async function run(oldPath: string, newPath: string, options: Options): Promise<void> {
  const [older, newer] = await openPair(oldPath, newPath, options);
  progress('Comparing');
  const diff = diffWorlds(older.world, newer.world);
  const problems = [...lackingFiles([older, newer]), ...diff.problems];
  print(options, { old: older.name, new: newer.name, ...diff, problems }, () => [
    `From ${older.name} to ${newer.name}: ${diff.changes.length > 0 ? totalText(diff.total) : 'no change'}`,
    ...changeLines(diff, options.top),
    ...section('Take care', problemLines(problems)),
  ]);
}

function totalText({ built, destroyed, damaged, looted, itemsLost }: ChangeCounts): string {
  const kinds = Object.entries({ built, destroyed, damaged, looted }).map(
    ([kind, total]) => `${formatNumber(total)} ${kind}`,
  );
  return `${kinds.join(', ')}, ${count(itemsLost, 'item')} lost`;
}

const COUNT_HEADINGS = ['Built', 'Destroyed', 'Damaged', 'Looted', 'Items lost'];
const countCells = (it: ChangeCounts): number[] => [it.built, it.destroyed, it.damaged, it.looted, it.itemsLost];
const itemsLost = ({ lost }: Difference): number => lost.reduce((sum, stash) => sum + stash.count, 0);

function changeLines({ bases, owners, changes }: Diff, top: number): string[] {
  const baseRow = (base: BaseChanges) => [
    base.old ?? 'new',
    base.new ?? 'gone',
    base.owner ?? 'nobody',
    place(base.center),
    ...countCells(base.counts),
  ];
  const lossRow = ({ kind, base, thing, lost }: Difference) => [
    (base === null ? null : bases[base].old) ?? '',
    ...thingCells(thing),
    kind,
    stashText(lost),
  ];
  const losses = changes.filter(({ lost }) => lost.length > 0).sort((a, b) => itemsLost(b) - itemsLost(a));
  return [
    ...section('By base', topTable(['Old base', 'New base', 'Owner', 'At', ...COUNT_HEADINGS], bases, baseRow, top)),
    ...section(
      'By owner',
      topTable(['Owner', ...COUNT_HEADINGS], owners, (it) => [it.owner ?? 'nobody', ...countCells(it.counts)], top),
    ),
    ...section('Items lost', topTable(['Old base', ...THING_HEADINGS], losses, lossRow, top)),
  ];
}
