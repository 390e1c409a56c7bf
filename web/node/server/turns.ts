import { Allowance } from './allowance.js';

/** A message costs as much as tens of changes in one do, so those that can wait get this many. */
const TURNS_A_SECOND = 5000;
const SAVED_SECONDS = 0.02;
const PAUSE_MS = 2;

/** Says when each client is sent what can wait, such as gathered changes: at once while few wait, and else in turn. */
export class Turns {
  readonly #allowance = new Allowance(TURNS_A_SECOND, SAVED_SECONDS);
  /** Those who have waited longest come first. */
  readonly #waiting = new Set<() => void>();
  #isDue = false;

  readonly add = (release: () => void): void => {
    this.#waiting.add(release);
    if (!this.#isDue) queueMicrotask(this.#take);
    this.#isDue = true;
  };

  releaseAll(): void {
    for (const release of this.#waiting) release();
    this.#waiting.clear();
  }

  readonly #take = (): void => {
    for (const release of this.#waiting) {
      if (this.#allowance.isSpent) break;
      this.#allowance.charge(1);
      this.#waiting.delete(release);
      release();
    }
    this.#isDue = this.#waiting.size > 0;
    if (this.#isDue) setTimeout(this.#take, PAUSE_MS).unref();
  };
}
