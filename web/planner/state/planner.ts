import { batch, computed, type Signal, signal } from '@preact/signals';
import { type BatchResult, type Catalog, type Command, type PieceId, type Vec3, World } from 'basewright';
import type { Theme } from 'basewright/three';
import type { Object3D } from 'three';
import type { Coloring, PlannerContext } from './context.js';
import { add, type Bounds, boundsOf, pivots, scale } from './geometry.js';
import type { PlanKit } from './kit.js';
import type { Level } from './level.js';
import { moduleOf, roominess } from './module.js';
import { remembered } from './preferences.js';
import { isFromKit } from './roles.js';
import { LocalSession, type Session } from './session.js';
import { siteAt } from './site.js';
import { Status } from './status.js';
import { messageOf } from './text.js';

export type CameraMode = 'orbit' | 'plan' | 'fly';
export type ColorMode = 'material' | 'health' | 'owner' | 'support' | 'stability';

/** The open world and how the user looks at it. It holds only state: the stage and the panels follow its signals. */
export class Planner implements PlannerContext {
  readonly status = new Status();
  readonly session = signal<Session>(new LocalSession(new World()));
  readonly revision = signal(0);
  /** Apart from `revision`, so that the palette isn't rebuilt on every edit. */
  readonly catalog: Signal<Catalog> = signal(this.session.peek().world.catalog);
  readonly items = computed(() => this.catalog.value.items());
  readonly hasKitItems = computed(() => this.items.value.some(isFromKit));
  /** Null also where the world has a kit's items but came without its files, as it does in a link. */
  readonly kit = signal<PlanKit | null>(null);
  /** Null unless the plan is a game server's save. */
  readonly level = signal<Level | null>(null);
  readonly map = computed(() => this.level.value?.map ?? null);
  /** While it is set, the map's ground is faint, and the world has none. */
  readonly seesThroughGround = signal(false);
  readonly module = computed(() => {
    void this.#configuration.value;
    return moduleOf(this.session.value.world, this.items.value);
  });
  readonly selection = signal<readonly PieceId[]>([]);

  readonly theme = remembered<Theme>(
    'theme',
    matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
    (value) => value === 'light' || value === 'dark',
  );
  readonly camera = signal<CameraMode>('orbit');
  readonly colorMode = signal<ColorMode>('material');
  readonly coloring = signal<Coloring | null>(null);
  readonly xray = signal(false);
  /** Whether the selection, or else the piece under the pointer, shows its solids, corners and slots. */
  readonly showsForms = signal(false);
  /** The highest storey of the site that is shown, from 1; null shows all. */
  readonly storey = signal<number | null>(null);
  /** Whether the storeys above are drawn faintly instead of being left out. */
  readonly ghostAbove = signal(false);
  readonly overlays = signal<readonly Object3D[]>([]);
  /** The latest request to move the camera. */
  readonly framing = signal<Bounds | null>(null);
  /** What the camera looks at, in world coordinates. */
  readonly target = signal<Vec3>([0, 0, 0]);
  /** The level directions in the world that are right and forward in the view. */
  readonly heading = signal<{ right: Vec3; forward: Vec3 }>({ right: [1, 0, 0], forward: [0, 0, 1] });
  readonly site = computed(() => siteAt(this.world, this.target.value, this.module.value));
  readonly cutHeight = computed(() => (this.storey.value === null ? null : this.site.value.cutAt(this.storey.value)));

  readonly #answers = signal(0);
  /** Goes up when the rules may have changed. */
  readonly #configuration = signal(0);
  #subscriptions: (() => void)[] = [];

  /** The world's clock. It can move while no piece changes. */
  readonly time = computed(() => {
    void this.#answers.value;
    return this.world.time;
  });

  get history(): { canUndo: boolean; canRedo: boolean } {
    void [this.revision.value, this.#answers.value];
    return this.session.value;
  }

  get world(): World {
    void this.revision.value;
    return this.session.value.world;
  }

  /** Shows another session's world, and closes the previous session. */
  attach(session: Session, kit: PlanKit | null, level: Level | null): void {
    const previous = this.session.peek();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    const { world } = session;
    this.#subscriptions = [
      world.on('changed', ({ removed }) => this.#changed(removed)),
      world.on('reconfigured', () =>
        batch(() => {
          this.#configuration.value++;
          this.#changed();
        }),
      ),
    ];
    batch(() => {
      this.session.value = session;
      this.kit.value = kit;
      this.level.value = level;
      this.selection.value = [];
      this.coloring.value = null;
      this.storey.value = null;
      this.#changed();
    });
    previous.close();
  }

  /** What `edit` would say, for this user. */
  preview(commands: Command[]): BatchResult {
    void this.revision.value;
    return this.session.value.preview(commands);
  }

  async edit(commands: Command[]): Promise<BatchResult | null> {
    const result = await this.#request((session) => session.submit(commands));
    if (result && !result.ok) this.status.notify(result.message, 'error');
    return result;
  }

  async undo(): Promise<void> {
    if ((await this.#request((session) => session.undo())) === false) this.status.notify('Nothing can be undone.');
  }

  async redo(): Promise<void> {
    if ((await this.#request((session) => session.redo())) === false) this.status.notify('Nothing can be redone.');
  }

  /** Shows so many storeys of the site. Its full height, or more, takes the cut away. */
  showStoreys(storeys: number): void {
    this.storey.value = storeys >= this.site.value.storeys ? null : Math.max(1, storeys);
  }

  frame(ids: ArrayLike<PieceId>): void {
    const bounds = boundsOf(pivots(this.world, ids));
    const { edge, storey } = this.module.value;
    const room = roominess(this.module.value);
    // A kit's pivots are mostly at the foot of its pieces.
    const above = this.hasKitItems.value ? storey : 1;
    if (!bounds) this.frameBox(scale([-13, 0, -13], room), scale([13, 6, 13], room));
    else this.frameBox(add(bounds.min, [-edge / 2, -1, -edge / 2]), add(bounds.max, [edge / 2, above, edge / 2]));
  }

  frameBox(min: Vec3, max: Vec3): void {
    this.framing.value = { min, max };
  }

  overlay(object: Object3D): () => void {
    this.overlays.value = [...this.overlays.peek(), object];
    return () => {
      this.overlays.value = this.overlays.peek().filter((other) => other !== object);
    };
  }

  redraw(): void {
    this.overlays.value = [...this.overlays.peek()];
  }

  async #request<T>(send: (session: Session) => Promise<T>): Promise<T | null> {
    try {
      return await send(this.session.peek());
    } catch (error) {
      this.status.notify(messageOf(error), 'error');
      return null;
    } finally {
      this.#answers.value++;
    }
  }

  #changed(removed: ArrayLike<PieceId> & Iterable<PieceId> = []): void {
    batch(() => {
      const selected = this.selection.peek();
      if (removed.length > 0 && selected.length > 0) {
        const gone = new Set(removed);
        this.selection.value = selected.filter((id) => !gone.has(id));
      }
      this.catalog.value = this.session.peek().world.catalog;
      this.revision.value++;
    });
  }
}
