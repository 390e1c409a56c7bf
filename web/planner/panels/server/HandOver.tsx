import { type HandedOver, handOver, summarize } from 'basewright';
import { MousePointerClick, UserPen } from 'lucide-preact';
import type { VNode } from 'preact';
import { groupId } from '../../state/level.js';
import { count, formatNumber } from '../../state/text.js';
import { COLORS, Outcome } from '../analysis/parts.js';
import { Button, Facts, Section } from '../controls/controls.js';
import { ProblemList } from '../files/ReportDialog.js';
import { useWorkbench } from '../workbench.js';
import { keptForPlan, useCoats, useTrial } from './hooks.js';
import { Input } from './parts.js';

const BLANK = { from: '', to: '', group: '' };

const useForm = keptForPlan(BLANK);

export function HandOver(): VNode {
  const { planner } = useWorkbench();
  const level = planner.level.value;
  const form = useForm();
  const set = (change: Partial<typeof BLANK>): void => {
    form.value = { ...form.value, ...change };
  };
  const { from, to, group } = form.value;
  const options = { from, to, group: groupId(level, group.trim()) || undefined };
  const trial = useTrial(from.trim() && to.trim() ? options : null, handOver);
  const owners = useTrial('owners', (world) => summarize(world).owners).answer ?? [];
  const [selected] = planner.selection.value;
  const selectedOwner = selected ? planner.world.get(selected)?.owner?.id : undefined;
  useCoats(trial.answer, ({ ids }) => [[COLORS.warning, 'Will change hands', ids]]);

  const give = (): Promise<void> =>
    planner.status.work('Handing over', () => {
      const { ids, onVehicles } = handOver(planner.world, options);
      planner.status.notify(`${to.trim()} now owns ${count(ids.length + onVehicles, 'more piece')}.`);
      form.value = BLANK;
    });

  return (
    <Section title="Hand over">
      <p class="muted">Gives all that one player owns to another, with its locks.</p>
      <Input label="From" list="owners" placeholder="Steam ID" value={from} onInput={(from) => set({ from })} />
      <Button icon={MousePointerClick} disabled={!selectedOwner} onClick={() => set({ from: selectedOwner })}>
        From the selected piece’s owner
      </Button>
      <Input label="To" list="owners" placeholder="Steam ID" value={to} onInput={(to) => set({ to })} />
      <Input
        label="New group"
        list="groups"
        placeholder="As it is. 0 for none"
        value={group}
        onInput={(group) => set({ group })}
      />
      <datalist id="owners">
        {owners.map(({ owner, count: pieces }) => (
          <option key={owner.id} value={owner.id} label={count(pieces, 'piece')} />
        ))}
      </datalist>
      <datalist id="groups">
        {level?.groups.map(({ id, name }) => (
          <option key={id} value={id} label={name} />
        ))}
      </datalist>
      <Outcome of={trial}>
        {trial.answer && (
          <>
            <Changes of={trial.answer} />
            <div class="row">
              <Button disabled={!trial.answer.ids[0]} onClick={() => planner.frame(trial.answer?.ids ?? [])}>
                Show them
              </Button>
              <Button look="primary" icon={UserPen} disabled={trial.busy} onClick={give}>
                Hand them over
              </Button>
            </div>
          </>
        )}
      </Outcome>
    </Section>
  );
}

function Changes({ of: { ids, onVehicles, locks, beds, problems } }: { of: HandedOver }): VNode {
  return (
    <>
      <Facts
        rows={[
          ['Pieces', formatNumber(ids.length)],
          onVehicles > 0 && ['Barricades on vehicles', formatNumber(onVehicles)],
          ['Locks that follow', formatNumber(locks)],
          beds > 0 && ['Beds that are freed', formatNumber(beds)],
        ]}
      />
      <ProblemList problems={problems} />
    </>
  );
}
