import type { Catalog, Item } from 'basewright';
import { isFromKit, itemIn, type Role, roleOf, standsAlone } from './roles.js';
import { capitalize } from './text.js';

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

/** The groups of a kit's pieces. They come before the stock ones. */
const KIT_GROUPS: Record<Role, string> = {
  slab: 'Foundations and floors',
  wall: 'Walls',
  slope: 'Roofs, stairs and slopes',
  pole: 'Poles and beams',
  beam: 'Poles and beams',
  fitting: 'Doors and windows',
  furniture: 'Furniture',
};
const ROLES = Object.keys(KIT_GROUPS);

/** The stock materials, weakest first. */
const MATERIALS = ['birch', 'maple', 'pine', 'metal', 'brick'];

function kindOf({ construct, shape, build }: Item): string {
  return (shape !== 'triangle' && shape) || construct || build || '';
}

/** A barricade with a `build` goes with its stock kind, whatever its form. */
const kitRole = (item: Item): Role | null =>
  isFromKit(item) && !item.build && !item.construct ? roleOf(item) : item.fits ? 'fitting' : null;

function rank(item: Item): number {
  const role = kitRole(item);
  // What a base starts with comes first. Otherwise the author's order stays.
  if (role) return ROLES.indexOf(role) - ROLES.length - (role === 'slab' && standsAlone(item) ? 1 : 0);
  const index = KINDS.indexOf(kindOf(item));
  return index < 0 ? KINDS.length : index;
}

function groupOf(item: Item): string {
  const role = kitRole(item);
  return role
    ? KIT_GROUPS[role]
    : (Object.keys(GROUPS).find((name) => GROUPS[name]?.includes(kindOf(item))) ?? 'Other');
}

/**
 * A kit's `wall`, `wall_wood` and `StoneWall` are one shape. A mod's own materials are not on the switch, so each of those
 * items is a family by itself.
 */
function familyKey(item: Item): string {
  const { key, material = '' } = item;
  if (!isFromKit(item)) return MATERIALS.includes(material) ? key.replace(material, '*') : key;
  return material
    ? `*${key
        .toLowerCase()
        .replace(material.toLowerCase(), '')
        .replace(/[\s_.-]/g, '')}`
    : key;
}

export const readable = (name: string): string => name.replace(/^unknown:/, 'Unknown item ');

export const nameOf = ({ key, name }: Item): string => name ?? capitalize(readable(key).replaceAll('_', ' '));

export function itemName(catalog: Catalog, key: string): string {
  const item = itemIn(catalog, key);
  return item ? nameOf(item) : readable(key);
}

function withoutMaterial({ key, name = key, material }: Item): string {
  const words = name
    .split(/[ _]/)
    .filter((word) => word.replace(/[(),]/g, '').toLowerCase() !== material?.toLowerCase());
  return capitalize(words.join(' ').replace(/,$/, '')) || name;
}

/** By key, in palette order. */
export function familiesOf(items: readonly Item[]): Map<string, Family> {
  const families = new Map<string, Family>();
  const buildable = items.filter((item) => !isGuessed(item));
  for (const item of buildable.sort((a, b) => rank(a) - rank(b))) {
    const isTaken = families.get(familyKey(item))?.items.some(({ material }) => material === item.material);
    const key = isTaken ? item.key : familyKey(item);
    const family = families.get(key) ?? {
      key,
      name: nameOf(item),
      group: groupOf(item),
      items: [],
    };
    family.items.push(item);
    if (family.items.length === 2) family.name = withoutMaterial(item);
    families.set(key, family);
  }
  return families;
}

/** Those that some shape can be switched between, weakest first. */
export function materialsOf(families: Iterable<Family>): string[] {
  const choices = [...families].filter(({ items }) => items.length > 1).flatMap(({ items }) => items);
  const found = new Set(choices.sort((a, b) => a.health - b.health).flatMap(({ material }) => material ?? []));
  return [...new Set([...MATERIALS.filter((material) => found.has(material)), ...found])];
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
