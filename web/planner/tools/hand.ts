import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Catalog, Item } from 'basewright';
import { familiesOf, familyKey, inMaterial } from '../state/items.js';
import { remembered } from '../state/preferences.js';

const HOTBAR = [
  'floor_*',
  'wall_*',
  'doorway_*',
  'window_*',
  'roof_*',
  'stairs_*',
  'door_*',
  'pillar_*',
  'floor_*_triangle',
];

/** What the user builds with, and how it is held. */
export class Hand {
  readonly family = signal('floor_*');
  readonly material = remembered('material', 'maple');
  readonly hotbar = remembered<readonly string[]>(
    'hotbar',
    HOTBAR,
    (value) => Array.isArray(value) && value.length === HOTBAR.length,
  );
  readonly addPillars = remembered('addPillars', true);
  /** Radians. It changes in multiples of 2°, the only yaws that old game saves can hold. */
  readonly turn = signal(0);
  /** Metres by which a first floor is raised. */
  readonly lift = signal(0);
  readonly mirrored = signal(false);

  readonly #catalog: ReadonlySignal<Catalog>;
  readonly families = computed(() => familiesOf(this.#catalog.value));
  readonly item = computed(() => this.itemOf(this.family.value));

  constructor(catalog: ReadonlySignal<Catalog>) {
    this.#catalog = catalog;
  }

  /** That family's item in the chosen material. */
  itemOf(key: string): Item | undefined {
    const family = this.families.value.get(key);
    return family && inMaterial(family, this.material.value);
  }

  take(item: Item): void {
    batch(() => {
      this.family.value = familyKey(item);
      if (item.material && familyKey(item) !== item.key) this.material.value = item.material;
    });
  }

  /** Puts the held shape in a hotbar slot. */
  assign(slot: number): void {
    this.hotbar.value = this.hotbar.value.map((key, index) => (index === slot ? this.family.value : key));
  }

  raise(metres: number): void {
    this.lift.value = Math.max(-1, Math.min(1, this.lift.value + metres));
  }
}
