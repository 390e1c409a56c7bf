/** The game of `examples/islands`, as several processes. Paths are from the project's root. */
import { once } from 'node:events';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client, type Room } from '@colyseus/sdk';
import { type JoinedWorld, type JoinOptions, joinWorld } from 'basewright/colyseus/client';
import { freePort, HOST, Postgres, Redis, Service } from './services.js';

export class GameServer extends Service {
  readonly port: number;

  static async start(env: NodeJS.ProcessEnv, cwd?: string): Promise<GameServer> {
    const server = new GameServer(await freePort(), env, cwd);
    await server.start();
    return server;
  }

  private constructor(port: number, env: NodeJS.ProcessEnv, cwd?: string) {
    const probe = pathToFileURL('bench/cluster/probe.mjs').href;
    super([process.execPath, '--expose-gc', '--import', probe, resolve('examples/islands/server.js')], {
      cwd,
      env: { PATH: process.env.PATH, NODE_ENV: 'production', HOST, PORT: `${port}`, ...env },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      ready: /Listening/,
      killer: 'SIGKILL',
    });
    this.port = port;
  }

  async usage(): Promise<{ bytes: number; cpuSeconds: number }> {
    if (!this.child) throw new Error('it has not started');
    this.child.send('usage');
    return (await once(this.child, 'message'))[0];
  }
}

let turn = 0;

/** Each try goes to the next server, dead or alive, as it would behind the simplest load balancer. */
export function visit(
  servers: readonly GameServer[],
  asked: { world: string; key?: string },
  options?: JoinOptions,
): Promise<JoinedWorld<Room>> {
  let next = turn++;
  const join = () =>
    new Client(`http://${HOST}:${servers[next++ % servers.length].port}`).joinOrCreate('island', asked);
  return joinWorld(join, options);
}

export class Cluster {
  readonly servers: GameServer[] = [];

  private constructor(
    readonly postgres: Postgres,
    readonly redis: Redis,
  ) {}

  static async start(size: number): Promise<Cluster> {
    const cluster = new Cluster(...(await Promise.all([Postgres.start(), Redis.start()])));
    await cluster.grow(size);
    return cluster;
  }

  async grow(more: number): Promise<void> {
    const env = { DATABASE_URL: this.postgres.url, REDIS_HOST: HOST, REDIS_PORT: `${this.redis.port}` };
    this.servers.push(...(await Promise.all(Array.from({ length: more }, () => GameServer.start(env)))));
  }

  /** The server that a client is connected to. */
  hostOf({ room }: JoinedWorld<Room>): GameServer | undefined {
    return this.servers.find(({ port }) => room?.connection.url?.includes(`:${port}/`));
  }

  async stop(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.stop()));
    await Promise.all([this.postgres.remove(), this.redis.stop()]);
  }
}
