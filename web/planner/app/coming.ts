/** Package functions that the planner calls and that are not released yet. Delete each as it arrives. */
import type { Item, Owner, World } from 'basewright';

const missing = (what: string): never => {
  throw new Error(`${what} is not available yet.`);
};
type Lines = { name: string; count: number }[];
export const findBases = (world: World): { pieces: Uint32Array; owners: { owner: Owner | null }[] }[] =>
  world.size > 0 ? [{ pieces: world.ids(), owners: [] }] : [];
export const billOfMaterials = (
  _: World,
  _ids?: readonly number[],
): Record<'supplies' | 'pieces' | 'withoutRecipe', Lines> => ({ supplies: [], pieces: [], withoutRecipe: [] });
export const billToCsv = (_: unknown): string => missing('CSV');
export const guessItems = (_: World): (Item & { confidence: number })[] => [];
