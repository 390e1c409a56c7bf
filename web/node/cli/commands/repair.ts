import type { FileDamage } from 'basewright';
import { type Command, Option } from 'commander';
import { FAILED } from '../failure.js';
import { type InputOptions, openRecovering, withInputOptions } from '../input.js';
import { destinationOf, save, savedLines } from '../output.js';
import { count, print, problemLines, section } from '../terminal.js';

interface Options extends InputOptions {
  useBackup?: boolean;
  write?: boolean;
  out?: string;
}

export function addRepair(program: Command): void {
  const command = program
    .command('repair')
    .summary('recover a damaged save, and say what was lost')
    .description('Recover a damaged save, and say what was lost. It only reports, unless given --write or --out.')
    .argument('<input>', 'a save file, a level folder or a server folder')
    .option('--use-backup', "fill the gaps from the game's backup beside the file")
    .addOption(new Option('--write', 'replace the damaged files, keeping a copy of them').conflicts('out'))
    .option('--out <path>', 'write the result to this folder or file');
  withInputOptions(command).action(repair);
}

async function repair(path: string, options: Options): Promise<void> {
  const input = await openRecovering(path, options, { useBackup: options.useBackup ?? false });
  const { report, hasBackup, world } = input;
  const destination = input.damage || options.out ? destinationOf(input, options) : null;
  const saved = destination && (await save(input, destination, {}));

  const advice = (): string[] => {
    if (!input.damage) return [];
    const backup = hasBackup
      ? "The game's backup is beside it: --use-backup fills the gaps from that."
      : 'No backup by the game was found beside it.';
    return [
      '',
      ...(options.useBackup === hasBackup || (!options.useBackup && !hasBackup) ? [] : [backup]),
      saved ? 'Repaired.' : 'Nothing was changed. Stop the server and add --write, or give --out <folder>.',
    ];
  };
  const result = { damaged: input.damage !== null, dryRun: !saved, pieces: world.size, hasBackup, report, ...saved };
  print(options, result, () => [
    ...(input.damage ? report.damage.map(outcome) : [`No damage found in ${count(world.size, 'piece')}.`]),
    ...section('Details', problemLines(report.problems)),
    ...(saved ? savedLines(saved) : []),
    ...advice(),
  ]);
  if (input.damage && !saved) process.exitCode = FAILED;
}

function outcome({ path, recovered, fromBackup, lostBytes }: FileDamage): string {
  const restored = fromBackup > 0 ? `, and took ${count(fromBackup, 'more piece')} from the backup` : '';
  return `${path}: recovered ${count(recovered, 'piece')}${restored}; ${count(lostBytes, 'byte')} could not be read.`;
}
