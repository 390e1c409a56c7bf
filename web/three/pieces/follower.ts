import type { Events, PieceId, World } from 'basewright';
import { type Camera, Group } from 'three';
import type { ItemLooks } from '../look/item-looks.js';
import type { Materials } from '../look/materials.js';
import type { Models } from '../look/models.js';
import { Backlog } from './backlog.js';
import { Chunks } from './chunks.js';
import { CustomPieces } from './custom.js';
import { Painter } from './painter.js';

interface Listeners {
  onRedraw(): void;
  onProgress(done: number, total: number): void;
}

/** Keeps what is drawn equal to the pieces of a world. */
export class Follower extends Group {
  readonly painter: Painter;
  readonly #world: World;
  readonly #chunks: Chunks;
  readonly #custom: CustomPieces | null;
  readonly #backlog: Backlog;
  /** While colouring by support or stability: what the pieces were last painted by, and whether that may be old. */
  #support: ReadonlyMap<PieceId, number> = new Map();
  #supportIsStale = false;

  constructor(world: World, models: Models, materials: Materials, looks: ItemLooks, listeners: Listeners) {
    super();
    this.#world = world;
    this.painter = new Painter(world, models);
    this.#chunks = new Chunks(materials, this.painter);
    this.#custom = looks.isEmpty ? null : new CustomPieces(world, looks, materials);
    this.#backlog = new Backlog({
      work: (ids) => this.#draw(ids),
      onProgress: listeners.onProgress,
      onIdle: listeners.onRedraw,
    });
    this.add(this.#chunks);
    if (this.#custom) this.add(this.#custom);
  }

  get idle(): Promise<void> {
    return this.#backlog.idle;
  }

  apply({ added, updated, removed }: Events['changed']): void {
    for (const id of removed) {
      this.#chunks.delete(id);
      this.#custom?.delete(id);
      this.painter.swings.forget(id);
    }
    this.repaint(added);
    this.repaint(updated);
    this.#supportIsStale = true;
  }

  repaint(ids: Uint32Array | readonly PieceId[]): void {
    if (ids.length > 0) this.#backlog.add(Uint32Array.from(ids));
  }

  repaintAll(isLoad = false): void {
    this.#support = this.#readSupport();
    this.#supportIsStale = false;
    this.#backlog.restart(this.#world.ids(), isLoad);
  }

  /** The built-in look gets the cut-away and X-ray from its shader; a game's own has to be told. */
  repaintCustom(): void {
    this.repaint(this.#custom?.ids() ?? []);
  }

  /** Returns whether a door has moved. */
  prepareFrame(camera: Camera, now: number): boolean {
    // One edit can ground, strand or weaken pieces that it doesn't touch, and `changed` doesn't list those.
    if (this.#supportIsStale) {
      const [before, after] = [this.#support, this.#readSupport()];
      const lost = [...before.keys()].filter((id) => !after.has(id));
      this.repaint([...lost, ...[...after.keys()].filter((id) => after.get(id) !== before.get(id))]);
      this.#support = after;
      this.#supportIsStale = false;
    }
    const swung = this.painter.swings.advance(now);
    this.repaint(swung);
    this.#chunks.focus(camera, now);
    return swung.length > 0;
  }

  release(): void {
    this.#backlog.cancel();
    this.#chunks.release();
    this.#custom?.release();
  }

  #readSupport(): Map<PieceId, number> {
    const support = new Map<PieceId, number>();
    if (this.painter.colorBy === 'support') {
      for (const id of this.#world.floating()) support.set(id, 0);
    } else if (this.painter.colorBy === 'stability') {
      const { ids, stability } = this.#world.instances(this.#world.ids());
      for (const [index, id] of ids.entries()) support.set(id, stability[index] ?? 0);
    }
    return support;
  }

  #draw(ids: Uint32Array): void {
    this.painter.paint(ids, (id, stamp, model) => {
      if (this.#custom?.put(id, stamp, model)) this.#chunks.delete(id);
      else this.#chunks.put(id, stamp, model);
    });
  }
}
