import { type Base, type BaseSurvey, basesToCsv, findBases, surveyBases } from 'basewright';
import { type Command, Option } from 'commander';
import { count, print, problemLines, section, table } from '../../terminal.js';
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
import { absentees } from '../parties.js';

const DAY = 86_400;

type Surveyed = Base & BaseSurvey;

const supplies = ({ cost }: Base): number => cost.supplies.reduce((sum, line) => sum + line.count, 0);

/** The highest comes first. */
const ORDERS = {
  size: (base: Base) => base.pieces.length,
  idle: (base: Base) => -base.activeAt,
  floating: (base: Base) => base.floating,
  cost: supplies,
  items: (base: Surveyed) => base.storedItems,
  bridges: (base: Surveyed) => base.skyBridges[0]?.length ?? 0,
};

interface Options extends AnalysisOptions {
  sort: keyof typeof ORDERS;
  top: number;
  owner?: string;
  inactive?: number;
  csv?: boolean;
}

export function addBases(program: Command): void {
  analysisCommand(
    program,
    'bases',
    'list the bases with their owners, size, place, age, support, stored items and cost',
  )
    .addOption(new Option('--sort <column>', 'what comes first').choices(Object.keys(ORDERS)).default('size'))
    .option('--top <count>', 'how many bases to list', wholeNumber, 20)
    .option('--owner <id>', 'only bases in which this owner has a piece')
    .option('--inactive <days>', 'only bases that have been idle for this long', positiveNumber)
    .option('--map <folder>', "the map's folder, to tell which bases are underground")
    .addOption(new Option('--csv', 'print all of them as CSV').conflicts('json'))
    .action(run);
}

async function run(path: string, options: Options): Promise<void> {
  const subject = await openSubject(path, options);
  const { world, guessed } = subject;
  const idleDays = (base: Base): number => Math.max(0, world.time - base.activeAt) / DAY;
  const isOwned = (base: Base): boolean => base.owners.some(({ owner }) => owner?.id === options.owner);
  const surveys = surveyBases(world);
  const all = findBases(world).map((base, index): Surveyed => ({ ...surveys[index], ...base }));
  const bases = all
    .filter((base) => (options.owner === undefined || isOwned(base)) && idleDays(base) >= (options.inactive ?? 0))
    .sort((a, b) => ORDERS[options.sort](b) - ORDERS[options.sort](a));

  const problems = absentees(subject, { owners: options.owner === undefined ? [] : [options.owner] });
  if (options.csv) return printCsv(basesToCsv(bases, world.time, bases), problems);
  const row = (base: Surveyed) => [
    base.number,
    base.pieces.length,
    (base.owners[0].owner?.id ?? 'nobody') + (base.owners.length > 1 ? ` +${base.owners.length - 1}` : ''),
    place(base.center),
    base.size.map((metres) => Math.round(metres)).join('×'),
    Math.floor(idleDays(base)),
    base.storedItems,
    Math.round(base.floating * 100),
    supplies(base),
    base.cost.withoutRecipe.reduce((sum, line) => sum + line.count, 0),
    remarks(base),
  ];
  const headings = [
    'Base',
    'Pieces',
    'Owner',
    'At',
    'Metres',
    'Idle days',
    'Items',
    'Floating %',
    'Supplies',
    'No recipe',
  ];
  print(options, { time: world.time, guessed, bases, problems }, () => [
    `${bases.length < all.length ? `${bases.length} of ` : ''}${count(all.length, 'base')}`,
    ...(bases.length > 0 ? ['', ...table([headings, ...bases.slice(0, options.top).map(row)])] : []),
    ...andMore(bases.length, options.top),
    ...section('Take care', problemLines(problems)),
    ...guessNote(subject),
  ]);
}

function remarks({ underground, skyBridges }: BaseSurvey): string {
  const metres = Math.round(skyBridges.reduce((sum, { length }) => sum + length, 0));
  const bridges = skyBridges.length > 0 && `${count(skyBridges.length, 'sky bridge')} of ${metres} m`;
  return [underground && 'underground', bridges].filter(Boolean).join(', ');
}
