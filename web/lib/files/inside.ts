/** What is in a game save's barricades. */
import { asOptions } from '../arguments.js';
import type { BaseSurvey, ContentsCount, Found, Inside, InsideOptions, Search } from '../wasm/basewright.js';
import { World } from '../world.js';

/** Lists what barricades hold: pieces first, then barricades on vehicles, then trunks that are not empty. */
export function lookInside(world: World, options: InsideOptions = {}): Inside[] {
  return World.coreOf(world).handle.lookInside(options);
}

/** Counts what barricades hold, with those on vehicles, and the states that could not be read. */
export function countContents(world: World): ContentsCount {
  return World.coreOf(world).handle.countContents();
}

/** Finds where an item is stored, or which signs have some words: how many and whose, the largest first. */
export function searchWorld(world: World, search: Search): Found {
  return World.coreOf(world).handle.searchWorld(search);
}

/** The size, stored items and sky bridges of each base, in the order of `findBases` with the same `gap`. */
export function surveyBases(world: World, options: { gap?: number | undefined } = {}): BaseSurvey[] {
  return World.coreOf(world).handle.surveyBases(asOptions(options, { gap: 'number' }).gap);
}
