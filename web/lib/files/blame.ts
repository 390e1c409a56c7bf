import { BasewrightError } from '../error.js';

/** Puts a file's path before the message of an error about it. */
export function naming<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw cause instanceof BasewrightError ? new BasewrightError(cause.code, `${path}: ${cause.message}`) : cause;
  }
}
