import type { PieceId, World } from 'basewright';
import type { ComponentChildren, VNode } from 'preact';
import { isGuessed, itemName } from '../../state/items.js';
import { Swatch } from '../controls/controls.js';
import type { Analysis } from './analyst.js';
import './analysis.css';

export const COLORS = { safe: '#1f9d63', warning: '#e8920c', danger: '#e03131', route: '#2a62dc', done: '#5f6978' };

export function pieceName(world: World, id: PieceId): string {
  const piece = world.get(id);
  return piece ? itemName(world.catalog, piece.item) : `Piece ${id}`;
}

/** An answer, dimmed while the next one is worked out, or else why there is none. */
export function Outcome({ of, children }: { of: Analysis<unknown>; children: ComponentChildren }): VNode {
  return (
    <div class="outcome" aria-busy={of.busy}>
      {of.error && !of.busy && <p class="callout">{of.error}</p>}
      {of.busy && (of.answer === undefined || of.isForOthers) && <p class="muted">Working it out…</p>}
      {children}
    </div>
  );
}

export function Key({ entries }: { entries: readonly (readonly [color: string, label: string])[] }): VNode {
  return (
    <ul class="key" aria-label="Colours">
      {entries.map(([color, label]) => (
        <li key={label}>
          <Swatch color={color} /> {label}
        </li>
      ))}
    </ul>
  );
}

interface RowProps {
  title: string;
  note: string;
  current?: boolean;
  onClick(): void;
}

export function Row({ title, note, current, onClick }: RowProps): VNode {
  return (
    <li>
      <button type="button" aria-current={current} onClick={onClick}>
        <strong>{title}</strong>
        <small>{note}</small>
      </button>
    </li>
  );
}

export function GuessNote({ world }: { world: World }): VNode | null {
  return world.catalog.items().some(isGuessed) ? (
    <p class="muted">
      Hatched pieces have guessed shapes and no armor. Drop the mods’ item files here for true answers.
    </p>
  ) : null;
}
