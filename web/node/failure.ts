/** Exit codes, beside 0 for success. */
export const FAILED = 1;
export const MISUSED = 2;

/** A reason to stop that the user can act on. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: object = {},
  ) {
    super(message);
  }
}

/** A mistake in the command line itself. */
export function misuse(message: string): Failure {
  return new Failure('usage', message);
}

const SYSTEM_ERRORS: Record<string, string> = {
  EACCES: 'permission is denied',
  EADDRINUSE: 'the port is in use; choose another with --port',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of that path is not a folder',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
};

/** Anything thrown, as a Failure. Errors with no code are faults of this program, and keep their stack. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof Error)) return new Failure('internal', String(error));
  const { code, path } = error as NodeJS.ErrnoException;
  if (code === undefined) return new Failure('internal', error.stack ?? error.message);
  const reason = SYSTEM_ERRORS[code];
  return new Failure(code, reason ? `${path ?? 'Cannot go on'}: ${reason}` : error.message);
}
