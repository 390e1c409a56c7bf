import { handOver } from 'basewright';
import type { Command } from 'commander';
import { misuse } from '../../failure.js';
import { type Input, type InputOptions, openInput } from '../../input/open.js';
import { count, print, problemLines, section, table } from '../../terminal.js';
import { INPUT_HELP, withInputOptions } from '../input-options.js';
import { type ChangeOptions, destinationOf, outcomeLines, save, withChangeOptions } from '../output.js';
import { absentees, groupId, groupLabel } from '../parties.js';

/** The game's id for no group. */
const NO_GROUP = '0';

interface Options extends InputOptions, ChangeOptions {
  from: string;
  to: string;
  group?: string;
}

export function addSetOwner(program: Command): void {
  const command = program
    .command('set-owner')
    .summary('give all that one player owns to another, with the locks')
    .description(
      'Give all that one player owns to another, also on vehicles. It only reports, unless given --write or --out.',
    )
    .argument('<input>', INPUT_HELP)
    .requiredOption('--from <id>', 'the old owner')
    .requiredOption('--to <id>', 'the new owner')
    .option('--group <id, name or none>', 'the new group (default: each piece keeps its own)');
  withInputOptions(withChangeOptions(command)).action(run);
}

function newGroup(input: Input, text: string): string {
  if (text.trim().toLowerCase() === 'none') return NO_GROUP;
  const id = groupId(input, text);
  if (input.format === 'gameSave' && !/^\d+$/.test(id)) {
    throw misuse(`No group is called "${id}" in a Groups.dat beside the save. Give its id, or none`);
  }
  return id;
}

async function run(path: string, options: Options): Promise<void> {
  const input = await openInput(path, options);
  const destination = destinationOf(input, options);
  const [from, to] = [options.from.trim(), options.to.trim()];
  const group = options.group === undefined ? undefined : newGroup(input, options.group);
  const strangers = absentees(input, { owners: [to], groups: group && group !== NO_GROUP ? [group] : [] });
  const handed = handOver(input.world, { from, to, group });
  const problems = [
    ...strangers.map(({ message }) => ({ message: `${message} yet: check the id` })),
    ...handed.problems,
  ];

  const saved = destination && (await save(input, destination, {}));
  const inGroup = group === NO_GROUP ? ', in no group' : group ? `, in the group ${groupLabel(input, group)}` : '';
  print(options, { dryRun: !saved, ...handed, problems, ...saved }, () => [
    `${saved ? 'Gave' : 'Would give'} ${count(handed.ids.length, 'piece')} of ${from} to ${to}${inGroup}`,
    '',
    ...table([
      ['Barricades on vehicles', handed.onVehicles],
      ['Locks changed', handed.locks],
      ['Beds freed', handed.beds],
    ]),
    ...section('Take care', problemLines(problems)),
    ...outcomeLines(saved),
  ]);
}
