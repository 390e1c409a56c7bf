import { invalid } from '../arguments.js';

export type Send = (message: Uint8Array) => void;

/** Transports hand over views or buffers, and both are taken. */
export function asMessage(message: unknown): Uint8Array {
  if (ArrayBuffer.isView(message)) return new Uint8Array(message.buffer, message.byteOffset, message.byteLength);
  if (message instanceof ArrayBuffer) return new Uint8Array(message);
  throw invalid('message must be a Uint8Array');
}
