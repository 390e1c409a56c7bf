import {
  type BaseChanges,
  type ChangeCounts,
  type ChangeKind,
  copyBase,
  type Diff,
  type Difference,
  diffWorlds,
  type PieceId,
  summarize,
} from 'basewright';
import { FileUp, FolderOpen, History, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { boundsOf } from '../../state/geometry.js';
import { listSaves } from '../../state/plans/store.js';
import { capitalize, clockText, count, formatNumber } from '../../state/text.js';
import { useSketch } from '../analysis/hooks.js';
import { COLORS, Outcome, Row } from '../analysis/parts.js';
import { Button, Section, Segmented } from '../controls/controls.js';
import { useAwaited } from '../controls/hooks.js';
import { ProblemList } from '../files/ReportDialog.js';
import { useWorkbench } from '../workbench.js';
import { nearest, useCoats, useTrial, visit } from './hooks.js';
import { chooseOlder, forgetOlder, type Older, older, takeOlder } from './older.js';
import { copiedText, dotted, Entry, LongList, placeText, stashText } from './parts.js';
import { usePin } from './pin.js';

const KINDS: Record<ChangeKind, string> = {
  built: COLORS.safe,
  destroyed: COLORS.danger,
  damaged: COLORS.warning,
  looted: '#9c36b5',
};
const kinds = Object.keys(KINDS) as ChangeKind[];

const ORDERS = [
  ['base', 'By base'],
  ['owner', 'By owner'],
] as const;

const countsText = (counts: ChangeCounts): string =>
  dotted(
    ...kinds.map((kind) => counts[kind] > 0 && `${formatNumber(counts[kind])} ${kind}`),
    counts.itemsLost > 0 && `${count(counts.itemsLost, 'item')} lost`,
  );

const idsOf = (changes: readonly Difference[], kind: ChangeKind): PieceId[] =>
  changes.flatMap((change) => (change.kind === kind ? (change.thing.id ?? []) : []));

export function Compare(): VNode {
  return older.value ? <Comparison key={older.value.serial} older={older.value} /> : <Choose />;
}

function Choose(): VNode {
  const { planner, library } = useWorkbench();
  const own = library.autosave.value?.info.value.id;
  const saves = useAwaited(() => listSaves().catch(() => []), [])?.filter(({ id }) => id !== own) ?? [];
  return (
    <Section title="Compare">
      <p class="muted">
        Choose an older save of this server, such as a backup, to see what was built, destroyed, damaged and looted
        since.
      </p>
      <div class="row">
        <Button icon={FileUp} onClick={() => chooseOlder(planner, 'files')}>
          Its files or zip
        </Button>
        <Button icon={FolderOpen} onClick={() => chooseOlder(planner, 'folder')}>
          Its folder
        </Button>
      </div>
      <LongList label="Or a save that you have opened" of={saves}>
        {(plan) => (
          <Row
            key={plan.id}
            title={plan.name}
            note={count(plan.pieces, 'piece')}
            onClick={() => takeOlder(planner, plan)}
          />
        )}
      </LongList>
    </Section>
  );
}

function Comparison({ older: { name, world: before } }: { older: Older }): VNode {
  const { planner } = useWorkbench();
  const trial = useTrial('diff', (world) => diffWorlds(before, world));
  const diff = trial.answer;
  const destroyed = useMemo(() => idsOf(diff?.changes ?? [], 'destroyed'), [diff]);
  const ghosts = useMemo(() => nearest(before, destroyed, planner.target.value), [destroyed, planner.target.value]);
  const [was, is] = useMemo(() => [before, planner.world].map((world) => summarize(world).save), []);
  const { savedAt } = was;
  // Half a save would look like half a world built or destroyed.
  const halves = (['structures', 'barricades'] as const)
    .filter((kind) => !was[kind] !== !is[kind])
    .map((kind) => ({
      message: `Only one of the two saves has a file of ${kind}, so the other counts as having none`,
    }));
  useSketch((sketch) => sketch.pieces(before, ghosts, KINDS.destroyed, 0.12), [ghosts]);
  // What was destroyed has the older save's ids, and only its ghost shows.
  useCoats(diff, ({ changes }) =>
    kinds.map((kind) => [KINDS[kind], capitalize(kind), kind === 'destroyed' ? [] : idsOf(changes, kind)]),
  );

  const restore = (base: number): Promise<void> =>
    planner.status.work('Restoring the base', () => {
      const copied = copyBase(before, planner.world, { base, overwrite: true });
      planner.status.notify([copiedText(copied), ...copied.problems.map(({ message }) => `${message}.`)].join(' '));
    });
  const close = (
    <Button look="quiet" icon={X} onClick={forgetOlder}>
      Stop
    </Button>
  );
  return (
    <Section title={`Since ${name}${savedAt ? ` (${clockText(savedAt)})` : ''}`} action={close}>
      <Outcome of={trial}>
        {diff && (
          <>
            <p role="status">{countsText(diff.total) || 'Nothing has changed.'}</p>
            <ProblemList problems={[...halves, ...diff.problems]} />
            {diff.changes.length > 0 && <Changed diff={diff} onRestore={restore} />}
          </>
        )}
      </Outcome>
    </Section>
  );
}

function Changed({ diff, onRestore }: { diff: Diff; onRestore(base: number): void }): VNode {
  const { planner } = useWorkbench();
  const [order, setOrder] = useState<'base' | 'owner'>('base');
  const [open, setOpen] = useState<string>();

  function entry(
    key: string,
    title: string,
    counts: ChangeCounts,
    has: (change: Difference) => boolean,
    base?: BaseChanges,
  ): VNode {
    const old = base?.old;
    function toggle(): void {
      setOpen(key === open ? undefined : key);
      const bounds = boundsOf(
        diff.changes.filter(has).flatMap(({ thing: { position } }) => (position ? [position] : [])),
      );
      if (bounds && key !== open) planner.frameBox(bounds.min, bounds.max);
    }
    return (
      <Entry key={key} title={title} note={countsText(counts)} isOpen={key === open} onClick={toggle}>
        {old && counts.destroyed + counts.damaged + counts.looted > 0 && (
          <Button icon={History} onClick={() => onRestore(old)}>
            Restore this base
          </Button>
        )}
        {key === open && <Changes of={diff.changes.filter(has)} />}
      </Entry>
    );
  }
  return (
    <>
      <Segmented label="Order" options={ORDERS} value={order} onChange={setOrder} />
      {order === 'base' ? (
        <LongList key="bases" label="Bases with changes" of={diff.bases}>
          {(base, index) => {
            const title = `${base.old ? 'Base' : 'New base'} of ${base.owner ?? 'nobody'}, ${placeText(base.center)}`;
            const key = base.old ? `old ${base.old}` : `new ${base.new}`;
            return entry(key, title, base.counts, (change) => change.base === index, base);
          }}
        </LongList>
      ) : (
        <LongList key="owners" label="Owners with changes" of={diff.owners}>
          {({ owner, counts }) => entry(`of ${owner}`, owner ?? 'Nobody', counts, ({ thing }) => thing.owner === owner)}
        </LongList>
      )}
    </>
  );
}

/** What lost items comes first. */
function Changes({ of }: { of: Difference[] }): VNode {
  const { planner } = useWorkbench();
  const [shown, setShown] = useState<Difference>();
  usePin(shown?.thing.position);
  return (
    <LongList label="Changes" of={of.toSorted((a, b) => b.lost.length - a.lost.length)}>
      {(change, index) => {
        const { kind, thing, damage, lost } = change;
        return (
          <Row
            key={index}
            title={`${thing.name} ${kind}`}
            note={dotted(
              damage > 0 && `${formatNumber(damage)} health lost`,
              stashText(lost),
              placeText(thing.position),
            )}
            current={change === shown}
            onClick={() => {
              setShown(change);
              visit(planner, kind === 'destroyed' ? { ...thing, id: null } : thing);
            }}
          />
        );
      }}
    </LongList>
  );
}
