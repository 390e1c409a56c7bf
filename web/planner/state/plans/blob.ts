import type { Planner } from '../planner.js';

/** The plan for a file or a link. A map stays in the browser: its heights alone are far too much for a link. */
export function blobToSend({ world, map }: Planner): Uint8Array {
  if (!map.value?.terrain) return world.save();
  const copy = world.fork();
  try {
    copy.setTerrain(null);
    return copy.save();
  } finally {
    copy.free();
  }
}
