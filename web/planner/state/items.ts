import type { Catalog, Item } from 'basewright';

/** One shape in all of its materials: what the palette and the hotbar show as one tile. */
export interface Family {
  key: string;
  name: string;
  group: string;
  items: Item[];
}

/** Palette groups in order, each with its shapes or builds in order. The rest is "Other". */
const GROUPS: Record<string, string[]> = {
  'Floors, roofs and stairs': ['floor', 'floor_poly', 'roof', 'roof_poly', 'hole', 'stairs', 'ramp'],
  Walls: ['wall', 'doorway', 'window', 'garage', 'ramp_wall', 'rampart', 'pillar', 'post'],
  'Doors and windows': ['door', 'gate', 'hatch', 'ladder', 'shutter', 'glass', 'fortification'],
  Storage: ['storage', 'storage_wall', 'library', 'mannequin'],
  Defence: ['claim', 'sentry', 'sentry_freeform', 'spike', 'wire', 'charge', 'safezone'],
  'Light and power': ['generator', 'spot', 'cage', 'torch', 'campfire', 'oven', 'tank', 'oil', 'barrel_rain'],
  Furniture: ['bed', 'barricade', 'barricade_wall', 'sign', 'sign_wall', 'clock', 'note', 'stereo'],
  'Plates and frames': ['freeform'],
};
const KINDS = Object.values(GROUPS).flat();

/** The stock materials, weakest first. */
export const MATERIALS = ['birch', 'maple', 'pine', 'metal', 'brick'] as const;

function kindOf({ construct, shape, build }: Item): string {
  return (shape !== 'triangle' && shape) || construct || build || '';
}

function rank(item: Item): number {
  const index = KINDS.indexOf(kindOf(item));
  return index < 0 ? KINDS.length : index;
}

/** A mod's own materials are not on the switch, so each of those items is a family by itself. */
export function familyKey({ key, material = '' }: Item): string {
  return MATERIALS.some((stock) => stock === material) ? key.replace(material, '*') : key;
}

export const isSlab = (item?: Item): boolean => /^(floor|roof)/.test(item?.construct ?? '');

export const isWall = (item?: Item): boolean => item?.construct === 'wall' || item?.construct === 'rampart';

/** Stands on an edge or a corner. */
export const isUpright = (item?: Item): boolean => item?.construct !== undefined && !isSlab(item);

export const readable = (name: string): string => name.replace(/^unknown:/, 'Unknown item ');

export function itemName(catalog: Catalog, key: string): string {
  return catalog.get(key)?.name ?? readable(key);
}

function withoutMaterial({ key, name = key, material }: Item): string {
  return name
    .split(' ')
    .filter((word) => word.toLowerCase() !== material)
    .join(' ');
}

/** By key, in palette order. */
export function familiesOf(catalog: Catalog): Map<string, Family> {
  const families = new Map<string, Family>();
  const buildable = catalog.items().filter((item) => !isGuessed(item));
  for (const item of buildable.sort((a, b) => rank(a) - rank(b))) {
    const key = familyKey(item);
    const group = Object.keys(GROUPS).find((name) => GROUPS[name]?.includes(kindOf(item))) ?? 'Other';
    const family = families.get(key) ?? { key, name: item.name ?? item.key, group, items: [] };
    family.items.push(item);
    if (family.items.length === 2) family.name = withoutMaterial(item);
    families.set(key, family);
  }
  return families;
}

/** The family's item in that material, or else its sturdiest: there are no brick floors, and no metal crates. */
export function inMaterial({ items }: Family, material: string): Item {
  return items.find((item) => item.material === material) ?? items.reduce((a, b) => (b.health > a.health ? b : a));
}

export function matches(family: Family, query: string): boolean {
  const text = family.items
    .map((item) => `${item.name} ${item.key} ${item.build ?? ''}`)
    .join(' ')
    .toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** Whether the item's shape was worked out from where its pieces sit, not read from its file. */
export const isGuessed = (item?: Item): boolean => item?.flags?.includes('guessed') ?? false;
