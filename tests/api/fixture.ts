import { Catalog, World } from 'basewright';
import { Authority, type Connection, Replica } from 'basewright/net';

export const [FLOOR, PILLAR, DOOR] = [1, 2, 3];

/** One of each thing that has methods: a world with three pieces and a step to undo, and an editor connected to it. */
export class Fixture {
  readonly catalog = Catalog.stock();
  readonly world = new World({ history: 2 });
  readonly authority = new Authority(this.world, { trustPosition: true, requestsPerSecond: Infinity });
  readonly replica = new Replica((message) => this.connection.receive(message));
  readonly connection: Connection;
  readonly #digest: string;

  constructor() {
    const owner = { type: 'player', id: '7' } as const;
    this.world.place({ item: 'floor_maple', position: [0, 0, 0] }, owner);
    this.world.place({ item: 'pillar_maple', position: [3, 2.125, 3] }, owner);
    this.world.spawn({ item: 'door_maple', position: [-2, 2, -2], owner });
    this.connection = this.authority.connect(owner, (message) => this.replica.receive(message), { editor: true });
    this.#digest = this.world.digest();
  }

  get hasChanged(): boolean {
    return this.world.digest() !== this.#digest;
  }

  get isConnected(): boolean {
    return !this.connection.closed && this.replica.status !== 'closed';
  }

  free(): void {
    this.world.free();
    this.replica.world.free();
  }
}
