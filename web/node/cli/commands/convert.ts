import type { Format } from 'basewright';
import { type Command, Option } from 'commander';
import { misuse } from '../../failure.js';
import { type InputOptions, openInput } from '../../input/open.js';
import { count, print, problemLines, section } from '../../terminal.js';
import { DATABASE_HELP, INPUT_HELP, withInputOptions } from '../input-options.js';
import { FORMAT_NAMES, formatOfPath, type OutputOptions, save, savedLines } from '../output.js';

const FORMATS = { blob: 'blob', save: 'gameSave', regions: 'regionFiles', json: 'records' } as const;

interface Options extends InputOptions, OutputOptions {
  to?: keyof typeof FORMATS;
}

export function addConvert(program: Command): void {
  const to = new Option('--to <format>', "the format to write (default: by the output's name, or save for a folder)");
  const command = program
    .command('convert')
    .description('convert between a blob, a game save, region files and JSON records')
    .argument('<input>', INPUT_HELP)
    .option('--database <url>', DATABASE_HELP)
    .argument('<output>', 'a .bwld or .json file, or a folder for a game save or region files')
    .addOption(to.choices(Object.keys(FORMATS)))
    .option('--upgrade', 'write a game save in the latest version, not in the one that was read')
    .option('--lossy', 'leave out properties that the format cannot hold')
    .option('--drop-pieces', 'leave out pieces that the format cannot hold')
    .option('--force', 'replace a save file that this world was not read from, keeping a backup');
  withInputOptions(command).action(convert);
}

async function convert(path: string, output: string, options: Options): Promise<void> {
  const format = chooseFormat(output, options);
  const input = await openInput(path, options);
  const saved = await save(input, { format, path: output }, options);
  const { problems } = input.report;
  print(options, { from: input.format, to: format, pieces: input.world.size, problems, ...saved }, () => [
    `Converted ${count(input.world.size, 'piece')}: ${FORMAT_NAMES[input.format]} to ${FORMAT_NAMES[format]}`,
    ...section('Problems in the input', problemLines(problems)),
    ...savedLines(saved),
  ]);
}

function chooseFormat(output: string, { to, upgrade }: Options): Format {
  const implied = formatOfPath(output);
  const format = to ? FORMATS[to] : (implied ?? 'gameSave');
  if (implied && implied !== format) throw misuse(`The name ${output} does not fit --to ${to}`);
  if (!to && /\.(?:zip|txt|csv)$/i.test(output))
    throw misuse(`Cannot write ${output}. Name a .bwld, a .json or a folder`);
  if (upgrade && format !== 'gameSave') throw misuse('--upgrade is only for writing a game save');
  return format;
}
