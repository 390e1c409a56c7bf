import { asFunction, asOptions, asString } from '../arguments.js';
import type { Core } from '../core.js';
import { anyEngine } from '../engines.js';
import { splitSecrets } from '../secrets.js';
import type { BatchResult, Result, TerrainFunction, Transform } from '../types.js';
import type {
  Actor,
  Command,
  Damage,
  Owner,
  PieceData,
  PieceId,
  Placement,
  Price,
  Repair,
  ReplicaHandle,
  Vec3,
} from '../wasm/basewright.js';
import { World } from '../world.js';
import { asMessage, type Send } from './messages.js';

/** `waiting` for the first message, `loading` what is in view, `ready`, or `closed` until a new connection starts. */
export type ReplicaStatus = 'waiting' | 'loading' | 'ready' | 'closed';

export interface ReplicaOptions {
  /**
   * Shows what a request will probably do at once, and takes it back if the authority refuses. Until the answer, its
   * new pieces have provisional ids. Default: false.
   */
  predict?: boolean | undefined;
  /** The game's terrain function, which the authority cannot send. */
  terrain?: TerrainFunction | undefined;
  /** Called when the status changes. */
  onStatus?: ((status: ReplicaStatus) => void) | undefined;
}

interface State {
  reason: string | null;
  actor: Actor | null;
  editor: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

type Answer = [ticket: number, result: BatchResult | Error];

/**
 * A client's copy of what an `Authority` lets it see, and its way to ask for changes.
 *
 * Each request resolves once, to a result or a refusal, when the world has the change. A caller's mistake rejects it.
 */
export class Replica {
  /** Queries, previews and events work; commands throw `readOnly`. It stays the same object over reconnections. */
  readonly world: World;
  readonly #core: Core;
  readonly #handle: ReplicaHandle;
  readonly #send: Send;
  readonly #options: ReplicaOptions;
  readonly #open = new Map<number, (result: Answer[1]) => void>();
  readonly #unsent: Uint8Array[] = [];
  #status: ReplicaStatus = 'waiting';
  /** Read when it is asked for, since most messages leave it as it was. */
  #knownState: State | undefined;

  /** Sends nothing until it has received the authority's first message. */
  constructor(send: (message: Uint8Array) => void, options: ReplicaOptions = {}) {
    const { ReplicaHandle } = anyEngine();
    this.#send = asFunction(send, 'send');
    this.#options = asOptions(options, { predict: 'boolean', onStatus: 'function', terrain: 'checked later' });
    this.#handle = ReplicaHandle.create();
    this.world = World.around(ReplicaHandle.emptyWorld());
    this.#core = World.anyCoreOf(this.world);
    if (options.terrain !== undefined) this.#core.handle.setTerrain(options.terrain, true);
  }

  /** Takes a message from the authority. The first of a new connection brings a closed replica up to date again. */
  receive(message: Uint8Array): void {
    this.#conclude(this.#handle.receive(this.#core.handle, asMessage(message)));
  }

  /** Says that the transport has dropped. The open requests are refused, although some may have been carried out. */
  close(reason = 'the connection was lost'): void {
    asString(reason, 'reason');
    if (this.status !== 'closed') this.#conclude(this.#handle.close(this.#core.handle, reason));
  }

  get status(): ReplicaStatus {
    return this.#status;
  }

  /** Why it is closed. */
  get reason(): string | null {
    return this.#state.reason;
  }

  /** Who the authority takes this client for. With its position added, previews by it get the server's verdict. */
  get actor(): Actor | null {
    return this.#state.actor;
  }

  /** Whether it may give any command. */
  get editor(): boolean {
    return this.#state.editor;
  }

  /** Whether this connection has a step to undo. */
  get canUndo(): boolean {
    return this.#state.canUndo;
  }

  /** Whether this connection has a step to redo. */
  get canRedo(): boolean {
    return this.#state.canRedo;
  }

  /** Asks to place a piece. */
  async place(placement: Placement): Promise<Result<{ id: PieceId } & Price>> {
    const result = await this.run([{ place: placement }]);
    return result.ok ? { ...priceOf(result), id: result.added[0] as PieceId } : result;
  }

  /** Asks to pick a piece up. */
  salvage(id: PieceId): Promise<Result<Price>> {
    return plain(this.run([{ salvage: { id } }]));
  }

  /** Asks to repair a piece. The authority must `allow` it. */
  repair(id: PieceId, repair: Repair): Promise<Result<Price>> {
    return plain(this.run([{ repair: { id, repair } }]));
  }

  /** Asks to damage a piece. The authority must `allow` it. */
  damage(id: PieceId, damage: Damage): Promise<Result<Price>> {
    return plain(this.run([{ damage: { id, damage } }]));
  }

  /** Asks to move a piece. The authority must `allow` it. */
  move(id: PieceId, to: Transform): Promise<Result<Price>> {
    return plain(this.run([{ move: { id, to } }]));
  }

  /** Asks to replace the given parts of a piece's data. */
  setData(id: PieceId, data: Partial<PieceData>): Promise<Result<Price>> {
    return plain(this.run([{ setData: { id, data } }]));
  }

  /** Asks to open or shut a piece. The authority must `allow` it. */
  async use(id: PieceId): Promise<Result<{ open: boolean } & Price>> {
    const result = await this.run([{ use: { id } }]);
    return result.ok ? { ...priceOf(result), open: this.world.get(id)?.open ?? false } : result;
  }

  /** Asks to swap a piece's item. The authority must `allow` it. */
  upgrade(id: PieceId, item: string): Promise<Result<Price>> {
    return plain(this.run([{ upgrade: { id, item } }]));
  }

  /** Asks to lock or unlock a piece. The authority must `allow` it. */
  setLocked(id: PieceId, locked: boolean): Promise<Result<Price>> {
    return plain(this.run([{ setLocked: { id, locked } }]));
  }

  /** Asks to replace a piece's guests. The authority must `allow` it. */
  setGuests(id: PieceId, guests: readonly Owner[]): Promise<Result<Price>> {
    return plain(this.run([{ setGuests: { id, guests } }]));
  }

  /** Asks for commands as one step: all of them happen, or none. An editor may give any. */
  run(commands: readonly Command[]): Promise<BatchResult> {
    return this.#request(this.#options.predict ? 'predict' : 'run', splitSecrets(commands));
  }

  /** Asks to take back an editor's own last step. It is refused if that would spoil what others have done since. */
  undo(): Promise<BatchResult> {
    return this.#request('undo');
  }

  /** Asks to do an editor's last undone step again. */
  redo(): Promise<BatchResult> {
    return this.#request('redo');
  }

  /** Asks for the regions around a point. The authority must have `trustPosition`. */
  async look(position: Vec3): Promise<Result> {
    const result = await this.#request('look', position);
    return result.ok ? { ok: true } : result;
  }

  #request(kind: 'run' | 'predict' | 'undo' | 'redo' | 'look', subject?: unknown): Promise<BatchResult> {
    return new Promise((resolve, reject) => {
      if (this.status === 'closed') {
        return resolve({ ok: false, reason: 'notAllowed', message: `The connection is closed: ${this.reason}` });
      }
      const [ticket, message] = this.#handle.request(this.#core.handle, kind, subject) as [number, Uint8Array];
      this.#open.set(ticket, (result) => (result instanceof Error ? reject(result) : resolve(result)));
      this.#unsent.push(message);
      this.#conclude([]);
    });
  }

  get #state(): State {
    this.#knownState ??= this.#handle.state() as State;
    return this.#knownState;
  }

  #conclude(answers: Answer[]): void {
    const before = this.status;
    [this.#status, this.#knownState] = [this.#handle.status(), undefined];
    const { status } = this;
    for (const [ticket, result] of answers) {
      this.#open.get(ticket)?.(result);
      this.#open.delete(ticket);
    }
    this.#core.notify(undefined);
    if (status !== before) this.#options.onStatus?.(status);
    this.#sendWaiting();
  }

  #sendWaiting(): void {
    if (this.status === 'closed') this.#unsent.length = 0;
    while (this.status !== 'waiting' && this.#unsent.length > 0) {
      try {
        this.#send(this.#unsent.shift() as Uint8Array);
      } catch (error) {
        this.close(`a message could not be sent: ${error instanceof Error ? error.message : error}`);
      }
    }
  }
}

async function plain(request: Promise<BatchResult>): Promise<Result<Price>> {
  const result = await request;
  return result.ok ? priceOf(result) : result;
}

function priceOf({ cost, refund }: Price): { ok: true } & Price {
  return { ok: true, cost, refund };
}
