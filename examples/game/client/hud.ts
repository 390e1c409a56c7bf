/** The words and icons over the picture. Names come from other players, so they are only ever set as text. */
import type { Piece, Snap, World } from 'basewright/core';
import type { Bag } from '../shared/bag.js';
import { HOTBAR, priceOf } from './hands.js';

const element = (id: string) => document.getElementById(id) as HTMLElement;

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function fillHotbar(world: World, iconOf: (item: string | null) => string): void {
  for (const item of HOTBAR) {
    const slot = element('hotbar').appendChild(document.createElement('li'));
    const price = item ? priceOf(world, item).map(({ item, count }) => `${count} ${item}`) : ['Axe'];
    slot.append(Object.assign(new Image(), { src: iconOf(item), alt: item ?? 'axe' }), price.join(', '));
  }
}

export function showHeld(slot: number, { counts }: Bag): void {
  for (const [index, each] of [...element('hotbar').children].entries()) each.classList.toggle('held', index === slot);
  write('bag', `${counts.wood} wood · ${counts.stone} stone`);
}

export function showGhost(world: World, { placement, verdict, stability }: Snap): void {
  const note = typeof stability === 'number' ? `${Math.round(stability * 100)}% stable` : 'fits';
  write('aimed', `${world.catalog.get(placement.item)?.name} · ${verdict.ok ? note : verdict.message}`);
}

export function showTarget(world: World, piece: Piece | undefined): void {
  const notes = piece ? [world.catalog.get(piece.item)?.name, piece.owner?.id, piece.locked && 'locked'] : [];
  write('aimed', notes.filter(Boolean).join(' · '));
}

export function showShelter({ roofed, enclosed }: ReturnType<World['shelterAt']>): void {
  write('shelter', enclosed ? 'Sheltered' : roofed ? 'Under a roof' : 'In the open');
}

export function say(news: string): void {
  if (!news) return;
  write('news', news);
  element('news').animate({ opacity: [1, 1, 1, 0] }, { duration: 4000, fill: 'forwards' });
}
