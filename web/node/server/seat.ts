import type { Authority, Connection } from 'basewright/net';
import { type Account, workOf } from './accounts.js';
import type { Player } from './admission.js';
import type { Turns } from './turns.js';

/** The transport to one client. */
export interface Line {
  send(message: Uint8Array): void;
  /** The bytes that it has yet to send. */
  backlog(): number;
  /** The authority has closed the connection, and has given its last message. */
  close(): void;
}

/** What a seat needs of the world that it is in. */
export interface Table {
  authority: Authority;
  turns: Turns;
  /** How many requests the store has refused. */
  readonly refusals: number;
  whenStored(action: () => void): void;
}

/** One client's connection. It keeps to its player's limits, and hears nothing that is not stored. */
export class Seat {
  readonly player: Player;
  readonly account: Account;
  readonly connection: Connection;
  readonly #line: Line;
  readonly #table: Table;
  #isJoining = true;
  #heldBytes = 0;
  /** The table's refusals before the request in hand, if there is one. */
  #refusalsBefore = Number.POSITIVE_INFINITY;

  constructor(player: Player, account: Account, line: Line, table: Table) {
    const { type, id, group, position, editor } = player;
    [this.player, this.account, this.#line, this.#table] = [player, account, line, table];
    this.connection = table.authority.connect({ type, id, group, position }, (message) => this.#send(message), {
      editor,
      buffered: () => this.#heldBytes + line.backlog(),
      pace: table.turns.add,
      onClose: () => line.close(),
    });
    this.#isJoining = false;
  }

  /** Charges for anything that the client has sent, and says whether to heed it. */
  admits(bytes: number): boolean {
    this.account.charge('sent', workOf(bytes));
    if (this.account.isFlooding) this.connection.close('the client has flooded the server');
    return !this.connection.closed;
  }

  receive(message: Uint8Array): void {
    this.#refusalsBefore = this.#table.refusals;
    this.connection.receive(message);
    this.#refusalsBefore = Number.POSITIVE_INFINITY;
  }

  #send(message: Uint8Array): void {
    if (this.#isJoining) this.account.chargeJoining(workOf(message.length));
    // That the store has refused a request is true whatever else it holds, so this answer need not wait for it.
    if (this.#table.refusals > this.#refusalsBefore) {
      this.#refusalsBefore = Number.POSITIVE_INFINITY;
      this.#line.send(message);
      return;
    }
    this.#heldBytes += message.length;
    this.#table.whenStored(() => {
      this.#heldBytes -= message.length;
      this.#line.send(message);
    });
  }
}
