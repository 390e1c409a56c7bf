/** Why a server cannot start, or had to stop. */
export class ServerError extends Error {
  override name = 'ServerError';
  /** `locked`: another server has the world. `corrupt`: it is damaged. `storage`: its store has failed. */
  readonly code: 'locked' | 'corrupt' | 'unsupportedVersion' | 'storage' | 'plugin';

  constructor(code: ServerError['code'], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
