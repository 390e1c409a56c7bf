import { asFunction, asObject, asOptions, asString, invalid } from '../arguments.js';
import type { Core } from '../core.js';
import { BasewrightError } from '../error.js';
import { type Actor, AuthorityHandle, type Command } from '../wasm/basewright.js';
import { World } from '../world.js';
import { Backlogs } from './backlogs.js';
import { type Connection, type ConnectionOptions, NOT_READING, Outlet } from './connection.js';
import { asMessage } from './messages.js';

/** One more than the core takes, so that it refuses a longer message without all of it being copied in. */
const MOST_BYTES_TO_COPY = (256 << 10) + 1;

type CommandName = Command extends infer Each ? (Each extends object ? keyof Each : never) : never;
/** These ignore their actor, so only editors may give them. */
type TrustedCommand = 'spawn' | 'remove' | 'removeAll' | 'setTransform' | 'setOwner' | 'advance';

export interface AuthorityOptions {
  /** How many regions a client sees each way from its own. Default: 2, a 5 × 5 block. */
  interest?: number | 'all' | undefined;
  /** What clients may ask besides `place`, `salvage` and `setData`. Bound the amounts with hooks. */
  allow?: readonly Exclude<CommandName, TrustedCommand | 'setSecret'>[] | undefined;
  /** What clients other than editors may not ask, of what they may by default. */
  deny?: readonly CommandName[] | undefined;
  /** What no client may ask, not even an editor. */
  forbid?: readonly CommandName[] | undefined;
  /** Lets a client say where it looks. Its reach still counts from where the host says it stands. */
  trustPosition?: boolean | undefined;
  /** For each player, in bursts of four seconds' worth. Default: 50. */
  requestsPerSecond?: number | undefined;
  /**
   * Is given every change as an entry for `replay`, before any client hears of it. If it throws while `refusable` is
   * true, the client's request is refused and nothing changes. It must not use the world.
   */
  journal?: ((entry: Uint8Array, refusable: boolean) => void) | undefined;
}

/**
 * Owns a world for its clients: it decides their requests, and sends each what it may see.
 *
 * Commands given to the world directly reach the clients too. Messages are sent before the call that caused them
 * returns. Calls made during a hook or a transaction take effect when that is over.
 */
export class Authority {
  readonly #core: Core;
  #handle: AuthorityHandle | null;
  readonly #outlets = new Map<number, Outlet>();
  readonly #backlogs = new Backlogs();
  /** Calls that wait for the world to be idle, and then messages that wait their turn. */
  readonly #calls = new Queue();
  readonly #deliveries = new Queue();
  #bursts = 0;
  #isRetrying = false;

  constructor(world: World, options: AuthorityOptions = {}) {
    this.#core = World.coreOf(world);
    const { journal, ...rest } = asObject(options, 'options');
    const seesAll = rest.interest === 'all';
    if (seesAll) delete rest.interest;
    if (rest.requestsPerSecond === Number.POSITIVE_INFINITY) rest.requestsPerSecond = Number.MAX_SAFE_INTEGER;
    const store = journal === undefined ? undefined : guarded(asFunction(journal, 'options.journal'));
    this.#handle = AuthorityHandle.create(this.#core.handle, rest, seesAll, store);
    this.#core.afterCommand.add(this.#pump);
  }

  /** Lets a client in as this actor. One with no position sees what is around the origin, and has no limit of reach. */
  connect(actor: Actor, send: (message: Uint8Array) => void, options: ConnectionOptions = {}): Connection {
    asOptions(options, { editor: 'boolean', onClose: 'function', buffered: 'function', pace: 'function' });
    const outlet = new Outlet(asFunction(send, 'send'), options, () => whileOpen((handle) => handle.release(id)));
    if (!this.#handle || this.#core.isFreed) throw new BasewrightError('freed', 'this authority has been closed');
    const id = this.#handle.connect(actor, options.editor === true, options.pace !== undefined);
    const identity = { type: actor.type, id: actor.id };
    const whileOpen = (call: (handle: AuthorityHandle) => void): void =>
      this.#whenIdle((handle) => outlet.isClosed || call(handle));
    this.#outlets.set(id, outlet);
    if (options.buffered) this.#backlogs.add(id, identity, outlet);
    this.#pump();
    return {
      receive: (message) => {
        const bytes = asMessage(message).slice(0, MOST_BYTES_TO_COPY);
        whileOpen((handle) => this.#receive(handle, id, bytes));
      },
      update: (actor) => {
        const change = withoutIdentity(asObject(actor, 'actor'), identity);
        whileOpen((handle) => handle.update(id, change));
      },
      sees: (point) => this.#handle?.sees(id, point) ?? false,
      close: (reason) => this.#close(id, typeof reason === 'string' ? reason : null),
      get closed() {
        return outlet.isClosed;
      },
      get reason() {
        return outlet.reason;
      },
    };
  }

  /** Closes every connection with this reason, and lets go of the world. */
  close(reason = 'the server has stopped'): void {
    asString(reason, 'reason');
    for (const id of [...this.#outlets.keys()]) this.#close(id, reason);
    this.#whenIdle((handle) => {
      this.#flush(handle);
      this.#free();
    });
    // A world that has been freed is never idle again.
    if (this.#core.isFreed) this.#free();
  }

  /** The core holds the journal, and so all that the journal can reach, where no garbage collector looks. */
  #free(): void {
    this.#core.afterCommand.delete(this.#pump);
    this.#handle?.free();
    this.#handle = null;
  }

  #receive(handle: AuthorityHandle, id: number, message: Uint8Array): void {
    const reason = handle.receive(this.#core.handle, id, message, performance.now() / 1000);
    if (reason !== undefined) this.#close(id, reason);
    this.#core.notify(undefined);
  }

  #close(id: number, reason: string | null): void {
    this.#closeSoon(id, reason);
    this.#pump();
  }

  /** For use while pumping: thousands of connections can fail at once, and a nested pump for each would be too deep. */
  #closeSoon(id: number, reason: string | null): void {
    const outlet = this.#outlets.get(id);
    if (!outlet || outlet.isClosed) return;
    [outlet.isClosed, outlet.reason] = [true, reason];
    this.#backlogs.remove(id);
    if (reason === null) this.#outlets.delete(id);
    this.#calls.push(() => {
      const handle = this.#handle;
      if (!handle) return;
      handle.close(id, reason ?? undefined);
      this.#flush(handle);
      this.#deliveries.push(() => this.#outlets.delete(id) && outlet.announceClose());
    });
  }

  /** A call that need not wait throws to its caller. */
  #whenIdle(call: (handle: AuthorityHandle) => void): void {
    const handle = this.#idleHandle();
    if (handle && this.#calls.isEmpty) call(handle);
    else this.#calls.push(() => this.#handle && call(this.#handle));
    this.#pump();
  }

  #idleHandle(): AuthorityHandle | null {
    return !this.#core.isFreed && this.#handle?.isIdle(this.#core.handle) ? this.#handle : null;
  }

  /** A transport may call back in while it sends. Then the inner call goes on with the same queues, in order. */
  readonly #pump = (): void => {
    const handle = this.#idleHandle();
    if (!handle) this.#retrySoon();
    else this.#calls.drain();
    if (handle && handle === this.#idleHandle()) this.#flush(handle);
    this.#deliveries.drain();
    if (!this.#calls.isEmpty && this.#idleHandle()) this.#pump();
  };

  /** A transaction that is rolled back tells nobody that it is over. */
  #retrySoon(): void {
    if (this.#isRetrying || !this.#handle || this.#core.isFreed) return;
    this.#isRetrying = true;
    queueMicrotask(() => {
      this.#isRetrying = false;
      this.#pump();
    });
  }

  #flush(handle: AuthorityHandle): void {
    const list = handle.flush(this.#core.handle) ?? [];
    if (list.length === 0) return;
    const burst = ++this.#bursts;
    this.#deliveries.push(() => this.#backlogs.trim((id) => this.#closeSoon(id, NOT_READING)));
    let next = 0;
    const deliver = (): void => {
      const id: number = list[next++];
      const message: Uint8Array | null = list[next++];
      const outlet = this.#outlets.get(id);
      const fault = message ? outlet?.send(message, burst) : outlet?.announceWaiting();
      if (fault !== undefined) this.#closeSoon(id, fault);
    };
    for (let index = 0; index < list.length; index += 2) this.#deliveries.push(deliver);
  }
}

/** Makes the change that a journal was given, in a world that is as it was just before. It runs no hooks. */
export function replay(world: World, entry: Uint8Array): void {
  const core = World.coreOf(world);
  core.notify(core.handle.replay(entry));
}

/** Tasks in order. One may add others, or drain the rest itself. */
class Queue {
  #tasks: (() => unknown)[] = [];
  #next = 0;

  get isEmpty(): boolean {
    return this.#next === this.#tasks.length;
  }

  push(task: () => unknown): void {
    this.#tasks.push(task);
  }

  drain(): void {
    if (this.isEmpty) return;
    while (!this.isEmpty) {
      try {
        this.#tasks[this.#next++]?.();
      } catch (error) {
        // Its own caller has returned, and whoever drains is not to blame.
        console.error('A call on a Basewright connection threw:', error);
      }
    }
    [this.#tasks, this.#next] = [[], 0];
  }
}

function guarded(journal: NonNullable<AuthorityOptions['journal']>) {
  return (entry: Uint8Array, refusable: boolean): boolean => {
    try {
      journal(entry, refusable);
      return true;
    } catch (error) {
      if (!refusable) console.error('A Basewright journal threw, and may lack a change:', error);
      return false;
    }
  };
}

/** A host may pass the whole actor again, as long as it is the same one. */
function withoutIdentity(actor: Partial<Actor>, identity: Pick<Actor, 'type' | 'id'>): object {
  const { type = identity.type, id = identity.id, ...change } = actor;
  if (type !== identity.type || id !== identity.id) throw invalid("a connection's identity cannot change");
  return change;
}
