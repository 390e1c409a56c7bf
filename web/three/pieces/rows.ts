import { type BufferAttribute, DynamicDrawUsage, type InterleavedBuffer } from 'three';

/** Past this many separate changes between two frames, one upload of everything is cheaper. */
const MAX_RANGES = 256;

/** Readies a buffer for `uploadRow`. */
export function editable<T extends BufferAttribute | InterleavedBuffer>(buffer: T): T {
  buffer.setUsage(DynamicDrawUsage);
  // three keeps the ranges after the first, whole upload, and would send them all again with the next edit.
  buffer.onUploadCallback = () => buffer.clearUpdateRanges();
  return buffer;
}

/** Has the next frame upload one row of a buffer, and not the rest. */
export function uploadRow(buffer: BufferAttribute | InterleavedBuffer, row: number, floatsPerRow: number): void {
  const ranges = buffer.updateRanges;
  const start = row * floatsPerRow;
  const last = ranges.at(-1);
  buffer.needsUpdate = true;
  if (last && start >= last.start && start <= last.start + last.count) {
    last.count = Math.max(last.count, start + floatsPerRow - last.start);
  } else if (ranges.length < MAX_RANGES) {
    buffer.addUpdateRange(start, floatsPerRow);
  } else {
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, buffer.array.length);
  }
}

const NONE: readonly number[] = [];

/** Which rows of a dense instance buffer belong to which id. Rows move when others are freed; ids don't. */
export class Rows {
  readonly #ids: number[] = [];
  /** Most pieces have one row, and a million one-element arrays would be a waste. */
  readonly #rows = new Map<number, number | number[]>();

  get count(): number {
    return this.#ids.length;
  }

  ids(): Uint32Array {
    return Uint32Array.from(this.#rows.keys());
  }

  of(id: number): readonly number[] {
    const rows = this.#rows.get(id) ?? NONE;
    return typeof rows === 'number' ? [rows] : rows;
  }

  /** Gives an id that has no rows `count` new ones at the end. */
  append(id: number, count: number): void {
    const first = this.count;
    for (let part = 0; part < count; part++) this.#ids.push(id);
    this.#rows.set(id, count === 1 ? first : Array.from({ length: count }, (_, part) => first + part));
  }

  /** Frees an id's rows, filling each gap with the last row. */
  delete(id: number, move: (from: number, to: number) => void): void {
    // From the end, so that the last row is never one that is still to be freed.
    for (const row of [...this.of(id)].sort((a, b) => b - a)) {
      const moved = this.#ids.pop();
      const last = this.count;
      if (moved === undefined || row === last) continue;
      this.#ids[row] = moved;
      const rows = this.#rows.get(moved);
      if (Array.isArray(rows)) rows[rows.indexOf(last)] = row;
      else this.#rows.set(moved, row);
      move(last, row);
    }
    this.#rows.delete(id);
  }

  clear(): void {
    this.#ids.length = 0;
    this.#rows.clear();
  }
}
