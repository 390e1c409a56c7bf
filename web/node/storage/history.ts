import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { StoredWorld } from './world-store.js';

const LENGTH_BYTES = 4;
const BLOCK_BYTES = 256 << 10;

/** A `StoredWorld` in few objects, which threads share without copying. Each entry follows its length. */
export interface PackedWorld {
  snapshot: Uint8Array;
  blocks: Uint8Array[];
}

const sharedBytes = (length: number): Buffer => Buffer.from(new SharedArrayBuffer(length));

export function shared(bytes: Uint8Array): Uint8Array {
  const copy = sharedBytes(bytes.length);
  copy.set(bytes);
  return copy;
}

/** A world's last snapshot and the entries since. From these, another thread can make the next snapshot. */
export class History {
  #snapshot: Uint8Array;
  #full: Uint8Array[] = [];
  #block = sharedBytes(0);
  #used = 0;

  constructor({ snapshot, entries }: StoredWorld) {
    this.#snapshot = shared(snapshot);
    for (const entry of entries) this.add(entry);
  }

  add(entry: Uint8Array): void {
    const length = LENGTH_BYTES + entry.length;
    if (this.#used + length > this.#block.length) this.#startBlock(Math.max(length, BLOCK_BYTES));
    this.#block.set(entry, this.#block.writeUInt32LE(entry.length, this.#used));
    this.#used += length;
  }

  /** A snapshot with the entries so far. One runs at a time. */
  async merge(): Promise<Uint8Array> {
    this.#startBlock(BLOCK_BYTES);
    const workerData: PackedWorld = { snapshot: this.#snapshot, blocks: this.#full.slice() };
    const worker = new Worker(new URL('./merging-thread.js', import.meta.url), { workerData, execArgv: [] });
    [this.#snapshot] = await once(worker, 'message');
    this.#full.splice(0, workerData.blocks.length);
    return this.#snapshot;
  }

  #startBlock(length: number): void {
    this.#full.push(this.#block.subarray(0, this.#used));
    [this.#block, this.#used] = [sharedBytes(length), 0];
  }
}

export function unpack({ snapshot, blocks }: PackedWorld): StoredWorld {
  const entries: Uint8Array[] = [];
  for (const block of blocks) {
    const view = new DataView(block.buffer, block.byteOffset);
    for (let end = 0; end < block.length; ) {
      const start = end + LENGTH_BYTES;
      end = start + view.getUint32(end, true);
      entries.push(block.subarray(start, end));
    }
  }
  return { snapshot, entries };
}
