import { countContents, type Inside as Holding, lookInside } from 'basewright';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { itemName } from '../../state/items.js';
import { count, formatNumber } from '../../state/text.js';
import { useXray } from '../analysis/hooks.js';
import { Outcome, Row } from '../analysis/parts.js';
import { Facts, Section } from '../controls/controls.js';
import { ContentsView, PieceContents, storedName } from '../side/Contents.js';
import { useWorkbench } from '../workbench.js';
import { useSearch } from './Find.js';
import { useTrial, visit } from './hooks.js';
import { dotted, Entry, LongList, placeText, whose } from './parts.js';
import { usePin } from './pin.js';

export function Inside(): VNode {
  useXray();
  return (
    <>
      <Selected />
      <Totals />
    </>
  );
}

function Selected(): VNode {
  const { planner } = useWorkbench();
  const ids = planner.selection.value;
  const piece = ids.length === 1 ? planner.world.get(ids[0]) : undefined;
  if (!piece)
    return <p class="muted">Select a locker, a sign or a bed to see what it holds. Details shows that too.</p>;
  return (
    <Section title={itemName(planner.world.catalog, piece.item)}>
      <p class="muted">{whose(planner.level.value, { owner: piece.owner?.id ?? null, group: piece.group })}</p>
      <PieceContents piece={piece} />
    </Section>
  );
}

function Totals(): VNode {
  const { planner, serverJob } = useWorkbench();
  const search = useSearch();
  const { groups = [], vehicles = [] } = planner.level.value ?? {};
  const trial = useTrial({ vehicles }, (world) => ({
    totals: countContents(world),
    aboard: lookInside(world, { onVehicles: true, vehicles }),
  }));
  const { totals, aboard = [] } = trial.answer ?? {};
  function find(id: number): void {
    search.value = { kind: 'item', words: String(id) };
    serverJob.value = 'find';
  }
  return (
    <Section title="In the whole save">
      <Outcome of={trial}>
        {totals && (
          <>
            <Facts
              rows={[
                ['Storages', formatNumber(totals.storages)],
                ['Stored items', formatNumber(totals.items.reduce((sum, stash) => sum + stash.count, 0))],
                ['Signs and notes with text', formatNumber(totals.texts)],
                ['Claimed beds', formatNumber(totals.claimedBeds)],
                ['Open doors', formatNumber(totals.openDoors)],
                ['Barricades on vehicles', formatNumber(aboard.filter(({ thing }) => thing.item).length)],
                totals.unparsed > 0 && ['States that don’t parse', formatNumber(totals.unparsed)],
                totals.unknown > 0 && ['Unreadable without their items’ files', formatNumber(totals.unknown)],
              ]}
            />
            <Vehicles aboard={aboard} />
            <LongList label="Groups" of={groups}>
              {({ id, name, members }) => (
                <li key={id}>
                  <div>
                    <strong dir="auto">{name}</strong>
                    <small>{dotted(`Group ${id}`, count(members, 'member'))}</small>
                  </div>
                </li>
              )}
            </LongList>
            <LongList label="Commonest items" of={totals.items}>
              {(stash) => (
                <Row
                  key={stash.id}
                  title={storedName(stash)}
                  note={`${formatNumber(stash.count)} stored`}
                  onClick={() => find(stash.id)}
                />
              )}
            </LongList>
          </>
        )}
      </Outcome>
    </Section>
  );
}

function Vehicles({ aboard }: { aboard: readonly Holding[] }): VNode {
  const { planner } = useWorkbench();
  const [open, setOpen] = useState<number | null>(null);
  const vehicles = new Map<number | null, Holding[]>();
  for (const holding of aboard) {
    const { vehicle } = holding.thing;
    vehicles.set(vehicle, [...(vehicles.get(vehicle) ?? []), holding]);
  }
  usePin(vehicles.get(open)?.[0].thing.position);
  return (
    <LongList label="On vehicles" of={[...vehicles]}>
      {([id, things]) => {
        const [{ thing: first }] = things;
        const barricades = things.filter(({ thing }) => thing.item).length;
        const load = dotted(barricades > 0 && count(barricades, 'barricade'), barricades < things.length && 'a trunk');
        return (
          <Entry
            key={id}
            title={`Vehicle ${id}`}
            note={dotted(load, placeText(first.position))}
            isOpen={id === open}
            onClick={() => {
              setOpen(id === open ? null : id);
              if (id !== open && first.position) visit(planner, first);
            }}
          >
            {things.map(({ thing, contents }, index) => (
              <div key={index}>
                <strong>{thing.name}</strong> <small>{whose(planner.level.value, thing)}</small>
                {contents && <ContentsView contents={contents} />}
              </div>
            ))}
          </Entry>
        );
      }}
    </LongList>
  );
}
