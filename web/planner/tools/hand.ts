import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Item } from 'basewright';
import { type Family, familiesOf, inMaterial, materialsOf } from '../state/items.js';
import { remembered } from '../state/preferences.js';
import { isSlab, isWall, type Role, roleOf, standsAlone } from '../state/roles.js';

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

const is =
  (role: Role) =>
  (item: Item): boolean =>
    roleOf(item) === role;
const hasOpening = (item: Item): boolean => isWall(item) && (item.form?.slots?.length ?? 0) > 0;
const isUpperFloor = (item: Item): boolean => isSlab(item) && !standsAlone(item);
/** The nearest that a kit has to the stock hotbar. */
const KIT_HOTBAR = [
  isSlab,
  isWall,
  hasOpening,
  hasOpening,
  isUpperFloor,
  is('slope'),
  is('slope'),
  is('fitting'),
  is('pole'),
];

const isHotbar = (value: unknown): boolean => Array.isArray(value) && value.length === HOTBAR.length;

/** What the user builds with, and how it is held. */
export class Hand {
  readonly family = signal('floor_*');
  readonly addPillars = remembered('addPillars', true);
  /** Radians. It changes in multiples of 2°, the only yaws that old game saves can hold. */
  readonly turn = signal(0);
  /** Metres by which a first floor is raised. */
  readonly lift = signal(0);
  readonly mirrored = signal(false);

  readonly #items: ReadonlySignal<readonly Item[]>;
  /** Kept apart, so that a visit to a kit leaves the stock choices as they were. */
  readonly #stock = { material: remembered('material', 'maple'), hotbar: remembered('hotbar', HOTBAR, isHotbar) };
  readonly #kit = { material: remembered('kitMaterial', ''), hotbar: remembered<string[]>('kitHotbar', [], isHotbar) };
  readonly #choices = computed(() => (HOTBAR.every((key) => this.families.value.has(key)) ? this.#stock : this.#kit));
  readonly #familyByItem = computed(
    () => new Map([...this.families.value.values()].flatMap((family) => family.items.map(({ key }) => [key, family]))),
  );

  readonly families = computed(() => familiesOf(this.#items.value));
  readonly materials = computed(() => materialsOf(this.families.value.values()));
  readonly material = computed(() => {
    const chosen = this.#choices.value.material.value;
    return this.materials.value.includes(chosen) ? chosen : (this.materials.value[0] ?? '');
  });
  readonly hotbar = computed(() => {
    const [families, chosen] = [this.families.value, this.#choices.value.hotbar.value];
    if (this.#choices.value === this.#stock) return chosen;
    const isOfThisKit = chosen.length > 0 && chosen.every((key) => !key || families.has(key));
    return isOfThisKit ? chosen : kitHotbar([...families.values()]);
  });
  /** The held shape, or the hotbar's first where this plan lacks that. */
  readonly held = computed(() =>
    this.families.value.has(this.family.value) ? this.family.value : this.hotbar.value[0],
  );
  readonly item = computed(() => this.itemOf(this.held.value));

  constructor(items: ReadonlySignal<readonly Item[]>) {
    this.#items = items;
  }

  /** That family's item in the chosen material. */
  itemOf(key: string): Item | undefined {
    const family = this.families.value.get(key);
    return family && inMaterial(family, this.material.value);
  }

  familyOf(item: string): Family | undefined {
    return this.#familyByItem.value.get(item);
  }

  chooseMaterial(material: string): void {
    this.#choices.value.material.value = material;
  }

  take({ key, material }: Item): void {
    const family = this.familyOf(key);
    batch(() => {
      this.family.value = family?.key ?? key;
      if (material && this.materials.value.includes(material)) this.chooseMaterial(material);
    });
  }

  /** Puts the held shape in a hotbar slot. */
  assign(slot: number): void {
    this.#choices.value.hotbar.value = this.hotbar.value.with(slot, this.held.value);
  }

  raise(metres: number): void {
    this.lift.value = Math.max(-1, Math.min(1, this.lift.value + metres));
  }
}

function kitHotbar(families: Family[]): string[] {
  const left = new Set(families);
  const take = (suits: (item: Item) => boolean): string => {
    const family = [...left].find(({ items }) => suits(items[0]));
    if (family) left.delete(family);
    return family?.key ?? '';
  };
  const found = KIT_HOTBAR.map(take).filter(Boolean);
  return HOTBAR.map((_, slot) => found[slot] ?? take(() => true));
}
