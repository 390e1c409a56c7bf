import { asFunction, invalid, isPromise } from './arguments.js';
import { BasewrightError } from './error.js';
import type { Actor, WorldHandle } from './wasm/basewright.js';

type Callback = (subject: never, by: Actor | null) => unknown;
type Delivery = [name: string, event: never, by: Actor | null];

/** Frames that are enough for any call into the core. */
const STACK_ROOM = 500;

/** A stack that overflows inside the core would leave the world borrowed for good, so it is made to overflow here. */
function checkStackRoom(frames: number): number {
  return frames === 0 ? 0 : checkStackRoom(frames - 1) + 1;
}

/** Callbacks by name, in the order they were added. Lists are replaced, so that one can change while it is walked. */
class Subscribers {
  readonly #lists = new Map<string, readonly { callback: Callback; isActive: boolean }[]>();

  /** `onEmpty` is called when the last callback of the name goes. */
  add(name: string, callback: Callback, onEmpty: () => void): () => void {
    const entry = { callback, isActive: true };
    this.#lists.set(name, [...(this.#lists.get(name) ?? []), entry]);
    return () => {
      if (!entry.isActive) return;
      entry.isActive = false;
      const others = this.#lists.get(name)?.filter((other) => other !== entry) ?? [];
      this.#lists.set(name, others);
      if (others.length === 0) onEmpty();
    };
  }

  *of(name: string): Generator<Callback> {
    for (const entry of this.#lists.get(name) ?? []) if (entry.isActive) yield entry.callback;
  }
}

/** What is behind a `World`, for the package's own use: its handle, and the callbacks that the core cannot hold. */
export class Core {
  /** Called after every command, before the listeners. An authority sends its messages here. */
  readonly afterCommand = new Set<() => void>();
  #handle: WorldHandle | null;
  readonly #hooks = new Subscribers();
  readonly #listeners = new Subscribers();
  /** A bit for each kind of event that has a listener. */
  #wanted = 0;
  #isCollecting = false;
  /** How many transactions are open. */
  #depth = 0;
  #waiting: Delivery[][] = [];

  constructor(handle: WorldHandle) {
    this.#handle = handle;
  }

  get isFreed(): boolean {
    return this.#handle === null;
  }

  get handle(): WorldHandle {
    if (!this.#handle) throw new BasewrightError('freed', 'this world has been freed');
    return this.#handle;
  }

  free(): void {
    this.#handle?.checkIdle('free');
    this.#handle?.free();
    this.#handle = null;
  }

  /** Tells everybody what the call that gave `result` has changed, and passes the result on. */
  notify<T>(result: T): T {
    for (const callback of this.afterCommand) callback();
    if (this.#isCollecting && this.#handle) {
      this.#isCollecting = this.#wanted !== 0;
      // A listener's own commands wait their turn, so that everybody hears events in the order they happened.
      if (this.#waiting.push(this.#handle.takeEvents(this.#wanted)) === 1) this.#deliver();
    }
    return result;
  }

  transaction<T>(commands: () => T): T {
    asFunction(commands, 'commands');
    if (this.#depth > 0) checkStackRoom(STACK_ROOM);
    const depth = this.handle.begin();
    this.#depth = depth + 1;
    let result: T;
    try {
      result = commands();
      if (isPromise(result)) throw invalid('a transaction cannot be async: it is over when its function returns');
    } catch (error) {
      this.#depth = depth;
      this.handle.end(false, depth);
      throw error;
    }
    this.#depth = depth;
    this.handle.end(true, depth);
    return this.notify(result);
  }

  hook(name: string, hook: Callback): () => void {
    asFunction(hook, 'hook');
    this.handle.setHook(name, (request: never, by: Actor | null) => this.#ask(name, request, by));
    return this.#hooks.add(name, hook, () => this.#handle?.setHook(name, undefined));
  }

  condition(condition: Callback): () => void {
    asFunction(condition, 'condition');
    this.handle.setConditions((placement: never, by: Actor | null) => this.#ask('condition', placement, by));
    return this.#hooks.add('condition', condition, () => this.#handle?.setConditions(undefined));
  }

  on(name: string, listener: Callback): () => void {
    asFunction(listener, 'listener');
    const bit = this.handle.listen(name);
    this.#wanted |= bit;
    this.#isCollecting = true;
    return this.#listeners.add(name, listener, () => {
      this.#wanted &= ~bit;
    });
  }

  /** Returns the message of the first veto. */
  #ask(name: string, request: never, by: Actor | null): string | undefined {
    for (const hook of this.#hooks.of(name)) {
      const verdict = hook(request, by);
      if (isPromise(verdict)) {
        const kind = name === 'condition' ? name : `${name} hook`;
        throw invalid(`a ${kind} cannot be async: the command is waiting for its verdict`);
      }
      if (verdict === false || typeof verdict === 'string') return verdict || 'This is not allowed.';
    }
    return undefined;
  }

  #deliver(): void {
    for (const deliveries of this.#waiting) {
      for (const [name, event, by] of deliveries) {
        for (const listener of this.#listeners.of(name)) {
          try {
            listener(event, by);
          } catch (error) {
            // The command has happened, so throwing would tell its caller something untrue.
            console.error(`A Basewright listener for "${name}" threw:`, error);
          }
        }
      }
    }
    this.#waiting = [];
  }
}
