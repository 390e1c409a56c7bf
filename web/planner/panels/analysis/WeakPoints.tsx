import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../state/context.js';
import { count } from '../../state/text.js';
import { useAnalysis } from './analyst.js';
import { useSketch } from './hooks.js';
import { COLORS, Key, Outcome, pieceName, Row } from './parts.js';

/** More than this would take long to draw, and say no more. */
const MOST_DRAWN = 3000;

export function WeakPoints({ planner }: PanelProps): VNode {
  const { world } = planner;
  const analysis = useAnalysis(planner, 'findWeakPoints', [{ assumeCollapse: !world.rules.collapse }]);
  const [chosen, setChosen] = useState<number>();
  const points = analysis.answer ?? [];
  const shown = points.find(({ id }) => id === chosen) ?? points.at(0);

  useSketch(
    (sketch) => {
      if (!shown) return;
      sketch.pieces(world, shown.falls.slice(0, MOST_DRAWN), COLORS.warning, 0.08);
      sketch.pieces(world, [shown.id], COLORS.danger, 0.7);
      for (const [rank, { id }] of [...points.entries()].reverse()) {
        const position = world.get(id)?.position;
        if (position) sketch.label(position, String(rank + 1), id === shown.id ? COLORS.danger : COLORS.done);
      }
    },
    [analysis.answer, shown],
  );

  return (
    <Outcome of={analysis}>
      {analysis.answer?.length === 0 && <p>No weak points: whichever structure is lost, the others stand.</p>}
      {shown && (
        <>
          <p>These weak points alone hold up other structures.</p>
          {!world.rules.collapse && <p class="muted">Collapse is off in this world, so they would be left floating.</p>}
          <Key
            entries={[
              [COLORS.danger, 'Weak point'],
              [COLORS.warning, 'Falls with it'],
            ]}
          />
          <ul class="list" aria-label="Weak points">
            {points.map(({ id, falls }, rank) => (
              <Row
                key={id}
                title={`${rank + 1}. ${pieceName(world, id)}`}
                note={`Brings down ${count(falls.length, 'piece')}`}
                current={id === shown.id}
                onClick={() => {
                  setChosen(id);
                  planner.frame([id, ...falls]);
                }}
              />
            ))}
          </ul>
        </>
      )}
    </Outcome>
  );
}
