import type { Problem } from 'basewright';
import { type Opened, summarize } from 'basewright';
import type { VNode } from 'preact';
import { isGuessed } from '../../state/items.js';
import type { Level } from '../../state/level.js';
import { count, formatNumber } from '../../state/text.js';
import { Button, Facts } from '../controls/controls.js';
import { closeDialog, Dialog } from '../controls/Dialog.js';
import { useSettled } from '../controls/hooks.js';

const MOST_PROBLEMS = 50;

const done = (
  <Button look="primary" autofocus onClick={closeDialog}>
    Done
  </Button>
);

export function ProblemList({ problems }: { problems: readonly Problem[] }): VNode | null {
  if (problems.length === 0) return null;
  return (
    <ul class="callout">
      {problems.slice(0, MOST_PROBLEMS).map(({ message, path, line }) => (
        <li key={`${path} ${line} ${message}`}>
          {path && !message.includes(path) && `${path}${line ? `, line ${line}` : ''}: `}
          {message}
        </li>
      ))}
      {problems.length > MOST_PROBLEMS && <li>And {formatNumber(problems.length - MOST_PROBLEMS)} more.</li>}
    </ul>
  );
}

export function ProblemsDialog({
  title,
  summary,
  problems,
}: {
  title: string;
  summary: string;
  problems: readonly Problem[];
}): VNode {
  return (
    <Dialog title={title} actions={done}>
      <p>{summary}</p>
      <ProblemList problems={problems} />
    </Dialog>
  );
}

/** What was found in the files that have just been opened. */
export function ReportDialog({ opened, level }: { opened: Opened; level: Level | null }): VNode {
  const { world, report, modItems, modWeapons, config } = opened;
  const summary = useSettled(() => summarize(world), [world]);
  const version = (file?: { version: number }): string => (file ? ` (version ${file.version})` : '');
  const onVehicles = report.barricades?.onVehicles ?? 0;
  const guessed = (summary?.items ?? [])
    .filter(({ item }) => isGuessed(world.catalog.get(item)))
    .reduce((sum, item) => sum + item.count, 0);
  // The summary counts guessed pieces among the unknown.
  const boxes = (summary?.unknown ?? 0) - guessed;
  return (
    <Dialog title={`Opened ${count(world.size, 'piece')}`} actions={done}>
      {summary && (
        <Facts
          rows={[
            ['Structures', formatNumber(summary.structures) + version(report.structures)],
            ['Barricades', formatNumber(summary.barricades) + version(report.barricades)],
            onVehicles > 0 && ['On vehicles, listed but not drawn', formatNumber(onVehicles)],
            ['Owners', formatNumber(summary.owners.length)],
            summary.floating > 0 && ['Floating structures', formatNumber(summary.floating)],
            summary.duplicates > 0 && ['Duplicates', formatNumber(summary.duplicates)],
            modItems > 0 && ['Mod items loaded', formatNumber(modItems)],
            modWeapons > 0 && ['Mod weapons loaded', formatNumber(modWeapons)],
            config !== null && ['Rules from', config],
            level?.map && ['Map', level.map.name],
            guessed > 0 && ['Pieces with a guessed shape, drawn hatched', formatNumber(guessed)],
            boxes > 0 && ['Pieces of unknown items, drawn as boxes', formatNumber(boxes)],
          ]}
        />
      )}
      {summary && summary.unknown > 0 && (
        <p class="muted">Drop the mod’s item folder on the page to give those pieces their true shape and health.</p>
      )}
      <ProblemList problems={report.problems} />
      <p class="muted">
        The view starts on the largest base.{' '}
        {level
          ? 'The Server panel has the others, what they hold, and the tools to look after them.'
          : 'The Map panel lists the others.'}
      </p>
    </Dialog>
  );
}
