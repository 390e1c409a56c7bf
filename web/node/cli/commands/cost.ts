import { billOfMaterials, billToCsv } from 'basewright';
import { type Command, Option } from 'commander';
import { count, print, section } from '../../terminal.js';
import { type AnalysisOptions, analysisCommand, baseNumbered, billRows, openSubject, printCsv } from '../analysis.js';
import { wholeNumber } from '../numbers.js';

interface Options extends AnalysisOptions {
  base?: number;
  csv?: boolean;
}

export function addCost(program: Command): void {
  analysisCommand(program, 'cost', 'show the bill of materials, down to raw supplies')
    .option('--base <number>', 'only this base, as "basewright bases" numbers them', wholeNumber)
    .addOption(new Option('--csv', 'print it as CSV').conflicts('json'))
    .action(run);
}

async function run(path: string, options: Options): Promise<void> {
  const { world } = await openSubject(path, options);
  const ids = options.base === undefined ? undefined : baseNumbered(world, options.base).pieces;
  const bill = billOfMaterials(world, ids);
  if (options.csv) return printCsv(billToCsv(bill));
  const uncrafted = new Set(bill.withoutRecipe.map(({ item }) => item));
  print(options, bill, () => [
    count(ids?.length ?? world.size, 'piece'),
    ...section('Raw supplies', billRows(bill.supplies)),
    ...section('They make', billRows(bill.pieces.filter(({ item }) => !uncrafted.has(item)))),
    ...section('Without a recipe', billRows(bill.withoutRecipe)),
  ]);
}
