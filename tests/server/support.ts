import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Placement } from 'basewright';
import { Replica } from 'basewright/net';
import { type RoomMessage, type ServeOptions, type Server, serve } from 'basewright/server';
import { onTestFinished } from 'vitest';
import { type ClientOptions, WebSocket } from 'ws';
import { COMMAND } from '../cli/run.js';
import { scratchFolder } from '../support/paths.js';

export const newWorldPath = (): string => join(scratchFolder(), 'world.bwld');

/** Floors with different numbers stand apart. */
export const floor = (number: number): Placement => ({
  item: 'floor_maple',
  position: [(number % 200) * 10, 0, Math.floor(number / 200) * 10],
});

/** A server in this process, on a free loopback port, until the test ends. */
export async function start(options: Partial<ServeOptions> = {}): Promise<Server> {
  const server = await serve({ port: 0, ...options, world: options.world ?? newWorldPath() });
  onTestFinished(() => server.close());
  return server;
}

/** The built command line's server, in a process of its own, until the test ends. */
export async function startProcess(world: string, ...flags: string[]) {
  const child = spawn(process.execPath, [COMMAND, 'serve', world, '--port', '0', ...flags]);
  const exited = once(child, 'close');
  onTestFinished(() => void child.kill('SIGKILL'));
  let complaints = '';
  child.stderr.on('data', (chunk) => {
    complaints += chunk;
  });
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited.then(() => [''])]);
  const url: string | undefined = line.match(/http:\S+/)?.[0];
  if (!url) throw new Error(complaints);
  return { child, exited, url, socketUrl: `ws://${new URL(url).host}/socket` };
}

export class Client {
  readonly socket: WebSocket;
  readonly replica: Replica;
  readonly heard: RoomMessage[] = [];
  /** Resolves to the WebSocket's closing code. */
  readonly closed: Promise<number>;

  private constructor(address: URL, options: ClientOptions, onReady: () => void) {
    this.socket = new WebSocket(address, options);
    this.replica = new Replica((message) => this.socket.send(message), {
      onStatus: (status) => status === 'ready' && onReady(),
    });
    this.socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary) this.replica.receive(data);
      else this.heard.push(JSON.parse(String(data)));
    });
    this.closed = new Promise((resolve) => this.socket.on('close', resolve));
    this.socket.on('close', () => this.replica.close());
    onTestFinished(() => this.socket.terminate());
  }

  /** Resolves once it has all that it can see, and rejects if the server turns it away. */
  static join(server: { socketUrl: string }, query: Record<string, string> = {}, options: ClientOptions = {}) {
    const address = new URL(server.socketUrl);
    for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
    return new Promise<Client>((resolve, reject) => {
      const client: Client = new Client(address, options, () => resolve(client));
      client.socket.on('error', reject);
    });
  }

  async place(number: number): Promise<number> {
    const result = await this.replica.place(floor(number));
    if (!result.ok) throw new Error(result.message);
    return result.id;
  }
}
