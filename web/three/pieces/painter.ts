import type { Instances, PieceId, World } from 'basewright';
import { Color, type ColorRepresentation } from 'three';
import type { ItemModel, Models } from '../look/models.js';
import { healthColor, NEUTRAL, ownerColor, SUPPORT_COLORS, stabilityColor } from '../look/palette.js';
import { Style } from '../look/shaders.js';
import { NO_HIGHLIGHT, Stamp } from './stamp.js';
import { Swings } from './swings.js';

export const COLOR_MODES = ['material', 'health', 'owner', 'support', 'stability'] as const;

/** A function gives each piece its colour, or null for a pale grey. */
export type ColorBy = (typeof COLOR_MODES)[number] | ((id: PieceId) => ColorRepresentation | null);

/** The stamp is valid only during the call. */
export type Visitor = (id: PieceId, stamp: Stamp, model: ItemModel) => void;

const UNKNOWN_HEALTH = 255;
const HEALTH_COLORS = Array.from({ length: 101 }, (_, percent) => healthColor(percent).getHex());
/** By `Instances.stability`, whose 255 is for a piece that has none. */
const STABILITY_COLORS = Array.from({ length: 255 }, (_, step) => stabilityColor(step / 254).getHex());
const BY_SUPPORT = [SUPPORT_COLORS.neither, SUPPORT_COLORS.grounded, SUPPORT_COLORS.floating];

/** Reads pieces from the world in bulk, and decides how each is coloured and marked. */
export class Painter {
  colorBy: ColorBy = 'material';
  guessed: ReadonlySet<string> = new Set();
  readonly swings = new Swings();
  readonly #world: World;
  readonly #models: Models;
  /** Topmost first. */
  #highlights: { name: string; ids: ReadonlySet<PieceId>; color: number }[] = [];

  constructor(world: World, models: Models) {
    this.#world = world;
    this.#models = models;
  }

  /** Returns the ids whose look this changes. */
  highlight(name: string, ids: ReadonlySet<PieceId>, color: number): PieceId[] {
    const old = this.#highlights.find((layer) => layer.name === name);
    const layer = { name, ids, color };
    if (!old) {
      // The pointer passes over everything, and must not hide a selection or a warning.
      if (name === 'hover') this.#highlights.push(layer);
      else this.#highlights.unshift(layer);
      return [...ids];
    }
    this.#highlights = this.#highlights.map((other) => (other === old ? layer : other));
    return old.color === color ? differing(old.ids, ids) : [...new Set([...old.ids, ...ids])];
  }

  /** Visits those of the pieces that exist, with only their transforms filled in. */
  measure(ids: ArrayLike<PieceId>, visit: Visitor): void {
    this.#each(this.#read(ids), visit);
  }

  /** Visits those of the pieces that exist, ready to draw. */
  paint(ids: ArrayLike<PieceId>, visit: Visitor): void {
    const instances = this.#read(ids);
    const colorOf = this.#colorsOf(instances);
    const highlights = this.#highlights.filter((layer) => layer.ids.size > 0);
    this.#each(instances, (id, stamp, model, index) => {
      const health = instances.health[index] ?? UNKNOWN_HEALTH;
      if (health < 100) stamp.style += (100 - health) * Style.damage;
      if (this.guessed.has(model.item)) stamp.style += Style.guessed;
      stamp.isColored = colorOf !== null;
      if (colorOf) stamp.color = colorOf(index, id) ?? NEUTRAL;
      if (highlights.length > 0) stamp.highlight = highlights.find((layer) => layer.ids.has(id))?.color ?? NO_HIGHLIGHT;
      visit(id, stamp, model);
    });
  }

  #read(ids: ArrayLike<PieceId>): Instances {
    return this.#world.instances(ids instanceof Uint32Array ? ids : Uint32Array.from(ids));
  }

  #each(instances: Instances, visit: (...piece: [...Parameters<Visitor>, index: number]) => void): void {
    const models = instances.models.map(({ item, kind }) => this.#models.get(item, kind));
    const stamp = new Stamp();
    instances.ids.forEach((id, index) => {
      const model = models[instances.model[index] ?? 0];
      if (!model) return;
      stamp.read(instances.transforms, index);
      if (model.opens) stamp.swing(model, this.swings.see(id, instances.open[index] === 1));
      visit(id, stamp.fit(model), model, index);
    });
  }

  #colorsOf({
    health,
    owner,
    owners,
    support,
    stability,
  }: Instances): ((index: number, id: PieceId) => number | undefined) | null {
    const { colorBy } = this;
    switch (colorBy) {
      case 'material':
        return null;
      case 'health':
        return (index) => HEALTH_COLORS[health[index] ?? UNKNOWN_HEALTH];
      case 'support':
        return (index) => BY_SUPPORT[support[index] ?? 0];
      case 'stability':
        return (index) => STABILITY_COLORS[stability[index] ?? STABILITY_COLORS.length];
      case 'owner': {
        const colors = owners.map((each) => ownerColor(each).getHex());
        return (index) => colors[owner[index] ?? 0];
      }
      default: {
        const color = new Color();
        return (_, id) => color.set(colorBy(id) ?? NEUTRAL).getHex();
      }
    }
  }
}

/** The ids that are in one set and not in the other. */
function differing(a: ReadonlySet<PieceId>, b: ReadonlySet<PieceId>): PieceId[] {
  return [...[...a].filter((id) => !b.has(id)), ...[...b].filter((id) => !a.has(id))];
}
