import type { PieceId } from 'basewright';
import { MathUtils } from 'three';

/** From shut to wide open, in milliseconds. */
const DURATION = 350;

interface Swing {
  /** From 0, shut, to 1. */
  progress: number;
  /** The time of its last frame. */
  movedAt?: number;
}

/** How far each door has swung. One that is seen for the first time is drawn as it is, with no motion. */
export class Swings {
  readonly #isOpen = new Map<PieceId, boolean>();
  readonly #moving = new Map<PieceId, Swing>();

  /** From 0 to 1. A door that was last seen the other way starts to move. */
  see(id: PieceId, isOpen: boolean): number {
    if (this.#isOpen.get(id) === !isOpen && !this.#moving.has(id)) this.#moving.set(id, { progress: Number(!isOpen) });
    this.#isOpen.set(id, isOpen);
    return MathUtils.smoothstep(this.#moving.get(id)?.progress ?? Number(isOpen), 0, 1);
  }

  forget(id: PieceId): void {
    this.#isOpen.delete(id);
    this.#moving.delete(id);
  }

  /** Moves the doors on to a time in milliseconds, and returns those that need drawing again. */
  advance(now: number): PieceId[] {
    const moved = [...this.#moving.keys()];
    for (const [id, swing] of this.#moving) {
      const goal = Number(this.#isOpen.get(id));
      const step = (now - (swing.movedAt ?? now)) / DURATION;
      swing.progress += MathUtils.clamp(goal - swing.progress, -step, step);
      swing.movedAt = now;
      if (Math.abs(goal - swing.progress) < 1e-6) this.#moving.delete(id);
    }
    return moved;
  }
}
