import { type Contents, contentsToCsv, type Inside, lookInside } from 'basewright';
import { type Command, Option } from 'commander';
import { type Input, type InputOptions, openInput } from '../../input/open.js';
import { count, formatNumber, print, problemLines, section } from '../../terminal.js';
import { baseNumbered, printCsv, topTable } from '../analysis.js';
import { INPUT_HELP, withInputOptions } from '../input-options.js';
import { wholeNumber } from '../numbers.js';
import { absentees, groupId, groupLabel } from '../parties.js';
import { contentsText, THING_HEADINGS, thingCells } from '../things.js';

/** In the order in which they are listed. */
const HEADINGS: Record<Contents['type'] | 'plain', string> = {
  storage: 'Storages and trunks',
  mannequin: 'Mannequins',
  sign: 'Signs and notes',
  bed: 'Beds',
  door: 'Doors',
  generator: 'Generators',
  tank: 'Tanks and pumps',
  barrel: 'Rain barrels',
  library: 'Libraries',
  farm: 'Crops',
  switch: 'Lights and other switches',
  stereo: 'Stereos',
  plain: 'Other barricades on vehicles',
  unknown: "Not known without the mods' files",
  unparsed: 'Not parsed, and kept as they are',
};

interface Options extends InputOptions {
  owner?: string;
  group?: string;
  base?: number;
  vehicles?: boolean;
  type?: keyof typeof HEADINGS;
  top: number;
  csv?: boolean;
}

export function addContents(program: Command): void {
  const command = program
    .command('contents')
    .description('list what is in storages, on signs and on vehicles, and the state of beds, doors and generators')
    .argument('<input>', INPUT_HELP)
    .option('--owner <id>', "only this owner's things")
    .option('--group <id or name>', "only this group's things")
    .option('--base <number>', 'only this base, as "basewright bases" numbers them', wholeNumber)
    .addOption(new Option('--vehicles', 'only what is on vehicles, and their trunks').conflicts('base'))
    .addOption(new Option('--type <type>', 'only one kind of contents').choices(Object.keys(HEADINGS)))
    .option('--top <count>', 'how many things of each kind to list', wholeNumber, 10)
    .addOption(new Option('--csv', 'print all of it as CSV, with a row for each stored item').conflicts('json'));
  withInputOptions(command).action(run);
}

const typeOf = ({ contents }: Inside): string => contents?.type ?? 'plain';

/** The fullest come first, and what is empty, shut or off last. */
function weightOf({ contents }: Inside): number {
  const weigh = (value: unknown): number =>
    typeof value === 'string' || Array.isArray(value) ? value.length : Number(value);
  return Object.values({ ...contents, type: 0 }).reduce((sum: number, value) => sum + weigh(value), 0);
}

async function run(path: string, options: Options): Promise<void> {
  const input = await openInput(path, options);
  const { world, vehicles, groups } = input;
  const owner = options.owner?.trim();
  const group = options.group === undefined ? undefined : groupId(input, options.group);
  const ids = options.base === undefined ? undefined : baseNumbered(world, options.base).pieces;
  const things = lookInside(world, { ids, onVehicles: options.vehicles, vehicles })
    .filter(({ thing }) => owner === undefined || thing.owner === owner)
    .filter(({ thing }) => group === undefined || thing.group === group)
    .filter((inside) => options.type === undefined || typeOf(inside) === options.type);
  const problems = absentees(input, { owners: owner ? [owner] : [], groups: group ? [group] : [] });

  if (options.csv) return printCsv(contentsToCsv(things, groups), problems);
  print(options, { things, groups, problems }, () => [
    count(things.length, 'thing'),
    ...Object.entries(HEADINGS).flatMap(([type, heading]) => {
      const own = things.filter((inside) => typeOf(inside) === type);
      return section(`${heading}: ${formatNumber(own.length)}`, listLines(input, own, options.top));
    }),
    ...section('Take care', problemLines(problems)),
  ]);
}

function listLines(input: Input, things: Inside[], top: number): string[] {
  const fullest = [...things].sort((a, b) => weightOf(b) - weightOf(a));
  const row = ({ thing, contents }: Inside) => [
    ...thingCells(thing),
    groupLabel(input, thing.group),
    contentsText(contents),
  ];
  return topTable([...THING_HEADINGS, 'Group'], fullest, row, top);
}
