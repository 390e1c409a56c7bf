import { asFunction, asObject, invalid } from '../arguments.js';
import { Replica, type ReplicaOptions } from '../net/replica.js';
import { abandon, type ClientRoom, Link } from './link.js';
import { type Denied, WIRE } from './protocol.js';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;
/** Colyseus takes four seconds to give up on a process, so one try may take this many silences. */
const SILENCES_IN_A_TRY = 2;
/** Its codes for an unknown room name, a failed `onAuth`, and an error in the game's own code. */
const REFUSALS = [520, 525, 526];

export interface JoinOptions extends ReplicaOptions {
  /** After so long with no sign of life, the room is given up for a new one. Default: 5. */
  silenceSeconds?: number | undefined;
  /** How long the first joining is tried. Later ones are tried until `leave`. Default: 30. */
  patienceSeconds?: number | undefined;
}

export interface JoinedWorld<Room extends ClientRoom = ClientRoom> {
  /** It stays the same. Between two rooms it is `closed`, and refuses requests with the reason. */
  readonly replica: Replica;
  /** Null between two rooms. */
  readonly room: Room | null;
  /** Why the last room was lost, or the next cannot be joined. Null while the replica is `ready`. */
  readonly trouble: string | null;
  /** Resolves to the reason when there will be no next room: after `leave`, a kick or a refusal. */
  readonly ended: Promise<string>;
  leave(): void;
}

/**
 * Gives a replica of a room's world, once that is `ready`. `join` is called again whenever the room is lost, so the
 * game's own listeners belong in it too.
 */
export async function joinWorld<Room extends ClientRoom>(
  join: () => Promise<Room>,
  options: JoinOptions = {},
): Promise<JoinedWorld<Room>> {
  const { silenceSeconds = 5, patienceSeconds = 30, ...rest } = asObject(options, 'options');
  for (const [name, value] of Object.entries({ silenceSeconds, patienceSeconds })) {
    if (!Number.isFinite(value) || value <= 0 || value > 86_400)
      throw invalid(`options.${name} must be over 0, up to a day`);
  }
  const visit = new Visit(asFunction(join, 'join'), rest, 1000 * silenceSeconds);
  const timer = setTimeout(() => visit.giveUp(), 1000 * patienceSeconds);
  const failure = await Promise.race([visit.firstReady, visit.ended]);
  clearTimeout(timer);
  if (failure !== undefined) throw new Error(failure, { cause: visit.cause });
  return visit;
}

class Visit<Room extends ClientRoom> implements JoinedWorld<Room> {
  readonly replica: Replica;
  readonly ended: Promise<string>;
  readonly firstReady: Promise<void>;
  trouble: string | null = null;
  /** What `join` last threw. */
  cause: unknown;
  readonly #join: () => Promise<Room>;
  readonly #silenceMs: number;
  #link: Link<Room> | null = null;
  #pauseMs = FIRST_PAUSE_MS;
  #farewell: string | null = null;
  /** Ends the wait that is running. */
  #wake = (): void => {};

  constructor(join: () => Promise<Room>, { onStatus, ...options }: ReplicaOptions, silenceMs: number) {
    [this.#join, this.#silenceMs] = [join, silenceMs];
    if (onStatus !== undefined) asFunction(onStatus, 'options.onStatus');
    let ready = (): void => {};
    this.firstReady = new Promise((resolve) => {
      ready = resolve;
    });
    this.replica = new Replica((message) => this.#link?.send(message), {
      ...options,
      onStatus: (status) => {
        if (status === 'ready') {
          [this.trouble, this.#pauseMs] = [null, FIRST_PAUSE_MS];
          ready();
        }
        try {
          onStatus?.(status);
        } catch (error) {
          console.error('A Basewright onStatus threw:', error);
        }
      },
    });
    this.ended = this.#run();
  }

  get room(): Room | null {
    return this.#link?.room ?? null;
  }

  readonly leave = (): void => this.#stop('the player has left');

  giveUp(): void {
    this.#stop(this.trouble ?? 'the server has not answered');
  }

  #stop(reason: string): void {
    this.#farewell ??= reason;
    this.#link?.end(reason, true);
    this.#wake();
  }

  async #run(): Promise<string> {
    while (this.#farewell === null) {
      const { message, isFinal } = await this.#stay().catch((error: unknown) => this.#judge(error));
      [this.#link, this.trouble] = [null, this.#farewell ?? message];
      if (isFinal) this.#farewell ??= message;
      if (this.replica.status !== 'waiting') this.replica.close(this.trouble);
      // All of a process's players lose it at once, and should not come back at once.
      if (this.#farewell === null) await this.#wait(this.#pauseMs * (0.5 + Math.random() / 2));
      this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
    }
    return this.#farewell;
  }

  async #stay(): Promise<Denied> {
    const joining = Promise.resolve(this.#join());
    const room = await Promise.race([joining, this.#wait(SILENCES_IN_A_TRY * this.#silenceMs)]).finally(this.#wake);
    if (!room || this.#farewell !== null) {
      joining.then(
        (late) => late && abandon(late),
        () => {},
      );
      return { message: 'the server has not answered', isFinal: false };
    }
    if (typeof room.sendBytes !== 'function') return { message: 'join must resolve to a Colyseus room', isFinal: true };
    this.#link = new Link(room, this.replica, this.#silenceMs);
    return this.#link.ended;
  }

  #judge(error: unknown): Denied {
    this.cause = error;
    const { code, message } = Object(error) as { code?: number; message?: string };
    const isRefusal = code !== undefined && (REFUSALS.includes(code) || (code >= 400 && code < 500 && code !== 429));
    const text = message || 'the server cannot be reached';
    return { message: text, isFinal: isRefusal || text.startsWith(WIRE.hopeless) };
  }

  #wait(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
