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
  DecayForecast,
  Diff,
  Difference,
  Difficulty,
  FileDamage,
  FileReport,
  Found,
  GameGroup,
  GameVehicle,
  HandedOver,
  HandOverOptions,
  Holder,
  ImportReport,
  Inside,
  InsideOptions,
  ItemCount,
  Loss,
  LossOption,
  MapFrame,
  Match,
  OwnerChanges,
  OwnerCount,
  PruneFilter,
  Pruning,
  SaveInfo,
  Search,
  SkyBridge,
  Stash,
  StoredItem,
  Summary,
  Thing,
} from '../wasm/basewright.js';
export { unpackArchives } from './archives.js';
export * from './compare.js';
export { contentsToCsv } from './contents-csv.js';
export { chooseWorld, type FoundWorld, findLiveWorld, findWorlds } from './find.js';
export * from './game.js';
export * from './inside.js';
export { readGroups, readVehicles } from './level.js';
export { FILE_LIMIT } from './limits.js';
export * from './map.js';
export { type ModOptions, type Mods, readModFiles } from './mods.js';
export { isRelevantFile } from './names.js';
export { type Opened, type OpenOptions, openFiles } from './open.js';
export { type DrawMapOptions, drawMap, type MapPicture } from './picture/draw-map.js';
export type { LegendEntry } from './picture/legend.js';
export type { MissingFile } from './save.js';
export * from './upkeep.js';
