export { Daylight } from './daylight.js';
export { healthColor, itemColor, ownerColor, SUPPORT_COLORS, THEMES, type Theme } from './look/palette.js';
export type { GhostOptions } from './overlays/ghosts.js';
export type { GridOptions } from './overlays/grid.js';
export type { Hit } from './picking.js';
export type { ItemLook } from './pieces/custom.js';
export type { ColorBy } from './pieces/painter.js';
export { type Cutaway, WorldView, type WorldViewOptions } from './world-view.js';
