import { batch, computed, type Signal, signal } from '@preact/signals';
import { type BatchResult, type Catalog, type Command, type PieceId, type Vec3, World } from 'basewright';
import type { Theme } from 'basewright/three';
import type { Object3D } from 'three';
import type { Coloring, PlannerContext } from './context.js';
import { add, type Bounds, boundsOf, pivots } from './geometry.js';
import { remembered } from './preferences.js';
import { LocalSession, type Session } from './session.js';
import { siteAt } from './site.js';
import { Status } from './status.js';
import { messageOf } from './text.js';

export type CameraMode = 'orbit' | 'plan' | 'fly';
export type ColorMode = 'material' | 'health' | 'owner' | 'support';

/** The cut lies just under the roof of a storey. */
const CUT_BELOW_ROOF = 0.3;

/** The open world and how the user looks at it. It holds only state: the stage and the panels follow its signals. */
export class Planner implements PlannerContext {
  readonly status = new Status();
  readonly session = signal<Session>(new LocalSession(new World()));
  readonly revision = signal(0);
  /** Apart from `revision`, so that the palette isn't rebuilt on every edit. */
  readonly catalog: Signal<Catalog> = signal(this.session.peek().world.catalog);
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
  /** The highest storey of the site that is shown, from 1; null shows all. */
  readonly storey = signal<number | null>(null);
  /** Whether the storeys above are drawn faintly instead of being left out. */
  readonly ghostAbove = signal(false);
  readonly overlays = signal<readonly Object3D[]>([]);
  /** The latest request to move the camera. */
  readonly framing = signal<Bounds | null>(null);
  /** What the camera looks at, in world coordinates. */
  readonly target = signal<Vec3>([0, 0, 0]);
  readonly site = computed(() => siteAt(this.world, this.target.value));
  readonly cutHeight = computed(() => {
    if (this.storey.value === null) return null;
    return this.site.value.origin[1] + this.storey.value * this.world.rules.grid.storey - CUT_BELOW_ROOF;
  });

  readonly #answers = signal(0);
  #subscriptions: (() => void)[] = [];

  get history(): { canUndo: boolean; canRedo: boolean } {
    void [this.revision.value, this.#answers.value];
    return this.session.value;
  }

  get world(): World {
    void this.revision.value;
    return this.session.value.world;
  }

  /** Shows another session's world, and closes the previous session. */
  attach(session: Session): void {
    const previous = this.session.peek();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    const { world } = session;
    this.#subscriptions = [
      world.on('changed', ({ removed }) => this.#changed(removed)),
      world.on('reconfigured', () => this.#changed()),
    ];
    batch(() => {
      this.session.value = session;
      this.selection.value = [];
      this.coloring.value = null;
      this.storey.value = null;
      this.#changed();
    });
    previous.close();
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
    if (bounds) this.frameBox(add(bounds.min, [-3, -1, -3]), add(bounds.max, [3, 1, 3]));
    else this.frameBox([-13, 0, -13], [13, 6, 13]);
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
