import { type Base, basesToCsv, findBases } from 'basewright';
import { type Command, Option } from 'commander';
import { count, print, table } from '../../terminal.js';
import {
  type AnalysisOptions,
  analysisCommand,
  andMore,
  guessNote,
  openSubject,
  place,
  printCsv,
} from '../analysis.js';
import { positiveNumber, wholeNumber } from '../numbers.js';

const DAY = 86_400;

const supplies = ({ cost }: Base): number => cost.supplies.reduce((sum, line) => sum + line.count, 0);

/** The highest comes first. */
const ORDERS = {
  size: (base: Base) => base.pieces.length,
  idle: (base: Base) => -base.activeAt,
  floating: (base: Base) => base.floating,
  cost: supplies,
};

interface Options extends AnalysisOptions {
  sort: keyof typeof ORDERS;
  top: number;
  owner?: string;
  inactive?: number;
  csv?: boolean;
}

export function addBases(program: Command): void {
  analysisCommand(program, 'bases', 'list the bases with their owners, size, place, age, support and cost')
    .addOption(new Option('--sort <column>', 'what comes first').choices(Object.keys(ORDERS)).default('size'))
    .option('--top <count>', 'how many bases to list', wholeNumber, 20)
    .option('--owner <id>', 'only bases in which this owner has a piece')
    .option('--inactive <days>', 'only bases that have been idle for this long', positiveNumber)
    .addOption(new Option('--csv', 'print all of them as CSV').conflicts('json'))
    .action(run);
}

async function run(path: string, options: Options): Promise<void> {
  const subject = await openSubject(path, options);
  const { world, guessed } = subject;
  const idleDays = (base: Base): number => Math.max(0, world.time - base.activeAt) / DAY;
  const isOwned = (base: Base): boolean => base.owners.some(({ owner }) => owner?.id === options.owner);
  const all = findBases(world).map((base, index) => ({ number: index + 1, ...base }));
  const bases = all
    .filter((base) => (options.owner === undefined || isOwned(base)) && idleDays(base) >= (options.inactive ?? 0))
    .sort((a, b) => ORDERS[options.sort](b) - ORDERS[options.sort](a));

  if (options.csv) return printCsv(basesToCsv(bases, world.time));
  const row = (base: (typeof bases)[number]) => [
    base.number,
    base.pieces.length,
    (base.owners[0].owner?.id ?? 'nobody') + (base.owners.length > 1 ? ` +${base.owners.length - 1}` : ''),
    place(base.center),
    Math.floor(idleDays(base)),
    Math.round(base.floating * 100),
    supplies(base),
    base.cost.withoutRecipe.reduce((sum, line) => sum + line.count, 0),
  ];
  const headings = ['Base', 'Pieces', 'Owner', 'At', 'Idle days', 'Floating %', 'Supplies', 'No recipe'];
  print(options, { time: world.time, guessed, bases }, () => [
    `${bases.length < all.length ? `${bases.length} of ` : ''}${count(all.length, 'base')}`,
    ...(bases.length > 0 ? ['', ...table([headings, ...bases.slice(0, options.top).map(row)])] : []),
    ...andMore(bases.length, options.top),
    ...guessNote(subject),
  ]);
}
