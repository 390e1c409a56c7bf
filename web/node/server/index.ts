export { ServerError } from '../error.js';
export { type FileStoreOptions, fileStore } from '../storage/file-store.js';
export { type PostgresStoreOptions, postgresStore } from '../storage/postgres/store.js';
export type { StoredWorld, WorldStore, WorldWriter } from '../storage/world-store.js';
export type { Authenticate, Player } from './admission.js';
export type { HostOptions, ServeOptions } from './options.js';
export type { Mode, Plugin, PluginContext } from './plugins.js';
export type { GuestMessage, Person, RoomMessage } from './presence.js';
export { type Server, serve } from './serve.js';
