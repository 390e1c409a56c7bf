import { guessItems, summarize } from 'basewright';
import type { Command } from 'commander';
import { type InputOptions, openInput } from '../../input/open.js';
import { print, table } from '../../terminal.js';
import { INPUT_HELP, withInputOptions } from '../input-options.js';

export function addGuess(program: Command): void {
  const command = program
    .command('guess')
    .description('work out the shapes of unknown mod items from where their pieces sit')
    .argument('<input>', INPUT_HELP);
  withInputOptions(command).action(run);
}

async function run(path: string, options: InputOptions): Promise<void> {
  const { world } = await openInput(path, options);
  const counts = new Map(summarize(world).items.map(({ item, count }) => [item, count]));
  const pieces = (key: string): number => counts.get(key) ?? 0;
  const items = guessItems(world).sort((a, b) => pieces(b.key) - pieces(a.key));
  const rows = items.map(({ key, construct = '', shape = '', confidence }) => [
    key,
    pieces(key),
    construct,
    shape,
    Math.round(confidence * 100),
  ]);
  print(options, { items }, () =>
    rows.length > 0
      ? table([['Item', 'Pieces', 'Construct', 'Shape', 'Confidence %'], ...rows])
      : ['No structure needs a guess.'],
  );
}
