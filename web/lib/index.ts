export * from './analysis/index.js';
export { Catalog, checkKit } from './catalog.js';
export { BasewrightError } from './error.js';
export * from './files/index.js';
export { init } from './init.js';
export { HEIGHT, PILLAR, snapToGrid, WALL } from './lattice.js';
export type { WorldOptions } from './options.js';
export { Owner } from './owner.js';
export { setProfiling } from './profiling.js';
export type * from './types.js';
export type {
  Aabb,
  Actor,
  Arrangement,
  Batch,
  Blast,
  Box,
  Build,
  Cause,
  Command,
  Construct,
  Damage,
  Damaged,
  ErrorCode,
  Exploded,
  Form,
  FullRules,
  Hit,
  Item,
  Kind,
  KindRules,
  Link,
  Material,
  PieceData,
  PieceId,
  Placement,
  Preset,
  Price,
  Problem,
  Quat,
  Ray,
  RayFilter,
  Reason,
  Recipe,
  Refusal,
  Repair,
  Repaired,
  Rules,
  Salvaged,
  Shape,
  Shelter,
  Skipped,
  Slot,
  Spawn,
  Stack,
  Tier,
  Vec3,
  Weapon,
} from './wasm/basewright.js';
export { World } from './world.js';
