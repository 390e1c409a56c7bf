import { type Found, type Match, searchWorld } from 'basewright';
import { type Command, Option } from 'commander';
import { misuse } from '../../failure.js';
import { type Input, type InputOptions, openInput } from '../../input/open.js';
import { count, print, problemLines, progress, section } from '../../terminal.js';
import { topTable } from '../analysis.js';
import { INPUT_HELP, withInputOptions } from '../input-options.js';
import { wholeNumber } from '../numbers.js';
import { groupLabel } from '../parties.js';
import { itemName, quoted, stashText, THING_HEADINGS, thingCells } from '../things.js';

interface Options extends InputOptions {
  item?: string;
  text?: string;
  top: number;
}

export function addFind(program: Command): void {
  const command = program
    .command('find')
    .description('find where an item is stored, or which signs have some words: how many and whose, largest first')
    .argument('<input>', INPUT_HELP)
    .addOption(new Option('--item <id or name>', "an item's number, GUID or name, or words of names").conflicts('text'))
    .option('--text <words>', 'words that a sign or a note must all have')
    .option('--top <count>', 'how many places and owners to list', wholeNumber, 20);
  withInputOptions(command).action(run);
}

async function run(path: string, options: Options): Promise<void> {
  const { item, text } = options;
  if (item === undefined && text === undefined) throw misuse('Say what to find: --item or --text');
  const input = await openInput(path, options);
  progress('Searching');
  const found = searchWorld(input.world, { item, text, vehicles: input.vehicles });
  print(options, { ...found, groups: input.groups }, () => [
    headline(found, options),
    ...(found.placed.length > 0
      ? [`Placed in the world, and not counted: ${count(found.placed.length, 'piece')}`]
      : []),
    ...foundLines(input, found, options.top),
    ...section('Take care', problemLines(found.problems)),
  ]);
}

function headline({ total, items, matches }: Found, { item, text }: Options): string {
  if (text !== undefined) return `Found ${quoted(text)} on ${count(matches.length, 'sign')}`;
  if (total === 0) return `Nothing holds the item ${item}`;
  const what = items.length === 1 ? stashText(items) : count(total, 'item');
  return `Found ${what} in ${count(matches.length, 'place')}`;
}

function foundLines(input: Input, { items, holders, matches }: Found, top: number): string[] {
  const isMixed = items.length > 1;
  const matchRow = (match: Match) => [
    match.count,
    match.base ?? '',
    ...thingCells(match.thing),
    groupLabel(input, match.thing.group),
    match.text === null ? stashText(isMixed ? match.items : []) : quoted(match.text),
  ];
  return [
    ...section(
      'By item',
      isMixed ? topTable(['Count', 'Id', 'Name'], items, (it) => [it.count, `${it.id}`, itemName(it)], top) : [],
    ),
    ...section(
      'By owner',
      topTable(['Count', 'Places', 'Owner'], holders, (it) => [it.count, it.places, it.owner ?? 'nobody'], top),
    ),
    ...section('By place', topTable(['Count', 'Base', ...THING_HEADINGS, 'Group'], matches, matchRow, top)),
  ];
}
