/** Questions about a world. None of them changes it. */

import { asObject, asOptions } from '../arguments.js';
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
  WorldHandle,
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
export function findBases(world: World, options: { gap?: number | undefined } = {}): Base[] {
  return World.coreOf(world).handle.findBases(options);
}

/** The rooms and leaks of the bases that these pieces are in, or else of the whole world. */
export function findRooms(world: World, ids?: ArrayLike<PieceId>, options: DoorOptions = {}): Enclosure {
  return withDoors(world, asOptions(options, { openDoors: 'boolean' }), (handle) => handle.findRooms(ids));
}

export interface DoorOptions {
  /** Whether a door that stands open counts as a gap. Default: every door counts as shut. */
  openDoors?: boolean | undefined;
}

function withDoors<T>(world: World, options: DoorOptions, analyse: (handle: WorldHandle) => T): T {
  const { handle } = World.coreOf(world);
  if (!options.openDoors) return analyse(handle);
  const copy = handle.withoutOpenDoors();
  try {
    return analyse(copy);
  } finally {
    copy.free();
  }
}

/** The structures that alone hold up other structures, the one that brings down the most pieces first. */
export function findWeakPoints(world: World, options: WeakPointOptions = {}): WeakPoint[] {
  return World.coreOf(world).handle.findWeakPoints(options);
}

/**
 * The cheapest way that was found from outside to a piece or a place, or null if none was. Furniture is to be reached;
 * a structure, or what closes an opening, is to be destroyed.
 */
export function planRaid(
  world: World,
  target: PieceId | Vec3,
  options: RaidOptions & DoorOptions = {},
): RaidPlan | null {
  const { openDoors = false, ...rest } = asObject(options, 'options');
  return withDoors(world, asOptions({ openDoors }, { openDoors: 'boolean' }), (handle) =>
    handle.planRaid(target, rest),
  );
}

/**
 * Definitions, ready for `Catalog.with`, for the unknown structure items. Each keeps that item's key and its `legacyId`
 * or `guid`, and has the flag `guessed`. `confidence` runs from 0, for no evidence, to 1.
 */
export function guessItems(world: World): (Item & { confidence: number })[] {
  const guesses: { item: Item; confidence: number }[] = World.coreOf(world).handle.guessItems();
  return guesses.map(({ item, confidence }) => ({ ...item, confidence }));
}
