/** Who has what: building is paid for, and the axe earns it back. */
import type { Actor, Ray, Stack, World } from 'basewright';
import { Bag } from '../shared/bag.js';
import { ARM } from '../shared/protocol.js';

const AXE_DAMAGE = 50;
const HARVEST: Record<string, Stack[]> = {
  tree: [{ item: 'wood', count: 12 }],
  rock: [{ item: 'stone', count: 6 }],
};

export class Economy {
  readonly #world: World;
  readonly #bags = new Map<string, Bag>();

  constructor(world: World) {
    this.#world = world;
    // Each runs once for a whole step, so a refused one is never charged, and a batch cannot overspend.
    world.hook('commit', ({ cost }, by) => !by || this.bagOf(by).affords(cost));
    world.on('changed', ({ cost, refund }, by) => by && this.bagOf(by).take(cost).give(refund));
  }

  bagOf({ id }: Actor): Bag {
    const bag = this.#bags.get(id) ?? new Bag();
    this.#bags.set(id, bag);
    return bag;
  }

  /** The server decides what an axe hits, and how hard. Whatever a broken piece held up falls by itself. */
  swing(player: Actor, ray: Ray): void {
    const id = this.#world.raycast(ray, ARM)?.id;
    const piece = id && this.#world.get(id);
    if (!piece) return;
    const result = this.#world.damage(piece.id, { amount: AXE_DAMAGE, direction: ray.direction }, player);
    if (result.ok) this.bagOf(player).give(HARVEST[piece.item] ?? []);
  }
}
