import type { Client, Room } from '@colyseus/core';
import { BasewrightError, type Vec3, type World } from 'basewright';
import { WIRE } from 'basewright/colyseus/client';
import { messageOf } from '../error.js';
import type { Player } from '../server/admission.js';
import type { Hosting } from '../server/hosting.js';
import type { KeptWorld } from '../storage/kept-world.js';
import type { Log } from '../storage/world-store.js';
import { Visitor } from './visitor.js';

/** Colyseus's closing code for a server that stops. A client then joins again. */
const SERVER_SHUTDOWN = 4001;
const LISTING_MS = 2000;

/** A world in a room, which tells it who comes and goes. */
export interface AttachedWorld {
  readonly id: string;
  /** Commands given to it are stored, and reach the clients. */
  readonly world: World;
  /** Call it in `onJoin`. */
  enter(client: Client, player: Player): void;
  /** Call it in `onLeave`. */
  leave(client: Client): void;
  /** Says where a client's player stands. Its view and its reach count from there. */
  setPosition(client: Client, position: Vec3): void;
  /** Says which group a client is in. */
  setGroup(client: Client, group: string | null): void;
  /** Resolves once the changes so far are durable and sent, or to false if they may never be. */
  stored(): Promise<boolean>;
  /** Takes no more requests, and resolves when those in hand have been answered. */
  stop(): Promise<void>;
  /** Call it in `onDispose`. It stores and frees the world. */
  close(): Promise<void>;
}

export class Attachment implements AttachedWorld {
  readonly id: string;
  readonly world: World;
  readonly #kept: KeptWorld;
  readonly #hosting: Hosting;
  /** By session. */
  readonly #visitors = new Map<string, Visitor>();
  readonly #awaitingStore = new Set<(isStored: boolean) => void>();
  readonly #timer: NodeJS.Timeout;
  #isOpen = true;
  #hasEnded = false;
  #closing: Promise<void> | undefined;

  constructor(room: Room, id: string, kept: KeptWorld, hosting: Hosting, log: Log) {
    [this.id, this.world, this.#kept, this.#hosting] = [id, kept.world, kept, hosting];
    const heeded = ({ sessionId }: Client) => (this.#isOpen ? this.#visitors.get(sessionId) : undefined);
    room.onMessage(WIRE.open, (client) => heeded(client)?.open());
    room.onMessage(WIRE.ping, (client) => heeded(client)?.ping());
    room.onMessageBytes(WIRE.part, (client, bytes) => heeded(client)?.receive(bytes, false));
    room.onMessageBytes(WIRE.data, (client, bytes) => heeded(client)?.receive(bytes, true));

    // Redis forgets the rooms when it restarts, and nobody could find this one or have its world.
    // The metadata starts with the fields of `filterBy`. From 0.18 on, setting any replaces all of it.
    const filters = { ...room.metadata };
    const list = () => room.setMetadata({ ...filters, ...room.metadata });
    // A room cannot be closed while it is being made, so that is tried again here too.
    const keepUp = async () => (this.#hasEnded ? room.disconnect(SERVER_SHUTDOWN) : list());
    const tryToKeepUp = (): void => void keepUp().catch((error) => log(`The room of ${id}: ${messageOf(error)}`));
    this.#timer = setInterval(tryToKeepUp, LISTING_MS);
    void kept.ended.then((failure) => {
      [this.#isOpen, this.#hasEnded] = [false, true];
      for (const resolve of this.#awaitingStore) resolve(false);
      if (!failure) return;
      log(failure.message);
      tryToKeepUp();
    });
  }

  enter(client: Client, player: Player): void {
    if (typeof player?.type !== 'string' || typeof player.id !== 'string') {
      throw new BasewrightError('invalidArgument', 'enter takes a client, and then a player, { type, id }');
    }
    this.leave(client);
    this.#visitors.set(client.sessionId, new Visitor(client, player, this.#hosting));
  }

  leave({ sessionId }: Client): void {
    this.#visitors.get(sessionId)?.leave();
    this.#visitors.delete(sessionId);
  }

  setPosition({ sessionId }: Client, position: Vec3): void {
    this.#visitors.get(sessionId)?.update({ position });
  }

  setGroup({ sessionId }: Client, group: string | null): void {
    this.#visitors.get(sessionId)?.update({ group });
  }

  stored(): Promise<boolean> {
    return new Promise((resolve) => {
      if (this.#hasEnded) return resolve(false);
      this.#awaitingStore.add(resolve);
      this.#hosting.turns.releaseAll();
      this.#kept.whenStored(() => this.#awaitingStore.delete(resolve) && resolve(true));
    });
  }

  stop(): Promise<void> {
    this.#isOpen = false;
    return this.#hosting.stop();
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    this.#isOpen = false;
    this.#closing ??= this.#hosting.close();
    return this.#closing;
  }
}
