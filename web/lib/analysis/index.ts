/** Questions about a world. None of them changes it. */
import type {
  Base,
  Bill,
  Enclosure,
  Item,
  PieceId,
  RaidOptions,
  RaidPlan,
  Vec3,
  WeakPoint,
  WeakPointOptions,
} from '../wasm/basewright.js';
import { World } from '../world.js';

export type {
  Base,
  Bill,
  BillLine,
  Enclosure,
  Leak,
  Prism,
  RaidOptions,
  RaidPlan,
  RaidStep,
  Room,
  RoomCost,
  Share,
  WeakPoint,
  WeakPointOptions,
} from '../wasm/basewright.js';
export { basesToCsv, billToCsv } from './csv.js';

/** What these pieces, or else all, cost to build, down to raw supplies. */
export function billOfMaterials(world: World, ids?: ArrayLike<PieceId>): Bill {
  return World.coreOf(world).handle.billOfMaterials(ids);
}

/**
 * The world's bases, largest first. Pieces whose pivots are at most `gap` metres apart belong together even without a
 * link; the default is two edges of the grid.
 */
export function findBases(world: World, options: { gap?: number } = {}): Base[] {
  return World.coreOf(world).handle.findBases(options);
}

/** The rooms and leaks of the bases that these pieces are in, or else of the whole world. */
export function findRooms(world: World, ids?: ArrayLike<PieceId>): Enclosure {
  return World.coreOf(world).handle.findRooms(ids);
}

/** The structures that alone hold up other structures, the one that brings down the most pieces first. */
export function findWeakPoints(world: World, options: WeakPointOptions = {}): WeakPoint[] {
  return World.coreOf(world).handle.findWeakPoints(options);
}

/**
 * The cheapest way that was found from outside to a piece or a place, or null if none was. Furniture is to be reached;
 * a structure, or what closes an opening, is to be destroyed.
 */
export function planRaid(world: World, target: PieceId | Vec3, options: RaidOptions = {}): RaidPlan | null {
  return World.coreOf(world).handle.planRaid(target, options);
}

/**
 * Definitions, ready for `Catalog.with`, for the unknown structure items. Each keeps that item's key and its `legacyId`
 * or `guid`, and has the flag `guessed`. `confidence` runs from 0, for no evidence, to 1.
 */
export function guessItems(world: World): (Item & { confidence: number })[] {
  const guesses: { item: Item; confidence: number }[] = World.coreOf(world).handle.guessItems();
  return guesses.map(({ item, confidence }) => ({ ...item, confidence }));
}
