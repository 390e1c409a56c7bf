import type { World } from 'basewright';

/** Thrown to roll a transaction back. */
class Outcome<T> {
  readonly value: T;

  constructor(value: T) {
    this.value = value;
  }
}

/** Gives back what `trial` finds out, and takes back what it has changed. No listener hears of it. */
export function rehearse<T>(world: World, trial: (world: World) => T): T {
  try {
    return world.transaction(() => {
      throw new Outcome(trial(world));
    });
  } catch (thrown) {
    if (thrown instanceof Outcome) return thrown.value;
    throw thrown;
  }
}
