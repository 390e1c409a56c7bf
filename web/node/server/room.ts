import type { Duplex } from 'node:stream';
import { BasewrightError, type Owner, type Vec3, type World } from 'basewright';
import { Authority } from 'basewright/net';
import type { WebSocket } from 'ws';
import type { Store } from '../storage/store.js';
import { Accounts, keyOf } from './accounts.js';
import type { Player } from './admission.js';
import { GOING_AWAY, Guest, type Host } from './guest.js';
import type { Names } from './names.js';
import type { ServeOptions } from './options.js';
import { cleanName, encode, type RoomMessage } from './presence.js';
import { Relay } from './relay.js';

const TICK_MS = 1000;
const PULSE_TICKS = 10;
const NAMES_TICKS = 10;
const CHECK_TICKS = 30;
const TOUCH_TICKS = 60;
/** Both need access to the old piece, and cost what the new one costs. */
const SWAPS = ['replace', 'upgrade'] as const;
/** What an authority takes from any client, unless it is denied. */
const BASICS = ['place', 'placeAll', 'salvage', 'setData'] as const;

/** The authority with its guests, and the world's clock. */
export class Room implements Host {
  readonly authority: Authority;
  readonly accounts: Accounts;
  readonly guests = new Set<Guest>();
  readonly names: Names;
  readonly #world: World;
  readonly #store: Store;
  readonly #isSurvival: boolean;
  readonly #isPartial: boolean;
  readonly #permitted: string[];
  readonly #log: (line: string) => void;
  readonly #timer: NodeJS.Timeout;
  readonly #relay: Relay;
  /** Where the host last said that each player stands. */
  readonly #positions = new Map<string, Vec3>();
  #lastSeat = 0;
  #ticks = 0;
  #tickedAt = performance.now();

  constructor(store: Store, names: Names, options: ServeOptions, log: (line: string) => void) {
    [this.#world, this.#store, this.#log] = [store.world, store, log];
    this.#isSurvival = options.mode === 'survival';
    this.names = names;
    this.#relay = new Relay(this.guests, names);
    const { trustPosition = true, allow = [], deny = [], interest = this.#isSurvival ? 2 : 'all' } = options;
    this.#isPartial = interest !== 'all';
    const requestsPerSecond = options.requestsPerSecond ?? 50;
    this.accounts = new Accounts(requestsPerSecond);
    const allowed = [...allow, ...(deny.includes('place') || deny.includes('salvage') ? [] : SWAPS)];
    const isDenied = (name: (typeof deny)[number]): boolean =>
      deny.includes(name) || (name === 'placeAll' && deny.includes('place'));
    this.#permitted = [...BASICS, ...allowed].filter((name) => !isDenied(name));
    this.authority = new Authority(store.world, {
      interest,
      allow: allowed,
      deny,
      forbid: this.#isSurvival ? [] : ['advance'],
      trustPosition,
      requestsPerSecond,
      journal: (entry, refusable) => store.append(entry, refusable),
    });
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  enter(socket: WebSocket, stream: Duplex, player: Player): void {
    const name = cleanName(player.name ?? '');
    if (name) this.names.note(player.id, name);
    const position = player.position ?? this.#positions.get(keyOf(player));
    const known = { ...player, name, position, editor: player.editor ?? !this.#isSurvival };
    const guest = new Guest(socket, stream, known, ++this.#lastSeat, this);
    const people = [...this.guests].map(({ person }) => person);
    const welcome = guest.tell(
      encode({
        type: 'welcome',
        seat: guest.person.seat,
        people,
        ...(this.#isPartial && { isPartial: true }),
        ...(!known.editor && { permitted: this.#permitted }),
      }),
    );
    this.guests.add(guest);
    const ghosts = this.#relay.enter(guest);
    const news = this.#tellAll({ type: 'person', person: guest.person });
    guest.account.chargeJoining(welcome + ghosts + news);
    this.#touch(guest);
    this.#log(`${guest.person.name} joined as ${guest.person.id}`);
  }

  readonly setPosition = (player: Owner, position: Vec3): void => {
    const isPoint = Array.isArray(position) && position.length === 3 && position.every(Number.isFinite);
    if (typeof player?.type !== 'string' || typeof player.id !== 'string' || !isPoint) {
      throw new BasewrightError('invalidArgument', 'setPosition takes a player, { type, id }, and then [x, y, z]');
    }
    for (const { player: other, connection } of this.guests) {
      if (other.id === player.id && other.type === player.type) connection.update({ position });
    }
    this.#positions.set(keyOf(player), structuredClone(position));
  };

  whenStored(action: () => void): void {
    this.#store.whenStored(action);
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
    for (const guest of this.guests) guest.dismiss(GOING_AWAY);
    await Promise.all([...this.guests].map(({ gone }) => gone));
    this.names.save();
  }

  /** Gives back the work. */
  #tellAll(message: RoomMessage): number {
    const text = encode(message);
    return [...this.guests].reduce((work, guest) => work + guest.tell(text), 0);
  }

  #tick(): void {
    const seconds = (performance.now() - this.#tickedAt) / 1000;
    this.#tickedAt += seconds * 1000;
    this.#ticks++;
    this.accounts.forgetIdle();
    if (this.#ticks % PULSE_TICKS === 0) this.#tellAll({ type: 'pulse' });
    if (this.#ticks % NAMES_TICKS === 0) this.names.save();
    if (this.#ticks % CHECK_TICKS === 0) for (const guest of this.guests) guest.checkPulse();
    // In Unturned only joining counts as a visit, and staying doesn't.
    const isStayingAVisit = this.#ticks % TOUCH_TICKS === 0 && this.#world.rules.preset !== 'vanilla';
    if (isStayingAVisit) for (const guest of this.guests) this.#touch(guest);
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
