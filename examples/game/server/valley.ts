/** The world: hills, Timber's pieces to build with, and trees and rocks to pay for them. */
import { Catalog, type Item, type Terrain, World } from 'basewright';
import timber from 'basewright/kits/timber';

/** Trees and rocks are pieces too, so they are hit, sent and felled like any other. */
const NATURE: Item[] = [
  { key: 'tree', name: 'Tree', health: 150, form: { solids: [{ center: [0, 2, 0], size: [0.6, 5, 0.6] }] } },
  { key: 'rock', name: 'Rock', health: 200, form: { solids: [{ center: [0, 0.3, 0], size: [1.5, 1.4, 1.5] }] } },
];

/** A clearing in the middle, and hills that rise around it. */
function heightAt(x: number, z: number): number {
  const distance = Math.hypot(x, z);
  const bumps = Math.sin(x / 9) * Math.cos(z / 11) + Math.sin((x + 2 * z) / 23);
  return (distance / 28) ** 2 + bumps * Math.min(distance / 16, 3);
}

function hills(radius: number, cellSize: number): Terrain {
  const columns = (2 * radius) / cellSize + 1;
  const metres = (index: number): number => index * cellSize - radius;
  const heights = Float32Array.from({ length: columns ** 2 }, (_, index) =>
    heightAt(metres(index % columns), metres(Math.floor(index / columns))),
  );
  return { origin: [-radius, -radius], cellSize, columns, heights };
}

export function createValley(): World {
  const catalog = Catalog.empty().with([...timber.items, ...NATURE]);
  const world = new World({ catalog, rules: { ...timber.rules, reach: 8 }, terrain: hills(96, 2) });
  // The golden angle spreads them evenly, like a sunflower's seeds.
  for (let index = 0; index < 240; index++) {
    const [angle, distance] = [index * 2.39996, Math.sqrt(81 + index * 30)];
    const [x, z] = [Math.sin(angle) * distance, -Math.cos(angle) * distance];
    const size = 1 + 0.25 * Math.sin(index * index);
    const item = index % 5 === 3 ? 'rock' : 'tree';
    world.spawn({ item, position: [x, heightAt(x, z), z], yaw: angle, scale: [size, size, size] });
  }
  return world;
}
