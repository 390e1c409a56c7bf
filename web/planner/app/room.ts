import { effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Workbench } from '../panels/workbench.js';

function matching(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener('change', () => (matches.value = media.matches));
  return matches;
}

/** Whether the window has room for the palette or a panel beside the scene, but not for both. */
export const isCramped = matching('(width < 1200px)');
const isPhone = matching('(width < 640px), (height < 520px)');

/** In a small window the palette and the panels take turns, and on a phone a chosen piece puts the palette away. */
export function keepRoomForTheScene({ panel, paletteOpen, toolbox }: Workbench): void {
  effect(() => {
    if (isCramped.value && panel.value) paletteOpen.value = false;
  });
  effect(() => {
    if (paletteOpen.value && isCramped.peek()) panel.value = '';
  });
  toolbox.active.subscribe(({ name }) => {
    if (isPhone.peek() && (name === 'build' || name === 'stamp')) paletteOpen.value = false;
  });
}
