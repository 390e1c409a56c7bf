export { Daylight } from './daylight.js';
export { formOf } from './kits/form-of.js';
export { type LoadedKit, type LoadKitOptions, loadKit } from './kits/load-kit.js';
export type { ItemLook } from './look/item-looks.js';
export {
  healthColor,
  itemColor,
  ownerColor,
  SUPPORT_COLORS,
  stabilityColor,
  THEMES,
  type Theme,
} from './look/palette.js';
export type { Cutaway, WorldViewOptions } from './options.js';
export type { GhostOptions } from './overlays/ghosts.js';
export type { GridOptions } from './overlays/grid.js';
export type { PieceIntersection } from './picking.js';
export type { ColorBy } from './pieces/painter.js';
export { WorldView } from './world-view.js';
