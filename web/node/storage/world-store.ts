import { BasewrightError } from 'basewright';

/** Holds worlds by id, and lets each have one writer at a time. */
export interface WorldStore {
  /** Makes the caller a world's writer. `found` is null for a new world. Rejects with `locked` if it has a writer. */
  take(id: string): Promise<{ found: StoredWorld | null; writer: WorldWriter }>;
  /** A world as it is now, whether it has a writer or not. Null if there is none. */
  read(id: string): Promise<StoredWorld | null>;
  /** Waits until every writer has been released, and lets go of the rest. */
  close(): Promise<void>;
}

export interface StoredWorld {
  /** For `World.load`. */
  snapshot: Uint8Array;
  /** The changes since, for `replay`. */
  entries: Uint8Array[];
}

/** The right to write one world. */
export interface WorldWriter {
  /** Why it cannot store changes just now. It keeps trying. */
  readonly fault: string | null;
  /** False when another may have taken the world. A `flush` finds out. */
  readonly isHeld: boolean;
  /** Resolves if it can never write again, to the reason. */
  readonly lost: Promise<Error>;
  /** Throws if it cannot take an entry that is `refusable`. It keeps any other until it can. */
  append(entry: Uint8Array, refusable: boolean): void;
  /** Resolves once the entries so far are durable, and never if it is lost. One runs at a time. */
  flush(): Promise<void>;
  /** Puts a snapshot in place of the entries so far. More may come while it is made. One runs at a time. */
  compact(snapshot: Promise<Uint8Array>): Promise<void>;
  /** Lets the next writer in. */
  release(): Promise<void>;
}

export type Log = (line: string) => void;

export const isId = (id: unknown): id is string => typeof id === 'string' && /^[\w-]{1,64}$/.test(id);

export function checkId(id: unknown): string {
  if (isId(id)) return id;
  throw new BasewrightError('invalidArgument', "A world's id must be 1 to 64 of A to Z, a to z, 0 to 9, _ and -");
}
