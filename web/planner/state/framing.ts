import { findBases } from 'basewright';
import type { Planner } from './planner.js';

export function frameLargestBase(planner: Planner): void {
  planner.frame(findBases(planner.world)[0]?.pieces ?? []);
}

/** Shows the selection, or else the largest base. */
export function frameSelection(planner: Planner): void {
  if (planner.selection.value.length > 0) planner.frame(planner.selection.value);
  else frameLargestBase(planner);
}
