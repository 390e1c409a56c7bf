import type { PieceId, World } from 'basewright';
import { BoxGeometry, Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three';
import { add } from '../../state/geometry.js';

export const OPENING_COLORS = { door: '#ffd43b', window: '#5cc8ff' };

/** Metres along the wall. */
const WIDTHS: Record<string, number> = { door: 2.5, gate: 3.9, window: 3.5 };
/** A little more than a wall's, so that the mark shows from far above. */
const THICKNESS = 0.7;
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
    const { edge, storey } = world.rules.grid;
    for (const id of walls.slice(0, MOST_MARKS)) {
      const [slot] = world.slots(id);
      const wall = slot && world.get(id);
      if (!wall) continue;
      const size = new Vector3(((WIDTHS[slot.kind] ?? 0) * edge) / 6, 0.1, THICKNESS);
      const top = add(wall.position, [0, storey / 2, 0]);
      this.setMatrixAt(
        this.count,
        new Matrix4()
          .makeRotationY(slot.yaw)
          .scale(size)
          .setPosition(...top),
      );
      this.setColorAt(this.count++, new Color(OPENING_COLORS[slot.kind === 'window' ? 'window' : 'door']));
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
