export type { ClientRoom } from './link.js';
/** @internal For `basewright/colyseus`. */
export { type Denied, WIRE } from './protocol.js';
export { type JoinedWorld, type JoinOptions, joinWorld } from './visit.js';
