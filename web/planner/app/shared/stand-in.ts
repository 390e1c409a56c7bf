import type { World } from 'basewright';

/** A replica's world takes no commands, so trials run in a fork. Its first trial copies the state, so it is kept. */
export class StandIn {
  readonly #original: World;
  #copy: World | null = null;

  constructor(original: World) {
    this.#original = original;
    original.on('changed', () => this.free());
    original.on('reconfigured', () => this.free());
  }

  get world(): World {
    this.#copy ??= this.#original.fork();
    return this.#copy;
  }

  free(): void {
    this.#copy?.free();
    this.#copy = null;
  }
}
