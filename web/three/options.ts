import type { ItemLook } from './look/item-looks.js';
import type { Theme } from './look/palette.js';

export interface WorldViewOptions {
  /** 'left' mirrors z, so that a base from a left-handed game such as Unturned looks as it does there. */
  handedness?: 'left' | 'right' | undefined;
  theme?: Theme | undefined;
  /** Whether to draw the world's terrain and obstacles. Default true. */
  scenery?: boolean | undefined;
  /** Whether pieces that collapse or are destroyed tumble down. Default true. */
  falling?: boolean | undefined;
  /** A game's own looks, by item key. */
  items?: Readonly<Record<string, ItemLook>> | undefined;
  /** The picture is out of date. It may fire many times for one frame, and keeps firing while something falls or swings. */
  onRedraw?: (() => void) | undefined;
  /** How much of the world has been read. A large one is read in slices, after the constructor has returned. */
  onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Hides each piece whose lowest point is at or above `height`, or with `ghost` leaves a trace of it. */
export interface Cutaway {
  height: number;
  ghost?: boolean | undefined;
}
