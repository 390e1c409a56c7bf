import { invalid } from '../arguments.js';

export type Send = (message: Uint8Array) => void;

/** Transports hand over views or buffers, and both are taken. */
export function asMessage(message: unknown): Uint8Array {
  if (ArrayBuffer.isView(message)) return new Uint8Array(message.buffer, message.byteOffset, message.byteLength);
  if (message instanceof ArrayBuffer) return new Uint8Array(message);
  throw invalid('message must be a Uint8Array');
}

/** Refuses the options that are left once the known ones have been taken. */
export function refuseOthers(others: object): void {
  const [name] = Object.keys(others);
  if (name !== undefined) throw invalid(`options has no field "${name}"`);
}
