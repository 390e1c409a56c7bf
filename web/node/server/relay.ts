import type { Vec3 } from 'basewright';
import type { Guest } from './guest.js';
import type { Names } from './names.js';
import { encode, parseGuestMessage } from './presence.js';

/** Names and ghosts are passed on this often at most. */
const RELAY_MS = 50;
/** Text up to this long is parsed as it comes. Parsing so much of a longer one counts as a message's work. */
const SHORT_TEXT_BYTES = 512;
/** Ghosts are left out for a client that is this far behind, or further than its share of the total. */
const LAGGING_BYTES = 1 << 20;
const LAGGING_BYTES_IN_TOTAL = 64 << 20;
/** The work of finding that a guest needs no message. */
const NOTHING_SENT = 0.1;

/** What a guest has said, and the others have yet to hear. */
interface Unsent {
  /** A long text, which is parsed only if no newer ghost comes before its turn. */
  text?: Buffer;
  name?: boolean;
  ghost?: boolean;
}

interface Ghost {
  position: Vec3;
  message: Buffer;
}

/** Passes on names and ghosts, at the sender's cost. Past its allowance they wait, and only the newest go out. */
export class Relay {
  readonly #guests: ReadonlySet<Guest>;
  readonly #names: Names;
  /** Those who have waited longest come first. */
  readonly #unsent = new Map<Guest, Unsent>();
  readonly #ghosts = new WeakMap<Guest, Ghost>();
  /** The seats whose ghosts a guest has been shown. */
  readonly #shown = new WeakMap<Guest, Set<number>>();
  #timer: NodeJS.Timeout | undefined;

  constructor(guests: ReadonlySet<Guest>, names: Names) {
    [this.#guests, this.#names] = [guests, names];
  }

  hear(guest: Guest, text: Buffer): void {
    const unsent = this.#unsent.get(guest) ?? {};
    this.#unsent.set(guest, unsent);
    if (text.length > SHORT_TEXT_BYTES) unsent.text = text;
    else this.#parse(guest, text, unsent);
    this.#passOnSoon();
  }

  /** Shows a newcomer the ghosts that are there. Gives back the work. */
  enter(newcomer: Guest): number {
    this.#shown.set(newcomer, new Set());
    return this.#sum((guest) => this.#showGhost(guest, newcomer));
  }

  leave(guest: Guest): void {
    this.#unsent.delete(guest);
    for (const other of this.#guests) this.#shown.get(other)?.delete(guest.person.seat);
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #parse(guest: Guest, text: Buffer, unsent: Unsent): void {
    const message = parseGuestMessage(text.toString());
    if (!message) {
      guest.connection.close('the message is malformed');
    } else if (message.type === 'ping') {
      guest.tell(encode({ type: 'pulse' }));
    } else if (message.type === 'name') {
      if (message.name) this.#names.note(guest.person.id, message.name);
      guest.person.name = message.name || guest.person.name;
      unsent.name = true;
    } else {
      const placements = [...message.placements];
      const shown = encode({ type: 'ghost', seat: guest.person.seat, placements });
      if (placements[0]) this.#ghosts.set(guest, { position: placements[0].position, message: shown });
      else this.#ghosts.delete(guest);
      [unsent.ghost, unsent.text] = [true, undefined];
    }
  }

  #passOnSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      for (const [guest, unsent] of this.#unsent) if (guest.account.mayRelay) this.#passOn(guest, unsent);
      if (this.#unsent.size > 0) this.#passOnSoon();
    }, RELAY_MS).unref();
  }

  #passOn(guest: Guest, unsent: Unsent): void {
    this.#unsent.delete(guest);
    let work = (unsent.text?.length ?? 0) / SHORT_TEXT_BYTES;
    if (unsent.text) this.#parse(guest, unsent.text, unsent);
    if (unsent.name) {
      const message = encode({ type: 'person', person: guest.person });
      work += this.#sum((other) => other.tell(message));
    }
    if (unsent.ghost) work += this.#sum((other) => this.#showGhost(guest, other));
    guest.account.charge('relayed', work);
  }

  /** Ghosts would give away where a base is, so they reach no further than pieces do. Gives back the work. */
  #showGhost(guest: Guest, to: Guest): number {
    if (guest === to) return 0;
    const [{ seat }, ghost, shown] = [guest.person, this.#ghosts.get(guest), this.#shown.get(to)];
    if (ghost && to.connection.sees(ghost.position)) {
      if (to.backlog > Math.min(LAGGING_BYTES, LAGGING_BYTES_IN_TOTAL / this.#guests.size)) return NOTHING_SENT;
      shown?.add(seat);
      return to.tell(ghost.message);
    }
    return shown?.delete(seat) ? to.tell(encode({ type: 'ghost', seat, placements: [] })) : NOTHING_SENT;
  }

  #sum(work: (guest: Guest) => number): number {
    return [...this.#guests].reduce((sum, guest) => sum + work(guest), 0);
  }
}
