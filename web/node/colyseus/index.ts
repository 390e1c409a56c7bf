export { type AttachOptions, attachWorld, type RoomWorldOptions } from './attach.js';
export type { AttachedWorld } from './attachment.js';
export { WorldRoom } from './world-room.js';
