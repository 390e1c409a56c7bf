import { findBases } from 'basewright';
import type { Planner } from './planner.js';

export function frameLargestBase(planner: Planner): void {
  planner.frame(findBases(planner.world)[0]?.pieces ?? []);
}
