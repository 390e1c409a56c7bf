import type { Command, PieceId, Placement, Ray, Sphere, Vec3, World } from 'basewright';

/** The pointer over the scene. */
export interface Pointer {
  /** In world coordinates, starting past whatever is cut away. */
  ray: Ray;
  /** CSS pixels from the scene's top left corner. */
  x: number;
  y: number;
  shift: boolean;
  /** The visible pieces in the rectangle between here and there. */
  boxTo(other: Pointer): Uint32Array;
}

export interface Aim extends Pointer {
  hit: ReturnType<World['raycast']>;
}

/** What a click would do, and how to show it beforehand. A click runs the very proposal that was on show. */
export interface Proposal {
  ghosts?: readonly Placement[];
  /** That of the weakest ghost, from 0 to 1, if the rules grade it. */
  stability?: number;
  refused?: readonly Placement[];
  hover?: readonly PieceId[];
  /** Pieces that would be lost, or that are in the way. */
  warning?: readonly PieceId[];
  line?: readonly [Vec3, Vec3];
  sphere?: Sphere;
  box?: readonly [Pointer, Pointer];
  label?: string;
  /** In percent, drawn as a bar under the label. */
  health?: number | null;
  /** Why it, or a part of it, cannot be done. */
  problem?: string;
  /** What to do instead, when there is nothing to do here. */
  advice?: string;
  /** What `act` submits, where that places or moves the ghosts. */
  commands?: Command[];
  act?(): unknown;
  /** Present when a drag from here belongs to the tool. Otherwise it moves the camera. */
  drag?(to: Aim): Proposal;
}

/** How a tool is used. What is said to a finger must fit in two lines on a phone. */
export interface Hint {
  mouse: string;
  touch: string;
}

export interface Tool {
  readonly hint: Hint;
  /** The item whose free spots are marked. */
  readonly item?: string | undefined;
  propose(aim: Aim): Proposal;
}
