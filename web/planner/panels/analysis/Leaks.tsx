import type { Enclosure, Leak } from 'basewright';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../state/context.js';
import { add, boundsOf } from '../../state/geometry.js';
import { count, formatNumber } from '../../state/text.js';
import { Facts } from '../controls/controls.js';
import { useAnalysis } from './analyst.js';
import { useScope, useSketch } from './hooks.js';
import { COLORS, Key, Outcome, pieceName, Row } from './parts.js';

const MOST_SHOWN = 50;

export function Leaks({ planner }: PanelProps): VNode {
  const scope = useScope();
  const analysis = useAnalysis(planner, 'findRooms', scope);
  const [chosen, setChosen] = useState<number>();
  const { rooms = [], leaks = [], unknown = 0 } = analysis.answer ?? {};
  const sealed = rooms.filter((room) => room.sealed);
  const open = rooms.filter((room) => !room.sealed);

  useSketch(
    (sketch, cutHeight) => {
      const one = leaks.filter(({ id }) => id === chosen);
      const paths = (one.length > 0 ? one : leaks.slice(0, MOST_SHOWN)).map(({ path }) => path);
      const gaps = open.flatMap((room) => room.gaps).filter(([, y]) => cutHeight === null || y < cutHeight);
      const exposed = leaks.map(({ id }) => id);
      sketch.rooms(sealed, COLORS.safe, cutHeight);
      sketch.rooms(open, COLORS.warning, cutHeight);
      sketch.balls(gaps, 0.4, COLORS.warning, 1);
      sketch.pieces(planner.world, exposed, COLORS.danger, 0.8);
      sketch.paths(paths, COLORS.danger);
    },
    [analysis.answer, chosen],
  );

  function show({ id, path }: Leak): void {
    const bounds = boundsOf(path);
    setChosen(id === chosen ? undefined : id);
    if (bounds) planner.frameBox(add(bounds.min, [-6, -2, -6]), add(bounds.max, [6, 3, 6]));
  }

  return (
    <Outcome of={analysis}>
      {analysis.answer && (
        <>
          <p>{verdict(analysis.answer)}</p>
          <Facts
            rows={[
              ['Sealed rooms', formatNumber(sealed.length)],
              ['Rooms with gaps', formatNumber(open.length)],
              ['Storage in sealed rooms', formatNumber(sealed.reduce((sum, room) => sum + room.storage.length, 0))],
            ]}
          />
          <Key
            entries={[
              [COLORS.safe, 'Sealed'],
              [COLORS.warning, 'Open, and its gaps'],
              [COLORS.danger, 'The way to storage'],
            ]}
          />
          <ul class="list" aria-label="Leaks">
            {leaks.slice(0, MOST_SHOWN).map((leak) => (
              <Row
                key={leak.id}
                title={pieceName(planner.world, leak.id)}
                note={leak.path.length > 1 ? 'Reached through a gap' : 'Has no roof over it'}
                current={leak.id === chosen}
                onClick={() => show(leak)}
              />
            ))}
          </ul>
          {leaks.length > MOST_SHOWN && <p class="muted">And {formatNumber(leaks.length - MOST_SHOWN)} more.</p>}
          {unknown > 0 && <p class="muted">{count(unknown, 'structure')} of unknown shape may close some gaps.</p>}
          {scope.length > 0 && <p class="muted">This is the base that the camera looks at.</p>}
        </>
      )}
    </Outcome>
  );
}

function verdict({ rooms, leaks }: Enclosure): string {
  if (leaks.length > 0) return `${count(leaks.length, 'container')} can be reached without breaking anything.`;
  if (rooms.length === 0) return 'There are no rooms yet. A room needs walls all round and a roof.';
  return rooms.every((room) => room.sealed)
    ? 'No leaks: every room is sealed.'
    : 'Some rooms are open, but hold no storage.';
}
