/**
 * The journal's file, version 1. Numbers are little-endian.
 *
 *     header:  "BWJL", the version (u8), the first 16 bytes of the SHA-256 of the snapshot that it follows
 *     record:  the entry's length (u32), its CRC-32, the CRC-32 of those eight bytes, the entry
 */
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { ServerError } from '../error.js';

const MAGIC = Buffer.from('BWJL');
const VERSION = 1;
const HASH_BYTES = 16;
const HEAD_BYTES = 12;
const STEP_BYTES = 1 << 20;
export const HEADER_BYTES = MAGIC.length + 1 + HASH_BYTES;

const headerWith = (hash: Uint8Array): Buffer => Buffer.concat([MAGIC, Buffer.of(VERSION), hash], HEADER_BYTES);

export const headerFor = (snapshot: Uint8Array): Buffer => headerWith(createHash('sha256').update(snapshot).digest());

/** The same, with other work let in between its steps. */
export async function headerInSteps(snapshot: Uint8Array): Promise<Buffer> {
  const hash = createHash('sha256');
  for (let start = 0; start < snapshot.length; start += STEP_BYTES) {
    if (start > 0) await setImmediate();
    hash.update(snapshot.subarray(start, start + STEP_BYTES));
  }
  return headerWith(hash.digest());
}

export function recordOf(entry: Uint8Array): Buffer {
  const record = Buffer.allocUnsafe(HEAD_BYTES + entry.length);
  record.writeUInt32LE(entry.length, 0);
  record.writeUInt32LE(crc32(entry), 4);
  record.writeUInt32LE(crc32(record.subarray(0, 8)), 8);
  record.set(entry, HEAD_BYTES);
  return record;
}

export interface Journal {
  header: Buffer;
  entries: Buffer[];
  /** Where the last whole record ends. What follows is torn. */
  end: number;
}

/** A bad last record was cut off by a crash before it was answered. One with good ones after it is damage. */
export function parseJournal(bytes: Buffer, path: string): Journal {
  const header = bytes.subarray(0, HEADER_BYTES);
  if (bytes.length > 0 && !MAGIC.subarray(0, bytes.length).equals(header.subarray(0, MAGIC.length))) {
    throw new ServerError('corrupt', `${path} is damaged: it does not start as a journal does`);
  }
  const version = header[MAGIC.length] ?? VERSION;
  if (version > VERSION) {
    const message = `${path} has version ${version}, and this release reads up to ${VERSION}`;
    throw new ServerError('unsupportedVersion', message);
  }
  const entries: Buffer[] = [];
  let end = header.length;
  for (let entry = entryAt(bytes, end); entry; entry = entryAt(bytes, end)) {
    entries.push(entry);
    end += HEAD_BYTES + entry.length;
  }
  // An entry holds players' text, which could look like a record, so the search starts after it if it can.
  for (let offset = end + (lengthAt(bytes, end) ?? 0) + 1; offset < bytes.length; offset++) {
    if (!entryAt(bytes, offset)) continue;
    const advice = `Restore it from a backup, or cut it to ${end} bytes to give up the changes from there on.`;
    throw new ServerError('corrupt', `${path} is damaged at byte ${end}, with whole entries after that. ${advice}`);
  }
  return { header, entries, end };
}

function lengthAt(bytes: Buffer, offset: number): number | null {
  if (offset + HEAD_BYTES > bytes.length || bytes.readUInt32LE(offset) === 0) return null;
  const isSound = crc32(bytes.subarray(offset, offset + 8)) === bytes.readUInt32LE(offset + 8);
  return isSound ? bytes.readUInt32LE(offset) : null;
}

function entryAt(bytes: Buffer, offset: number): Buffer | null {
  const length = lengthAt(bytes, offset);
  if (length === null) return null;
  const entry = bytes.subarray(offset + HEAD_BYTES, offset + HEAD_BYTES + length);
  return entry.length === length && crc32(entry) === bytes.readUInt32LE(offset + 4) ? entry : null;
}
