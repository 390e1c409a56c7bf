import type { PieceId, World } from 'basewright';
import { BoxGeometry, Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three';
import { add, type Bounds, boundsOf, outlineOf, subtract, turned } from '../../state/geometry.js';

export const OPENING_COLORS = { door: '#ffd43b', window: '#5cc8ff' };

/** A mark is this much thicker than its wall, so that it shows from far above. */
const THICKER = 1.4;
/** An opening that starts lower than this share of its wall's height can be walked through. */
const SILL = 0.15;
const MOST_MARKS = 4096;

/** Straight from above every wall looks the same, so the plan view marks doors and windows on their tops. */
export class Openings extends InstancedMesh {
  constructor() {
    super(new BoxGeometry(), new MeshBasicMaterial({ fog: false }), MOST_MARKS);
    this.setColorAt(0, new Color());
    this.frustumCulled = false;
    this.count = 0;
  }

  mark(world: World, walls: readonly PieceId[]): void {
    this.count = 0;
    this.visible = walls.length > 0;
    if (!this.visible) return;
    const bodies = new Map<string, { body: Bounds | null; slots: ReturnType<World['model']>['slots'] }>();
    for (const id of walls) {
      const wall = world.get(id);
      if (!wall) continue;
      const known = bodies.get(wall.item) ?? {
        body: boundsOf(outlineOf(world, wall.item)),
        slots: world.model(wall.item).slots,
      };
      bodies.set(wall.item, known);
      const { body, slots } = known;
      if (!body) continue;
      const [length, tall, depth] = subtract(body.max, body.min);
      for (const {
        center: [x, y, z],
        size: [width, height],
      } of slots) {
        if (this.count === MOST_MARKS) break;
        const thickness = Math.min(length, depth) * THICKER;
        const size = length > depth ? new Vector3(width, 0.1, thickness) : new Vector3(thickness, 0.1, width);
        const top = add(wall.position, turned([x, body.max[1], z], wall.yaw ?? 0));
        this.setMatrixAt(
          this.count,
          new Matrix4()
            .makeRotationY(wall.yaw ?? 0)
            .scale(size)
            .setPosition(...top),
        );
        const isDoor = y - height / 2 - body.min[1] < tall * SILL;
        this.setColorAt(this.count++, new Color(OPENING_COLORS[isDoor ? 'door' : 'window']));
      }
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
