export { Authority, type AuthorityOptions, replay } from './net/authority.js';
export type { Connection, ConnectionOptions } from './net/connection.js';
export { Replica, type ReplicaOptions, type ReplicaStatus } from './net/replica.js';
