/** The two ends of a scripted session. Each is played alone, against the other's bytes. Messages are in hex. */
import { BasewrightError, type World } from 'basewright';
import { Authority, type Connection, Replica } from 'basewright/net';
import { ACTORS, type Client, type Script, type Step } from './scripts.js';

export type Notices = Partial<Record<Client, string[]>>;

/** What one step put on the wire, and what the clients made of it. */
export interface Exchange {
  name: string;
  requests: string[];
  notices: Notices;
  understood: { answer: unknown; replicas: unknown };
}

const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');
const fromHex = (hex: string): Uint8Array => Buffer.from(hex, 'hex');

/** What later releases add to a notice. It is framed as a notice that never ends, which version 0.1.0 drops. */
const isAside = (message: Uint8Array): boolean => toHex(message).startsWith('01027f');

export class Server {
  readonly #world: World;
  readonly #authority: Authority;
  readonly #connections = {} as Record<Client, Connection>;
  #sent: Notices = {};

  constructor(script: Script) {
    this.#world = script.world();
    this.#authority = new Authority(this.#world, script.options);
  }

  answer(step: Step, requests: string[]): Notices {
    this.#sent = {};
    if ('joins' in step) this.#connect(step.joins);
    else if ('host' in step) step.host(this.#world, this.#connections);
    else for (const request of requests) this.#connections[step.by].receive(fromHex(request));
    return this.#sent;
  }

  #connect(client: Client): void {
    const send = (message: Uint8Array): void => {
      if (isAside(message)) return;
      this.#sent[client] = [...(this.#sent[client] ?? []), toHex(message)];
    };
    this.#connections[client] = this.#authority.connect(ACTORS[client], send, { editor: client === 'editor' });
  }
}

export class Clients {
  readonly #replicas = new Map<string, Replica>();
  #sent: string[] = [];
  #removals: unknown[] = [];
  #answer: Promise<unknown> | null = null;

  ask(step: Step): string[] {
    this.#sent = [];
    this.#answer = 'ask' in step ? step.ask(this.#replica(step.by)).catch(describeError) : null;
    return this.#sent;
  }

  async read(notices: Notices): Promise<Exchange['understood']> {
    const replicas = Object.entries(notices).map(([client, messages]) => {
      const replica = this.#replica(client);
      this.#removals = [];
      for (const message of messages) replica.receive(fromHex(message));
      const { status, reason, actor, editor, canUndo, canRedo, world } = replica;
      const seen = { ids: [...world.ids()], digest: world.digest(), removals: this.#removals };
      return [client, { status, reason, actor, editor, canUndo, canRedo, ...seen }];
    });
    return JSON.parse(
      JSON.stringify({ answer: await this.#answer, replicas: Object.fromEntries(replicas) }, withoutPrices),
    );
  }

  #replica(client: string): Replica {
    const known = this.#replicas.get(client);
    if (known) return known;
    const replica = new Replica((message) => this.#sent.push(toHex(message)));
    replica.world.on('removed', ({ piece, cause, ragdoll }) => this.#removals.push([piece.id, cause, ragdoll]));
    this.#replicas.set(client, replica);
    return replica;
  }
}

const withoutPrices = (key: string, value: unknown): unknown =>
  key === 'cost' || key === 'refund' ? undefined : value;

function describeError(error: unknown): object {
  if (!(error instanceof BasewrightError)) throw error;
  return { code: error.code, message: error.message };
}

/** Plays both ends against each other. A golden file is this, as gzipped JSON. */
export async function record(script: Script): Promise<Exchange[]> {
  const [server, clients] = [new Server(script), new Clients()];
  const exchanges: Exchange[] = [];
  for (const step of script.steps) {
    const requests = clients.ask(step);
    const notices = server.answer(step, requests);
    exchanges.push({ name: step.name, requests, notices, understood: await clients.read(notices) });
  }
  return exchanges;
}
