export type {
  Area,
  BaseChanges,
  BaseSurvey,
  ChangeCounts,
  ChangeKind,
  Cleaned,
  CleanUpOptions,
  Collision,
  Contents,
  ContentsCount,
  Copied,
  CopyOptions,
  Diff,
  Difference,
  Found,
  GameGroup,
  GameVehicle,
  HandedOver,
  HandOverOptions,
  Holder,
  Inside,
  InsideOptions,
  MapFrame,
  Match,
  OwnerChanges,
  Search,
  SkyBridge,
  Stash,
  StoredItem,
  Thing,
  DecayForecast,
  Difficulty,
  FileDamage,
  FileReport,
  ImportReport,
  ItemCount,
  Loss,
  LossOption,
  OwnerCount,
  PruneFilter,
  Pruning,
  SaveInfo,
  Summary,
} from '../wasm/basewright.js';
export { unpackArchives } from './archives.js';
export { chooseWorld, type FoundWorld, findLiveWorld, findWorlds } from './find.js';
export * from './game.js';
export { FILE_LIMIT } from './limits.js';
export { type ModOptions, type Mods, readModFiles } from './mods.js';
export { isRelevantFile } from './names.js';
export { type Opened, type OpenOptions, openFiles } from './open.js';
export type { MissingFile } from './save.js';
export * from './upkeep.js';
export * from './compare.js';
export * from './inside.js';
export { readGroups, readVehicles } from './level.js';
export * from './map.js';
