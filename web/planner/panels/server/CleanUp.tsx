import { type Base, type Cleaned, type CleanUpOptions, cleanUp, readKeepList } from 'basewright';
import { Crosshair, FileUp, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { faultOfId, ownerName } from '../../state/owners.js';
import type { Planner } from '../../state/planner.js';
import { count, formatNumber } from '../../state/text.js';
import { useAnalysis } from '../analysis/analyst.js';
import { idleDays } from '../analysis/BasesTable.js';
import { COLORS, Outcome, Row } from '../analysis/parts.js';
import { Button, Checkbox, Field, Section } from '../controls/controls.js';
import { chooseFiles, given, readGiven } from '../files/picking.js';
import { ProblemList } from '../files/ReportDialog.js';
import { WorldMap } from '../side/WorldMap.js';
import { useWorkbench } from '../workbench.js';
import { keptForPlan, useCoats, useTrial } from './hooks.js';
import { dotted, Input, LongList, placeText } from './parts.js';

const BLANK = { idle: '', smallerThan: '', owner: '', radius: '', x: '', z: '', keep: '', wholeBases: true };
type Form = typeof BLANK;

/** In metres, for an area that is taken from the view. */
const USUAL_RADIUS = '100';

const useForm = keptForPlan(BLANK);

function optionsOf(form: Form, planner: Planner): CleanUpOptions {
  const [inactiveDays, smallerThan, radius, x, z] = [form.idle, form.smallerThan, form.radius, form.x, form.z].map(
    (text) => (text === '' ? undefined : Number(text)),
  );
  if (Math.min(inactiveDays ?? 0, radius ?? 0) < 0) throw new Error('Days and metres cannot be negative.');
  if (smallerThan !== undefined && !(Number.isInteger(smallerThan) && smallerThan > 0))
    throw new Error('“Smaller than” takes a whole number of pieces, from 1.');
  const isArea = x !== undefined && z !== undefined && radius !== undefined;
  if (!isArea && (x ?? z ?? radius) !== undefined) throw new Error('An area needs all of x, z and a radius.');
  const keep = form.keep.trim()
    ? readKeepList({ path: 'The keep list', bytes: new TextEncoder().encode(form.keep) })
    : [];
  const area = isArea ? { circle: { center: [x, z] as [number, number], radius } } : undefined;
  const owner = form.owner.trim();
  const fault = faultOfId(planner, owner);
  if (fault) throw new Error(fault);
  const [owners, groups] = [owner ? [owner] : undefined, planner.level.peek()?.groups ?? []];
  return { filter: { inactiveDays, area, owners }, bases: form.wholeBases, smallerThan, keep, groups };
}

export function CleanUp(): VNode {
  const { planner } = useWorkbench();
  const form = useForm();
  const { idle, smallerThan, owner, radius, x, z, keep, wholeBases } = form.value;
  const groups = planner.level.value?.groups ?? [];
  const set = (change: Partial<Form>): void => {
    form.value = { ...form.value, ...change };
  };
  const isBlank = [idle, smallerThan, owner, radius, x, z].every((text) => text.trim() === '');
  const trial = useTrial(isBlank ? null : [form.value, groups], (world) =>
    cleanUp(world, optionsOf(form.value, planner)),
  );
  const survey = useAnalysis(planner, 'findBases', []);
  const preview = useMemo(
    () => trial.answer && { ...trial.answer, all: survey.answer ?? [] },
    [trial.answer, survey.answer],
  );
  useCoats(preview, ({ ids, kept, all }) => [
    [COLORS.safe, 'Kept', kept.flatMap((number) => all[number - 1]?.pieces ?? [])],
    [COLORS.danger, 'Will go', ids],
  ]);

  function takeView(): void {
    const [x, , z] = planner.target.value.map((value) => String(Math.round(value) + 0));
    set({ x, z, radius: radius || USUAL_RADIUS });
  }
  async function loadKeepList(): Promise<void> {
    const chosen = (await chooseFiles({})).map(given);
    await planner.status.work('Reading the list', async () => {
      const names = (await readGiven(chosen)).flatMap(readKeepList);
      if (names.length > 0) set({ keep: [keep.trim(), ...names].filter(Boolean).join('\n') });
    });
  }
  const remove = (): Promise<void> =>
    planner.status.work('Cleaning up', () => {
      const removed = amountOf(cleanUp(planner.world, optionsOf(form.value, planner)));
      planner.status.notify(`Removed ${removed}. Undo brings them back, and Export writes the save.`);
    });

  const goes = preview && preview.ids.length + preview.onVehicles.length > 0;
  return (
    <Section title="Clean up">
      <Input label="Days idle" type="number" placeholder="Any" value={idle} onInput={(idle) => set({ idle })} />
      <Input
        label="Smaller than"
        type="number"
        placeholder="Any number of pieces"
        value={smallerThan}
        onInput={(smallerThan) => set({ smallerThan })}
      />
      <Input label="Owned by" placeholder="Any Steam ID" value={owner} onInput={(owner) => set({ owner })} />
      <div class="row">
        <Input label="Within" type="number" placeholder="metres" value={radius} onInput={(radius) => set({ radius })} />
        <Input label="of x" type="number" value={x} onInput={(x) => set({ x })} />
        <Input label="z" type="number" value={z} onInput={(z) => set({ z })} />
      </div>
      <Field label="Keep">
        <textarea
          rows={2}
          placeholder="Owners’ ids, or groups’ ids or names, a line each"
          value={keep}
          onInput={({ currentTarget }) => set({ keep: currentTarget.value })}
        />
      </Field>
      <div class="row">
        <Button icon={Crosshair} onClick={takeView}>
          Area round the view
        </Button>
        <Button icon={FileUp} onClick={loadKeepList}>
          Keep list from a file
        </Button>
      </div>
      <Checkbox
        checked={wholeBases || smallerThan !== ''}
        disabled={smallerThan !== ''}
        onChange={(wholeBases) => set({ wholeBases })}
      >
        A base goes whole or stays whole
      </Checkbox>
      {isBlank && <p class="muted">What matches all that you fill in shows in red, before anything is removed.</p>}
      <Outcome of={trial}>
        {preview && (
          <>
            <p role="status">{goes ? `${amountOf(preview)} will go.` : 'Nothing matches.'}</p>
            <ProblemList problems={preview.problems} />
            <Button look="danger" icon={Trash2} disabled={!goes || trial.busy} onClick={remove}>
              Remove them
            </Button>
            {goes && <WorldMap onPick={(id) => planner.frame(planner.world.connected(id))} />}
            {!survey.busy && (
              <>
                <Numbered label="Bases that go" numbers={preview.bases} all={preview.all} />
                <Numbered label="Bases that are kept" numbers={preview.kept} all={preview.all} />
              </>
            )}
          </>
        )}
      </Outcome>
    </Section>
  );
}

function amountOf({ ids, bases, onVehicles }: Cleaned): string {
  const aboard = onVehicles.length > 0 ? ` and ${count(onVehicles.length, 'barricade')} on vehicles` : '';
  return `${count(ids.length, 'piece')}${bases.length > 0 ? ` in ${count(bases.length, 'base')}` : ''}${aboard}`;
}

function Numbered({ label, numbers, all }: { label: string; numbers: number[]; all: readonly Base[] }): VNode {
  const { planner } = useWorkbench();
  return (
    <LongList
      label={label}
      of={numbers.flatMap((number) => (all[number - 1] ? { number, base: all[number - 1] } : []))}
    >
      {({ number, base }) => (
        <Row
          key={number}
          title={`${count(base.pieces.length, 'piece')} of ${ownerName(base.owners[0].owner)}`}
          note={dotted(
            `Base ${number}`,
            `${formatNumber(idleDays(base, planner.world.time))} days idle`,
            placeText(base.center),
          )}
          onClick={() => planner.frame(base.pieces)}
        />
      )}
    </LongList>
  );
}
