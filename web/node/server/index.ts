export { ServerError } from '../error.js';
export type { Authenticate, Player } from './admission.js';
export type { ServeOptions } from './options.js';
export type { Mode, Plugin, PluginContext } from './plugins.js';
export type { GuestMessage, Person, RoomMessage } from './presence.js';
export { type Server, serve } from './serve.js';
