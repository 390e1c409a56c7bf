import type { FileDamage } from 'basewright';
import { type Command, Option } from 'commander';
import { FAILED } from '../../failure.js';
import { type InputOptions, missingFiles, openRecovering } from '../../input/open.js';
import { count, print, problemLines, section } from '../../terminal.js';
import { withInputOptions } from '../input-options.js';
import { destinationOf, save, savedLines } from '../output.js';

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
    .option('--use-backup', "fill the gaps, or restore a missing file, from the game's backup")
    .addOption(new Option('--write', 'replace the damaged files, keeping a copy of them').conflicts('out'))
    .option('--out <path>', 'write the result to this folder or file');
  withInputOptions(command).action(repair);
}

async function repair(path: string, options: Options): Promise<void> {
  const input = await openRecovering(path, options, { useBackup: options.useBackup ?? false });
  const { report, hasBackup, world } = input;
  const missing = missingFiles(input, path);
  const canMend = input.damage !== null || (options.useBackup === true && input.missing.length > 0);
  const damaged = canMend || missing.length > 0;
  const destination = canMend || options.out ? destinationOf(input, options) : null;
  const saved = destination && (await save(input, destination, {}));
  const isRepaired = Boolean(saved) && (missing.length === 0 || options.useBackup === true);

  const advice = (): string[] => {
    const backup = hasBackup
      ? `The game's backup is beside it: --use-backup ${input.damage ? 'fills the gaps' : 'restores the file'} from that.`
      : 'No backup by the game was found beside it.';
    const unsaved = `Nothing was changed. Stop the server and add ${canMend ? '' : '--use-backup '}--write, or give --out <folder>.`;
    return [
      '',
      ...(Boolean(options.useBackup) === hasBackup ? [] : [backup]),
      ...(isRepaired ? ['Repaired.'] : saved ? [] : [unsaved]),
    ];
  };
  const result = { damaged, dryRun: !saved, pieces: world.size, hasBackup, missing, report, ...saved };
  print(options, result, () => [
    ...(damaged ? report.damage.map(outcome) : [`No damage found in ${count(world.size, 'piece')}.`]),
    ...missing.map(({ name }) => `${name} is missing, and has a backup.`),
    ...section('Details', problemLines(report.problems)),
    ...(saved ? savedLines(saved) : []),
    ...(damaged ? advice() : []),
  ]);
  if (damaged && !isRepaired) process.exitCode = FAILED;
}

function outcome({ path, recovered, fromBackup, lostBytes }: FileDamage): string {
  const restored = fromBackup > 0 ? `, and took ${count(fromBackup, 'more piece')} from the backup` : '';
  return `${path}: recovered ${count(recovered, 'piece')}${restored}; ${count(lostBytes, 'byte')} could not be read.`;
}
