import { isTyping } from '../keyboard.js';
import type { Steering } from './rig.js';

/** By physical key, so that the cluster keeps its shape on any layout. */
const AXES = [
  ['KeyA', 'KeyD'],
  ['KeyQ', 'KeyE'],
  ['KeyS', 'KeyW'],
] as const;
const HURRY = 3;

/** The movement keys that are being held. */
export class SteeringKeys {
  readonly #held = new Set<string>();
  #hurries = false;

  constructor(onPress: () => void) {
    addEventListener('keydown', (event) => {
      this.#hurries = event.shiftKey;
      if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
      this.#held.add(event.code);
      if (this.steering) onPress();
    });
    addEventListener('keyup', (event) => {
      this.#hurries = event.shiftKey;
      this.#held.delete(event.code);
    });
    addEventListener('blur', () => this.#held.clear());
  }

  get steering(): Steering | null {
    const [right = 0, up = 0, forward = 0] = AXES.map(
      ([less, more]) => (Number(this.#held.has(more)) - Number(this.#held.has(less))) * (this.#hurries ? HURRY : 1),
    );
    return right || up || forward ? [right, up, forward] : null;
  }
}
