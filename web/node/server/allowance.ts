/** Work that may be done at a rate. It is charged afterwards, when its size is known, so it can run into debt. */
export class Allowance {
  readonly #perSecond: number;
  readonly #burst: number;
  #used = 0;
  #usedAt = performance.now();

  /** `seconds` is how much can be saved up. */
  constructor(perSecond: number, seconds: number) {
    [this.#perSecond, this.#burst] = [perSecond, perSecond * seconds];
  }

  /** The part of what can be saved up that is used now. Over 1, it is in debt. */
  get load(): number {
    return this.#catchUp() / this.#burst;
  }

  get isSpent(): boolean {
    return this.load > 1;
  }

  charge(work: number): void {
    this.#used = this.#catchUp() + work;
  }

  #catchUp(): number {
    const now = performance.now();
    if (now > this.#usedAt) this.#used = Math.max(0, this.#used - ((now - this.#usedAt) / 1000) * this.#perSecond);
    this.#usedAt = now;
    return this.#used;
  }
}
