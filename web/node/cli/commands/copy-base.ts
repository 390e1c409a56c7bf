import { type Area, type Collision, copyBase, exportLosses, type Vec3 } from 'basewright';
import type { Command } from 'commander';
import { misuse } from '../../failure.js';
import { lackingFiles, openPair, type PairOptions } from '../../input/pair.js';
import { count, formatNumber, print, problemLines, progress, section, table } from '../../terminal.js';
import { pieceCells, topTable } from '../analysis.js';
import { EARLIER_HELP, INPUT_HELP, withPairOptions } from '../input-options.js';
import { AREA_HELP, anyNumber, parseArea, parseVector, wholeNumber } from '../numbers.js';
import {
  type ChangeOptions,
  destinationOf,
  lossAdvice,
  lossLines,
  type OutputOptions,
  outcomeLines,
  save,
  withChangeOptions,
} from '../output.js';

interface Options extends PairOptions, ChangeOptions, OutputOptions {
  base?: number;
  owner?: string;
  area?: Area;
  offset?: Vec3;
  turn?: number;
  overwrite?: boolean;
  top: number;
}

export function addCopyBase(program: Command): void {
  const command = program
    .command('copy-base')
    .summary('copy a base into another save, or restore it from a backup')
    .description('Copy pieces with their health, owners and contents. It only reports, unless given --write or --out.')
    .argument('<from>', EARLIER_HELP)
    .argument('<into>', INPUT_HELP)
    .option('--base <number>', 'this base, as "basewright bases" numbers those of <from>', wholeNumber)
    .option('--owner <id>', 'the pieces of this owner')
    .option('--area <numbers>', `the pieces in ${AREA_HELP}`, parseArea)
    .option('--offset <x,y,z>', 'move them by so many metres', parseVector)
    .option('--turn <degrees>', 'turn them about their middle, clockwise on the map', anyNumber)
    .option('--overwrite', 'give pieces that are there already their old health and contents')
    .option('--upgrade', 'write a game save in the latest version, not in that of <into>')
    .option('--lossy', 'leave out properties that <into> cannot hold')
    .option('--drop-pieces', 'leave out pieces that <into> cannot hold')
    .option('--top <count>', 'how many collisions to list', wholeNumber, 10);
  withPairOptions(withChangeOptions(command, '<into>'), '<from>').action(run);
}

async function run(fromPath: string, intoPath: string, options: Options): Promise<void> {
  const { base, owner, area, offset, turn = 0, overwrite } = options;
  if ([base, owner, area].every((it) => it === undefined)) throw misuse('Say what to copy: --base, --owner or --area');
  const [from, into] = await openPair(fromPath, intoPath, options);
  const destination = destinationOf(into, options);
  const { world } = into;
  progress('Copying');
  const copied = copyBase(from.world, world, {
    base,
    owner,
    area,
    offset,
    turn: ((turn % 360) * Math.PI) / 180,
    overwrite,
  });
  const { added, existing, overwritten, collisions } = copied;
  const problems = [...lackingFiles([from, into]), ...copied.problems];

  const saved = destination && (await save(into, destination, options));
  const losses = saved?.losses ?? exportLosses(world, into.format, { version: options.upgrade ? 'latest' : 'same' });
  const dropped = new Set(losses.flatMap(({ option, pieces }) => (option === 'dropPieces' ? pieces : [])));
  const fitting = added.filter((id) => !dropped.has(id)).length;
  const collisionRow = ({ id, with: other }: Collision) => [
    ...pieceCells(world, id),
    'meets',
    ...pieceCells(world, other),
  ];
  print(options, { dryRun: !saved, from: from.name, into: into.name, ...copied, problems, losses, ...saved }, () => [
    `${saved ? 'Copied' : 'Would copy'} from ${from.name} into ${into.name}`,
    '',
    ...table([
      [
        'New pieces',
        fitting,
        fitting < added.length ? `of ${formatNumber(added.length)}: the rest cannot be written` : '',
      ],
      ['Overwritten', overwritten.length, ''],
      [
        'Left as they are',
        existing.length,
        existing.length > 0 && !overwrite ? '--overwrite restores their health and contents' : '',
      ],
    ]),
    ...section(
      `${count(collisions.length, 'collision')}, copied all the same`,
      topTable(null, collisions, collisionRow, options.top),
    ),
    ...section(
      `What ${into.name} cannot hold, with the flag that leaves it out`,
      saved ? [] : [...lossLines(losses), ...lossAdvice(losses, into.format)],
    ),
    ...section('Take care', problemLines(problems)),
    ...outcomeLines(saved),
  ]);
}
