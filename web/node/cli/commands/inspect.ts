import { type FileReport, forecastDecay, type Summary, summarize } from 'basewright';
import type { Command } from 'commander';
import { FAILED } from '../../failure.js';
import { type Input, type InputOptions, missingFiles, openRecovering } from '../../input/open.js';
import {
  count,
  formatDay,
  formatNumber,
  isDate,
  print,
  problemLines,
  progress,
  section,
  table,
} from '../../terminal.js';
import { decayLines } from '../decay.js';
import { DATABASE_HELP, INPUT_HELP, withInputOptions } from '../input-options.js';
import { insideLines, insideOf } from '../inside.js';
import { wholeNumber } from '../numbers.js';
import { FORMAT_NAMES } from '../output.js';

interface Options extends InputOptions {
  top: number;
}

export function addInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('show versions, counts, top items and owners, and what is odd or damaged')
    .argument('<input>', INPUT_HELP)
    .option('--database <url>', DATABASE_HELP)
    .option('--top <count>', 'how many items and owners to list', wholeNumber, 10);
  withInputOptions(command).action(inspect);
}

async function inspect(path: string, options: Options): Promise<void> {
  const input = await openRecovering(path, options);
  progress('Counting');
  const summary = summarize(input.world);
  const { format, paths, modItems, modWeapons, config, report, damage } = input;
  const missing = missingFiles(input, path);
  const decay = forecastDecay(input.world);
  const inside = insideOf(input);
  print(options, { format, paths, modItems, modWeapons, config, report, summary, decay, missing, ...inside }, () => [
    ...overview(input, summary),
    ...section(
      'Top items',
      itemTable(
        summary.items.filter((item) => item.known),
        options.top,
      ),
    ),
    ...section(
      'Unknown items',
      itemTable(
        summary.items.filter((item) => !item.known),
        options.top,
      ),
    ),
    ...section(`Top owners, of ${formatNumber(summary.owners.length)}`, ownerTable(summary, options.top)),
    ...insideLines(inside, options.top),
    ...section(config || format === 'blob' ? 'Decay' : 'Decay, by the default settings', decayLines(input.world)),
    ...section('Problems', problemLines(report.problems)),
    ...(damage ? ['', 'The save is damaged; the counts are of what can be read. Run "basewright repair" on it.'] : []),
    ...(missing.length > 0 ? ['', 'Run "basewright repair" before the server starts again.'] : []),
  ]);
  if (damage || missing.length > 0) process.exitCode = FAILED;
}

function overview({ name, format, report, modItems, modWeapons, config }: Input, summary: Summary): string[] {
  const { save } = summary;
  const version = (file: FileReport | undefined, imported: number | null): string => {
    const number = file?.version ?? imported;
    return number === null ? '' : `version ${number}`;
  };
  const { overHealth, repeatedIds, outOfRegion } = summary;
  const rare: [string, number, string][] = [
    ['On vehicles', save.onVehicles, 'barricades that are kept, but are not pieces'],
    ['Ownerless', summary.ownerless, ''],
    ['Tilted structures', summary.tilted, ''],
    ['Above full health', overHealth, ''],
    ['Repeated instance ids', repeatedIds, ''],
    ['In the wrong region', outOfRegion, ''],
  ];
  const floatingNote = summary.unknown > 0 && summary.floating > 0 ? 'unknown structures may be holding some' : '';
  return [
    `${name}: ${FORMAT_NAMES[format]}${save.savedAt ? `, saved on ${formatDay(save.savedAt)}` : ''}`,
    ...(modItems > 0 ? [`With ${count(modItems, 'mod item')}`] : []),
    ...(modWeapons > 0 ? [`With ${count(modWeapons, 'mod weapon')}`] : []),
    ...(config ? [`With the rules of ${config}`] : []),
    '',
    ...table([
      ['Structures', summary.structures, version(report.structures, save.structures)],
      ['Barricades', summary.barricades, version(report.barricades, save.barricades)],
      ['Of unknown items', summary.unknown, summary.unknown > 0 ? "give the mods' files with --items" : ''],
      ['Floating', summary.floating, floatingNote],
      ['Duplicates', summary.duplicates, ''],
      ...rare.filter(([, pieces]) => pieces > 0),
    ]),
  ];
}

function itemTable(items: Summary['items'], top: number): string[] {
  return table(items.slice(0, top).map((item) => [item.count, item.item, item.known ? item.name : item.kind]));
}

function ownerTable({ owners }: Summary, top: number): string[] {
  const activity = (time: number | null): string =>
    time === null || !isDate(time) ? '' : `last active on ${formatDay(time)}`;
  const label = ({ type, id }: { type: string; id: string }): string => (type === 'player' ? id : `${type} ${id}`);
  return table(owners.slice(0, top).map((entry) => [entry.count, label(entry.owner), activity(entry.lastActive)]));
}
