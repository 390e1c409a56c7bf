import { findWeakPoints } from 'basewright';
import type { Command } from 'commander';
import { print, table } from '../../terminal.js';
import {
  type AnalysisOptions,
  analysisCommand,
  baseNumbered,
  guessNote,
  openSubject,
  pieceCells,
} from '../analysis.js';
import { wholeNumber } from '../numbers.js';

interface Options extends AnalysisOptions {
  base?: number;
  top: number;
}

export function addWeakPoints(program: Command): void {
  analysisCommand(program, 'weak-points', 'list the structures whose loss brings down the most')
    .option('--base <number>', 'only this base, as "basewright bases" numbers them', wholeNumber)
    .option('--top <count>', 'how many to list', wholeNumber, 20)
    .action(run);
}

async function run(path: string, options: Options): Promise<void> {
  const subject = await openSubject(path, options);
  const { world, guessed } = subject;
  const { collapse } = world.rules;
  const among = options.base === undefined ? undefined : baseNumbered(world, options.base).pieces;
  const weakPoints = findWeakPoints(world, { among, limit: options.top, assumeCollapse: !collapse });
  const rows = weakPoints.map(({ id, falls }) => [falls.length, ...pieceCells(world, id)]);
  print(options, { guessed, collapse, weakPoints }, () => [
    ...(rows.length > 0
      ? table([['Holds', 'Piece'], ...rows])
      : ['No weak points: whichever structure is lost, the others stand.']),
    ...(collapse || rows.length === 0
      ? []
      : ['', 'Collapse is off in this world, so what they hold would be left floating.']),
    ...guessNote(subject),
  ]);
}
