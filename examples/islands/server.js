// One process of a game with many islands. docs/multiplayer.md says how to run one, or several.
import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Island, store } from './island.js';

const { HOST = '127.0.0.1', PORT = '2567', PUBLIC_ADDRESS, REDIS_HOST, REDIS_PORT } = process.env;
// Colyseus doesn't recover from a Redis command that has given up.
const redis = { host: REDIS_HOST, port: Number(REDIS_PORT ?? 6379), maxRetriesPerRequest: null };

const server = new Server({
  transport: new WebSocketTransport(),
  publicAddress: PUBLIC_ADDRESS ?? `${HOST}:${PORT}`,
  greet: false,
  ...(REDIS_HOST && { presence: new RedisPresence(redis), driver: new RedisDriver(redis) }),
});
server.define('island', Island).filterBy(['world']);
server.onShutdown(() => store.close());
await server.listen(Number(PORT), HOST);
console.log(`Listening on ${HOST}:${PORT}`);
