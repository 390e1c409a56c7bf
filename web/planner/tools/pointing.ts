import { signal } from '@preact/signals';
import type { Item, Piece, PieceId, Vec3 } from 'basewright';
import { distance, levelDistance, onLevel } from '../state/geometry.js';
import { itemName } from '../state/items.js';
import type { Planner } from '../state/planner.js';
import { formatMetres } from '../state/text.js';
import { proposeCommands } from './placing.js';
import type { Aim, Hint, Proposal, Tool } from './tool.js';

/** For a tool that a finger uses with so many taps, on that target. */
export const clickOrTap = (taps: 1 | 2, target: string, purpose: string): Hint => ({
  mouse: `Click ${target} ${purpose}`,
  touch: `Tap ${target} ${taps === 2 ? 'twice ' : ''}${purpose}`,
});

/** A tool that acts on the piece under the pointer. */
export function pieceTool(planner: Planner, hint: Hint, propose: (piece: Piece, name: string) => Proposal): Tool {
  return {
    hint,
    propose({ hit }) {
      const piece = hit?.id ? planner.world.get(hit.id) : undefined;
      return piece ? { hover: [piece.id], ...propose(piece, itemName(planner.world.catalog, piece.item)) } : {};
    },
  };
}

/** With `boxes`, or with Shift held, a drag selects a rectangle; otherwise it moves the camera. */
export function selectTool({ selection }: Planner, boxes: boolean): Tool {
  const select = (ids: Iterable<PieceId>, extend: boolean): void => {
    selection.value = [...new Set([...(extend ? selection.value : []), ...ids])];
  };
  return {
    hint: boxes
      ? {
          mouse: 'Drag a box round pieces to select them. Shift adds.',
          touch: 'Drag a box round pieces to select them.',
        }
      : {
          mouse: 'Click to select, double-click for a whole base. Drag to look around, scroll to zoom.',
          touch: 'Tap to select. Drag to look around, pinch to zoom.',
        },
    propose(aim) {
      const id = aim.hit?.id;
      const click: Proposal = {
        hover: id ? [id] : [],
        act() {
          if (id && aim.shift && selection.value.includes(id))
            selection.value = selection.value.filter((other) => other !== id);
          else select(id ? [id] : [], aim.shift);
        },
      };
      if (!boxes && !aim.shift) return click;
      return { ...click, drag: (to) => ({ box: [aim, to], act: () => select(aim.boxTo(to), aim.shift) }) };
    },
  };
}

export function eyedropper(planner: Planner, take: (item: Item) => void): Tool {
  return pieceTool(planner, clickOrTap(1, 'a piece', 'to build more of it.'), (piece, name) => {
    const item = planner.world.catalog.get(piece.item);
    return item ? { label: name, act: () => take(item) } : { problem: 'This item is unknown, so it cannot be built.' };
  });
}

export const doorTool = (planner: Planner): Tool =>
  pieceTool(planner, clickOrTap(1, 'a door, gate, shutter or hatch', 'to open or shut it.'), ({ id, open }, name) => ({
    ...proposeCommands(planner, [{ use: { id } }], []),
    label: `${open ? 'Shut' : 'Open'} ${name}`,
  }));

export function measureTool(planner: Planner): Tool {
  const start = signal<Vec3 | null>(null);
  const finished = signal<Proposal | null>(null);
  const pointOf = ({ hit, ray }: Aim): Vec3 | null => hit?.point ?? onLevel(ray, planner.site.value.origin[1]);

  function span(from: Vec3, aim: Aim): Proposal {
    const to = pointOf(aim);
    if (!to) return {};
    const parts = `${formatMetres(levelDistance(from, to))} across, ${formatMetres(Math.abs(to[1] - from[1]))} up`;
    const shown: Proposal = { line: [from, to], label: `${formatMetres(distance(from, to))} (${parts})` };
    return {
      ...shown,
      act() {
        finished.value = shown;
        start.value = null;
      },
    };
  }

  return {
    hint: clickOrTap(1, 'two points,', 'or drag between them.'),
    propose(aim) {
      if (start.value) return span(start.value, aim);
      const point = pointOf(aim);
      if (!point) return finished.value ?? {};
      return {
        ...finished.value,
        act() {
          start.value = point;
        },
        drag: (to) => span(point, to),
      };
    },
  };
}
