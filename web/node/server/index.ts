export type { Authenticate, Player } from './admission.js';
export { ServerError } from './error.js';
export type { Mode, ServeOptions } from './options.js';
export type { Plugin, PluginContext } from './plugins.js';
export type { GuestMessage, Person, RoomMessage } from './presence.js';
export { type Server, serve } from './serve.js';
