export { Daylight } from './daylight.js';
export { healthColor, itemColor, ownerColor, SUPPORT_COLORS, THEMES, type Theme } from './look/palette.js';
export type { Cutaway, WorldViewOptions } from './options.js';
export type { GhostOptions } from './overlays/ghosts.js';
export type { GridOptions } from './overlays/grid.js';
export type { ItemLook } from './pieces/custom.js';
export type { ColorBy } from './pieces/painter.js';
export { WorldView } from './world-view.js';
