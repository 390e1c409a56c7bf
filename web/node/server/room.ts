import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { Log } from '../storage/world-store.js';
import type { Player } from './admission.js';
import { GOING_AWAY, Guest, type Host } from './guest.js';
import type { Hosting } from './hosting.js';
import type { Names } from './names.js';
import { cleanName, encode, type RoomMessage } from './presence.js';
import { Relay } from './relay.js';

const PULSE_MS = 10_000;
const PULSES_TO_A_CHECK = 3;

/** The guests of a hosted world, and what they hear of each other. */
export class Room implements Host {
  readonly hosting: Hosting;
  readonly guests = new Set<Guest>();
  readonly names: Names;
  readonly #log: Log;
  readonly #timer: NodeJS.Timeout;
  readonly #relay: Relay;
  #lastSeat = 0;
  #pulses = 0;

  constructor(hosting: Hosting, names: Names, log: Log) {
    [this.hosting, this.names, this.#log] = [hosting, names, log];
    this.#relay = new Relay(this.guests, names);
    this.#timer = setInterval(() => this.#pulse(), PULSE_MS);
  }

  enter(socket: WebSocket, stream: Duplex, player: Player): void {
    const name = cleanName(player.name ?? '');
    if (name) this.names.note(player.id, name);
    const guest = new Guest(socket, stream, { ...player, name }, ++this.#lastSeat, this);
    const people = [...this.guests].map(({ person }) => person);
    const welcome = guest.tell(
      encode({
        type: 'welcome',
        seat: guest.person.seat,
        people,
        ...(this.hosting.isPartial && { isPartial: true }),
        ...(!this.hosting.isEditor(player) && { permitted: this.hosting.permitted }),
      }),
    );
    this.guests.add(guest);
    const ghosts = this.#relay.enter(guest);
    const news = this.#tellAll({ type: 'person', person: guest.person });
    guest.account.chargeJoining(welcome + ghosts + news);
    this.#log(`${guest.person.name} joined as ${guest.person.id}`);
  }

  heard(guest: Guest, text: Buffer): void {
    this.#relay.hear(guest, text);
  }

  left(guest: Guest, reason: string | null): void {
    this.guests.delete(guest);
    this.#relay.leave(guest);
    this.#tellAll({ type: 'left', seat: guest.person.seat });
    this.#log(reason ? `${guest.person.name} was dropped: ${reason}` : `${guest.person.name} left`);
  }

  /** Takes no more requests, and resolves when the answers that were due have gone out and all have left. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#relay.close();
    const stopping = this.hosting.stop();
    for (const guest of this.guests) guest.dismiss(GOING_AWAY);
    await stopping;
    await Promise.all([...this.guests].map(({ gone }) => gone));
    this.names.save();
  }

  /** Gives back the work. */
  #tellAll(message: RoomMessage): number {
    const text = encode(message);
    return [...this.guests].reduce((work, guest) => work + guest.tell(text), 0);
  }

  /** In turn, since a write to each of a thousand at once would hold up the answers. */
  #pulse(): void {
    const [text, isCheck] = [encode({ type: 'pulse' }), ++this.#pulses % PULSES_TO_A_CHECK === 0];
    for (const guest of this.guests) {
      this.hosting.turns.add(() => {
        guest.tell(text);
        if (isCheck) guest.checkPulse();
      });
    }
    this.names.save();
  }
}
