import type { Stack } from 'basewright/core';

/** What a player carries. The server's is the real one, and the client has a copy. */
export class Bag {
  counts: Record<string, number> = { wood: 0, stone: 0 };

  /** True, or else what to tell the player: the answer that a hook or a condition gives. */
  affords(cost: readonly Stack[]): true | string {
    const lacking = cost.find(({ item, count }) => count > (this.counts[item] ?? 0));
    return lacking ? `Not enough ${lacking.item}.` : true;
  }

  give(stacks: readonly Stack[]): this {
    for (const { item, count } of stacks) this.counts[item] = (this.counts[item] ?? 0) + count;
    return this;
  }

  take(stacks: readonly Stack[]): this {
    return this.give(stacks.map(({ item, count }) => ({ item, count: -count })));
  }
}
