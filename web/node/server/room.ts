import type { Duplex } from 'node:stream';
import type { World } from 'basewright';
import { Authority } from 'basewright/net';
import type { WebSocket } from 'ws';
import type { Store } from '../storage/store.js';
import type { Player } from './admission.js';
import { GOING_AWAY, Guest, type Host } from './guest.js';
import type { ServeOptions } from './options.js';
import { cleanName, type GuestMessage, type RoomMessage } from './presence.js';

const TICK_MS = 1000;
const PULSE_TICKS = 10;
const CHECK_TICKS = 30;
const TOUCH_TICKS = 60;
/** Names and ghosts are passed on this often at most. */
const RELAY_MS = 50;

/** The authority with its guests, and the world's clock. */
export class Room implements Host {
  readonly authority: Authority;
  readonly requestsPerSecond: number;
  readonly guests = new Set<Guest>();
  readonly #world: World;
  readonly #store: Store;
  readonly #isSurvival: boolean;
  readonly #log: (line: string) => void;
  readonly #timer: NodeJS.Timeout;
  readonly #changed = { name: new Set<Guest>(), ghost: new Set<Guest>() };
  #relay: NodeJS.Timeout | undefined;
  #lastSeat = 0;
  #ticks = 0;
  #tickedAt = performance.now();

  constructor(store: Store, options: ServeOptions, log: (line: string) => void) {
    [this.#world, this.#store, this.#log] = [store.world, store, log];
    this.#isSurvival = options.mode === 'survival';
    this.requestsPerSecond = options.requestsPerSecond ?? 50;
    this.authority = new Authority(store.world, {
      interest: options.interest ?? (this.#isSurvival ? 2 : 'all'),
      allow: options.allow ?? [],
      trustPosition: true,
      requestsPerSecond: this.requestsPerSecond,
      journal: (entry, refusable) => store.append(entry, refusable),
    });
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  enter(socket: WebSocket, stream: Duplex, player: Player): void {
    const known = { ...player, name: cleanName(player.name ?? ''), editor: player.editor ?? !this.#isSurvival };
    const guest = new Guest(socket, stream, known, ++this.#lastSeat, this);
    guest.tell({ type: 'welcome', seat: guest.person.seat, people: [...this.guests].map(({ person }) => person) });
    for (const other of this.guests) if (other.ghost.length > 0) this.#showGhost(other, guest);
    this.guests.add(guest);
    this.#tellAll({ type: 'person', person: guest.person });
    this.#touch(guest);
    this.#log(`${guest.person.name} joined as ${guest.person.id}`);
  }

  whenStored(action: () => void): void {
    this.#store.whenStored(action);
  }

  heard(guest: Guest, message: GuestMessage): void {
    if (message.type === 'name') guest.person.name = message.name || guest.person.name;
    else guest.ghost = message.placements;
    this.#changed[message.type].add(guest);
    this.#relay ??= setTimeout(() => this.#passOn(), RELAY_MS);
  }

  left(guest: Guest, reason: string | null): void {
    for (const guests of [this.guests, this.#changed.name, this.#changed.ghost]) guests.delete(guest);
    this.#tellAll({ type: 'left', seat: guest.person.seat });
    this.#log(reason ? `${guest.person.name} was dropped: ${reason}` : `${guest.person.name} left`);
  }

  /** Takes no more requests, and resolves when the answers that were due have gone out and all have left. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    clearTimeout(this.#relay);
    for (const guest of this.guests) guest.dismiss(GOING_AWAY);
    await Promise.all([...this.guests].map(({ gone }) => gone));
  }

  #passOn(): void {
    const { name, ghost } = this.#changed;
    for (const { person } of name) this.#tellAll({ type: 'person', person });
    for (const guest of ghost) for (const other of this.guests) if (other !== guest) this.#showGhost(guest, other);
    name.clear();
    ghost.clear();
    this.#relay = undefined;
  }

  /** Ghosts would give away where a base is, so they reach no further than pieces do. */
  #showGhost({ person, ghost }: Guest, to: Guest): void {
    const isSeen = ghost[0] !== undefined && to.connection.sees(ghost[0].position);
    to.tell({ type: 'ghost', seat: person.seat, placements: isSeen ? [...ghost] : [] });
  }

  #tellAll(message: RoomMessage): void {
    for (const guest of this.guests) guest.tell(message);
  }

  #tick(): void {
    const seconds = (performance.now() - this.#tickedAt) / 1000;
    this.#tickedAt += seconds * 1000;
    this.#ticks++;
    if (this.#ticks % PULSE_TICKS === 0) this.#tellAll({ type: 'pulse' });
    if (this.#ticks % CHECK_TICKS === 0) for (const guest of this.guests) guest.checkPulse();
    if (this.#ticks % TOUCH_TICKS === 0) for (const guest of this.guests) this.#touch(guest);
    try {
      // While nobody can build or repair, nothing decays.
      if (this.#isSurvival && this.#store.fault === null) this.#world.advance(seconds);
    } catch (error) {
      this.#log(`The clock stands still, since a hook threw: ${error}`);
    }
  }

  #touch({ player: { type, id, group } }: Guest): void {
    if (this.#isSurvival) this.#world.touch({ type, id, group });
  }
}
