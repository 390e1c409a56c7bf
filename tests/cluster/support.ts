import { World } from 'basewright';
import { replay } from 'basewright/net';
import type { WorldStore } from 'basewright/server';
import { useServices } from '../../scripts/lib/services.mjs';

useServices();

export { Cluster, GameServer, visit } from '../../bench/cluster/cluster.js';
export { freePort, HOST, Postgres } from '../../bench/cluster/services.js';

/** The world as the store has it. Each entry holds a checksum of the world before it, so two writers would show. */
export async function storedWorld(store: WorldStore, id: string): Promise<World> {
  const found = await store.read(id);
  if (!found) throw new Error(`${id} is not stored`);
  const world = World.load(found.snapshot);
  for (const entry of found.entries) replay(world, entry);
  return world;
}
