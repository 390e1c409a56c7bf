/** The types of the messages between a room and its client. A game's own must differ. */
export const WIRE = {
  /** From the client, once it listens: it wants the world. */
  open: 'bw:open',
  /** From the room: why it cannot have it, and whether to ask again. */
  denied: 'bw:denied',
  /** Bytes: a message of the authority's or the replica's, or the last part of one. */
  data: 'bw',
  /** Bytes from the client: a part of a request, of which more follows. */
  part: 'bw:part',
  /** From the client after a silence, and back. */
  ping: 'bw:ping',
  /** Starts the errors that another try would not mend. Between processes, Colyseus keeps only an error's text. */
  hopeless: 'This world cannot be opened: ',
} as const;

export interface Denied {
  message: string;
  isFinal: boolean;
}
