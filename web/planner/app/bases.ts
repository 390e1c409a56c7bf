import { findBases } from './coming.js';
import type { Planner } from './planner.js';

export type Base = ReturnType<typeof findBases>[number];

export function frameLargestBase(planner: Planner): void {
  planner.frame(findBases(planner.world)[0]?.pieces ?? []);
}
