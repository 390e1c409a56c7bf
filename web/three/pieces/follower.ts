import type { Events, PieceId, World } from 'basewright';
import { type Camera, Group } from 'three';
import type { ItemLooks } from '../look/item-looks.js';
import type { Materials } from '../look/materials.js';
import type { Models } from '../look/models.js';
import { Backlog } from './backlog.js';
import { Chunks } from './chunks.js';
import { CustomPieces } from './custom.js';
import { differing, Painter } from './painter.js';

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
  /** While colouring by support: the pieces last painted as floating, and whether that may be out of date. */
  #floating: ReadonlySet<PieceId> = new Set();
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
    }
    this.repaint(added);
    this.repaint(updated);
    this.#supportIsStale = true;
  }

  repaint(ids: Uint32Array | readonly PieceId[]): void {
    if (ids.length > 0) this.#backlog.add(Uint32Array.from(ids));
  }

  repaintAll(isLoad = false): void {
    this.#floating = new Set(this.painter.colorBy === 'support' ? this.#world.floating() : []);
    this.#supportIsStale = false;
    this.#backlog.restart(this.#world.ids(), isLoad);
  }

  /** The built-in look gets the cut-away and X-ray from its shader; a game's own has to be told. */
  repaintCustom(): void {
    this.repaint(this.#custom?.ids() ?? []);
  }

  prepareFrame(camera: Camera, now: number): void {
    // One edit can ground or strand pieces that it doesn't touch, and `changed` doesn't list those.
    if (this.#supportIsStale && this.painter.colorBy === 'support') {
      const floating = new Set(this.#world.floating());
      this.repaint(differing(this.#floating, floating));
      this.#floating = floating;
      this.#supportIsStale = false;
    }
    this.#chunks.focus(camera, now);
  }

  release(): void {
    this.#backlog.cancel();
    this.#chunks.release();
    this.#custom?.release();
  }

  #draw(ids: Uint32Array): void {
    this.painter.paint(ids, (id, stamp, model) => {
      if (this.#custom?.put(id, stamp, model)) this.#chunks.delete(id);
      else this.#chunks.put(id, stamp, model);
    });
  }
}
