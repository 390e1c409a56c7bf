import type { ErrorCode } from './wasm/basewright.js';

/** A caller's mistake or a bad file. The call that throws one has changed nothing. */
export class BasewrightError extends Error {
  override name = 'BasewrightError';
  /** What kind of fault it is. */
  code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
