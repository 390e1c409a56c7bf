/** `raycast` beside three-mesh-bvh over the world merged into one mesh. */
import assert from 'node:assert/strict';
import type { Ray, World } from 'basewright';
import { WorldView } from 'basewright/three';
import { BufferAttribute, BufferGeometry, FrontSide, type Mesh, Ray as ThreeRay, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { type Suite, time } from '../bench.js';
import type { Row } from '../report.js';
import { batchOf, rayAt, samplePieces } from '../worlds/samples.js';

const ROUNDS = 41;
const BATCH = 100;
/** Metres. The merged mesh's vertices are rounded to f32, and a ray at a shallow angle magnifies that. */
const TOLERANCE = 0.02;
/** The share of rays that may graze an edge and so hit on one side only. */
const GRAZING = 0.005;

function merged(world: World): BufferGeometry {
  const view = new WorldView(world);
  const meshes = view.exportMeshes().children as Mesh[];
  view.dispose();
  const corners = meshes.reduce((sum, { geometry }) => sum + geometry.getAttribute('position').count, 0);
  const positions = new Float32Array(corners * 3);
  const point = new Vector3();
  let offset = 0;
  for (const mesh of meshes) {
    mesh.updateMatrix();
    const source = mesh.geometry.getAttribute('position');
    for (let corner = 0; corner < source.count; corner++, offset += 3) {
      point.fromBufferAttribute(source, corner).applyMatrix4(mesh.matrix).toArray(positions, offset);
    }
  }
  return new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
}

const suite: Suite = (bench) => {
  const rows: Row[] = [];
  for (const { name, world } of bench.worlds(bench.sizes.small, bench.sizes.medium)) {
    const geometry = merged(world);
    // The default strategy builds fastest and SAH answers fastest, so each is used where it does best.
    const rebuild = time(() => new MeshBVH(geometry.clone()));
    const bvh = new MeshBVH(geometry, { strategy: SAH });
    const scratch = new ThreeRay();
    const peer = ({ origin, direction }: Ray): { distance: number } | null => {
      scratch.origin.fromArray(origin);
      scratch.direction.fromArray(direction);
      return bvh.raycastFirst(scratch, FrontSide);
    };

    const pieces = samplePieces(world, ROUNDS * BATCH);
    const rays = pieces.map(rayAt);
    const differing = rays.filter(
      (ray) => Math.abs((world.raycast(ray)?.distance ?? -1) - (peer(ray)?.distance ?? -1)) > TOLERANCE,
    );
    assert(differing.length <= rays.length * GRAZING, `${differing.length} of ${rays.length} rays hit differently`);

    const casting = (cast: (ray: Ray) => unknown) => (round: number) => {
      for (const ray of batchOf(rays, round, BATCH)) cast(ray);
    };
    const [ours, theirs] = bench.race(
      ROUNDS,
      casting((ray) => world.raycast(ray)),
      casting(peer),
    );
    const [edited] = bench.race(ROUNDS, (round) => {
      world.remove(pieces[round].id);
      world.raycast(rays[round]);
    });
    const target = { faster: 1 };
    rows.push(
      {
        work: `\`raycast\`, ${name}`,
        value: ours / BATCH,
        beside: { name: '`three-mesh-bvh`', value: theirs / BATCH },
        target,
      },
      {
        work: `\`remove\`, then \`raycast\`, ${name}`,
        value: edited,
        beside: { name: 'rebuilding its tree', value: rebuild },
        target,
      },
    );
  }
  return rows;
};

export default suite;
