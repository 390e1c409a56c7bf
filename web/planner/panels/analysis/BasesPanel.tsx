import { useSignal } from '@preact/signals';
import { type Base, type BaseSurvey, basesToCsv } from 'basewright';
import { Download, Trash2, UserPen } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { PanelProps } from '../../state/context.js';
import { ownerName } from '../../state/owners.js';
import { count } from '../../state/text.js';
import { Button, Field, NumberField, Section } from '../controls/controls.js';
import { download } from '../files/download.js';
import { WorldMap } from '../side/WorldMap.js';
import { useWorkbench } from '../workbench.js';
import { type Analysis, useAnalysis } from './analyst.js';
import { BasesTable, COLUMNS, type Column, idleDays } from './BasesTable.js';
import { changeOwner, removeBases } from './base-actions.js';
import { Outcome } from './parts.js';

export function BasesPanel({ planner }: PanelProps): VNode {
  return <BaseBrowser analysis={useAnalysis(planner, 'findBases', [])} columns={Object.values(COLUMNS)} />;
}

interface BrowserProps<B extends Base> {
  analysis: Analysis<B[]>;
  columns: readonly Column<B>[];
  /** Shown under a base's owner. */
  noteOn?(base: B): string;
  /** What finds a base, besides its owners. */
  namesOf?(base: B): string[];
  /** For more columns in the CSV. */
  surveysOf?(bases: B[]): BaseSurvey[];
}

export function BaseBrowser<B extends Base>({
  analysis,
  columns,
  noteOn = () => '',
  namesOf = () => [],
  surveysOf,
}: BrowserProps<B>): VNode {
  const { planner, library } = useWorkbench();
  const [owner, setOwner] = useState('');
  const idle = useSignal(0);
  const all = analysis.answer ?? [];
  const now = planner.world.time;
  const selection = planner.selection.value;
  const ticked = useMemo(() => {
    const ids = new Set(selection);
    return new Set(all.filter(({ pieces }) => pieces.every((id) => ids.has(id))));
  }, [analysis.answer, selection]);

  const isOwned = (base: B): boolean =>
    owner === '' ||
    namesOf(base).some((name) => name.toLowerCase().includes(owner.toLowerCase())) ||
    base.owners.some((share) => share.owner && ownerName(share.owner).includes(owner));
  const listed = all.filter((base) => isOwned(base) && idleDays(base, now) >= idle.value);
  // What the filters hide is not acted on.
  const selected = new Set(listed.filter((base) => ticked.has(base)));
  const select = (bases: readonly Base[]): void => {
    planner.selection.value = bases.flatMap(({ pieces }) => pieces);
  };
  function pick(id: number): void {
    const base = all.find(({ pieces }) => pieces.includes(id));
    if (base) select([base]);
    planner.frame(base?.pieces ?? [id]);
  }
  // The byte order mark tells spreadsheets that names are UTF-8.
  const save = (): void =>
    download(`${library.name} bases.csv`, `\uFEFF${basesToCsv(listed, now, surveysOf?.(listed))}`);
  const cannotEdit = selected.size === 0 || analysis.busy;

  return (
    <Section
      title="Bases"
      action={
        <Button look="quiet" icon={Download} disabled={!analysis.answer || analysis.busy} onClick={save}>
          CSV
        </Button>
      }
    >
      <div class="bases-head">
        <WorldMap onPick={pick} />
        <div class="section">
          <Field label="Owner">
            <input
              type="search"
              placeholder="Any"
              onInput={({ currentTarget }) => setOwner(currentTarget.value.trim())}
            />
          </Field>
          <NumberField label="Days idle" value={idle} min={0} max={99_999} />
          <p class="muted" role="status">
            {listed.length < all.length && `${listed.length} of `}
            {analysis.answer && count(all.length, 'base')}
            {selected.size > 0 && `, ${selected.size} selected`}
          </p>
          <Button icon={UserPen} disabled={cannotEdit} onClick={() => changeOwner(planner, [...selected])}>
            Change owner…
          </Button>
          <Button icon={Trash2} disabled={cannotEdit} onClick={() => removeBases(planner, [...selected])}>
            Remove…
          </Button>
        </div>
      </div>
      <Outcome of={analysis}>
        <BasesTable
          bases={listed}
          columns={columns}
          noteOn={noteOn}
          now={now}
          selected={selected}
          onSelect={select}
          onVisit={({ pieces }) => planner.frame(pieces)}
        />
      </Outcome>
    </Section>
  );
}
