/** Rapier's copy of the ground and the pieces, and the player's body in it. */
import RAPIER, { ColliderDesc, type RigidBody, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import type { Piece, PieceId, Terrain, World } from 'basewright/core';
import { Quaternion, Vector3 } from 'three';

const [GRAVITY, JUMP_SPEED, WALK_SPEED] = [20, 7.5, 5];
/** The body is 1.5 m tall: with a step on top, that still fits under a lintel. The eyes are counted from its centre. */
const [STEP, EYES] = [0.55, 0.72];

function groundCollider(terrain: Terrain): ColliderDesc {
  if (!terrain || !('heights' in terrain)) throw new Error('This game needs a heightmap.');
  const { heights, columns, cellSize, origin } = terrain;
  const rows = heights.length / columns;
  const size = new Vector3((columns - 1) * cellSize, 1, (rows - 1) * cellSize);
  // Rapier wants the heights column by column.
  const transposed = heights.map((_, index) => heights[(index % rows) * columns + Math.floor(index / rows)]);
  const collider = ColliderDesc.heightfield(rows - 1, columns - 1, transposed, size);
  return collider.setTranslation(origin[0] + size.x / 2, 0, origin[1] + size.z / 2);
}

/** Every solid is convex, which is what a physics engine likes best. */
function pieceColliders(world: World, { item, scale }: Piece): ColliderDesc[] {
  return world.model(item).solids.flatMap(({ profile, extrusion }) => {
    const points = profile.flatMap((point) => [...point, ...point.map((value, axis) => value + extrusion[axis])]);
    return ColliderDesc.convexHull(Float32Array.from(points, (value, index) => value * scale[index % 3])) ?? [];
  });
}

export class Physics {
  readonly #rapier = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  readonly #bodies = new Map<PieceId, RigidBody>();
  readonly #player = this.#rapier.createCollider(ColliderDesc.roundCylinder(0.7, 0.25, 0.05));
  readonly #controller = this.#rapier.createCharacterController(0.02);
  readonly #start: Vector3;
  #rising = 0;

  constructor(world: World) {
    this.#rapier.createCollider(groundCollider(world.terrain));
    const x = 1 + 2 * Math.random();
    const ground = world.raycast({ origin: [x, 99, 3], direction: [0, -1, 0] })?.point[1] ?? 0;
    this.#start = new Vector3(x, ground + 1, 3);
    this.#player.setTranslation(this.#start);
    this.#controller.enableAutostep(STEP, 0.1, false);
    this.#controller.enableSnapToGround(0.3);
    for (const id of world.ids()) this.#copy(world, id);
    world.on('changed', ({ added, updated, removed }) => {
      for (const id of [...added, ...updated, ...removed]) this.#copy(world, id);
    });
  }

  /** Walks the player along a level direction, and gives the position of their eyes. */
  walk(heading: Vector3, jumps: boolean, seconds: number): Vector3 {
    this.#rapier.step();
    if (this.#controller.computedGrounded() && this.#rising <= 0) this.#rising = jumps ? JUMP_SPEED : 0;
    this.#rising -= GRAVITY * seconds;
    const wish = heading.clone().multiplyScalar(WALK_SPEED).setY(this.#rising).multiplyScalar(seconds);
    this.#controller.computeColliderMovement(this.#player, wish);
    const position = new Vector3().copy(this.#player.translation()).add(this.#controller.computedMovement());
    const isOffTheMap = position.y < -50;
    this.#player.setTranslation(isOffTheMap ? this.#start : position);
    return position.setY(position.y + EYES);
  }

  #copy(world: World, id: PieceId): void {
    const old = this.#bodies.get(id);
    if (old) this.#rapier.removeRigidBody(old);
    this.#bodies.delete(id);
    const piece = world.get(id);
    // An open door is simply out of the way.
    if (!piece || piece.open) return;
    const pose = RigidBodyDesc.fixed().setTranslation(...piece.position);
    const body = this.#rapier.createRigidBody(pose.setRotation(new Quaternion(...piece.rotation)));
    for (const collider of pieceColliders(world, piece)) this.#rapier.createCollider(collider, body);
    this.#bodies.set(id, body);
  }
}
