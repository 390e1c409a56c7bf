import { findBases } from 'basewright';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../state/context.js';
import { ownerName } from '../../state/owners.js';
import { count } from '../../state/text.js';
import { Button, Section } from '../controls/controls.js';
import { useSettled } from '../controls/hooks.js';
import { WorldMap } from './WorldMap.js';

const PAGE = 20;

export function MapPanel({ planner }: PanelProps): VNode {
  const bases = useSettled(() => findBases(planner.world), [planner.revision.value]);
  const [shown, setShown] = useState(PAGE);
  const goTo = (id: number): void => planner.frame(bases?.find(({ pieces }) => pieces.includes(id))?.pieces ?? [id]);
  return (
    <>
      <Section title="Map">
        <WorldMap onPick={goTo} />
      </Section>
      {bases && (
        <Section title={count(bases.length, 'base')}>
          <ul class="list">
            {bases.slice(0, shown).map(({ pieces, owners }) => (
              <li key={pieces[0]}>
                <button type="button" onClick={() => planner.frame(pieces)}>
                  <strong>{count(pieces.length, 'piece')}</strong>
                  <small>{ownerName(owners[0]?.owner ?? null)}</small>
                </button>
              </li>
            ))}
          </ul>
          {bases.length > shown && <Button onClick={() => setShown(shown + PAGE * 4)}>Show more</Button>}
        </Section>
      )}
    </>
  );
}
