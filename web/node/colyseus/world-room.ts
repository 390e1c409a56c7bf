import { type Client, Room, type RoomOptions } from '@colyseus/core';
import { BasewrightError } from 'basewright';
import { idOfKey, type Player, randomSecret, SHORTEST_KEY } from '../server/admission.js';
import { isId } from '../storage/world-store.js';
import { attachWorld, type RoomWorldOptions } from './attach.js';
import type { AttachedWorld } from './attachment.js';

/** What a client joins with. */
interface Asked {
  world?: unknown;
  key?: unknown;
}

/**
 * A room that holds the world that its clients name, as `{ world: id }`. Define it with `.filterBy(['world'])`.
 * A subclass that has one of these methods calls `super`'s.
 */
export class WorldRoom<T extends RoomOptions = RoomOptions> extends Room<T> {
  #attaching: Promise<AttachedWorld> | undefined;
  #attached: AttachedWorld | undefined;

  /** The world, and the players' places in it. It is there once `super.onCreate` has resolved. */
  get attached(): AttachedWorld {
    if (!this.#attached) throw new BasewrightError('notInitialized', 'await super.onCreate(options) first');
    return this.#attached;
  }

  /** The store, the kit, the hooks and the rest. They are not among `onCreate`'s options, which a client can add to. */
  worldOptions(_id: string): RoomWorldOptions | Promise<RoomWorldOptions> {
    return {};
  }

  /** Who a client is: what `onAuth` has returned, if that has an `id`, or else the player of its secret `key`. */
  playerOf({ auth }: Client, options: Asked): Player | Promise<Player> {
    if (['string', 'number'].includes(typeof auth?.id)) return { type: 'player', ...auth, id: String(auth.id) };
    const { key = randomSecret() } = options;
    if (typeof key !== 'string' || key.length < SHORTEST_KEY) {
      throw new Error(`A key needs ${SHORTEST_KEY} characters or more.`);
    }
    return { type: 'player', id: idOfKey(key) };
  }

  override async onCreate({ world }: Asked): Promise<void> {
    const id = typeof world === 'string' ? world : '';
    this.#attaching = (async () => attachWorld(this, { ...(isId(id) && (await this.worldOptions(id))), id }))();
    this.#attached = await this.#attaching;
  }

  override async onJoin(client: Client, options: Asked): Promise<void> {
    // Otherwise `onAuth` could be shown one world, and the client let into another.
    if (options?.world !== this.attached.id) {
      throw new Error("This room has another world. Join with { world }, and define it with .filterBy(['world']).");
    }
    this.attached.enter(client, await this.playerOf(client, options));
  }

  override onLeave(client: Client, _code?: number): void | Promise<void> {
    this.attached.leave(client);
  }

  override onBeforeShutdown(): void {
    void this.attached.stop().then(() => super.onBeforeShutdown());
  }

  override async onDispose(): Promise<void> {
    const attached = await this.#attaching?.catch(() => undefined);
    await attached?.close();
  }
}
