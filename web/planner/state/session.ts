import type { ReadonlySignal } from '@preact/signals';
import type { Actor, BatchResult, Command, Placement, World } from 'basewright';
import type { ComponentType } from 'preact';
import { rehearse } from './rehearsal.js';

/** Undo steps kept for a plan that is edited locally. */
export const HISTORY = 200;

/** What somebody else is about to place. */
export interface Ghost {
  /** Tells the people apart. */
  name: string;
  color: string;
  placements: readonly Placement[];
}

/** What sets a world on a server apart from a plan. */
export interface Sharing {
  /** The address at which others join. */
  readonly link: string;
  /** Whether the server has turned this browser away. */
  readonly isDenied: boolean;
  /** What the server has and this page lacks, for whoever makes a copy. Null if that is nothing to plan by. */
  readonly unseen: string | null;
}

/** Where edits go. The planner reads `world`, and changes it only through `submit`, `undo` and `redo`. */
export interface Session {
  readonly world: World;
  /** Who the user is, where the rules treat them as a player and not as an editor. */
  readonly actor?: Actor;
  /** Read again after every change of the world and every answered request. */
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly sharing?: Sharing;
  /** What `submit` would say, as far as this page can tell. It changes nothing. */
  preview(commands: Command[]): BatchResult;
  /** Hands over a world like this one to try things in. Whatever `trial` changes there is taken back. */
  rehearse<T>(trial: (world: World) => T): T;
  /** Runs the commands as one undo step, or not at all. */
  submit(commands: Command[]): Promise<BatchResult>;
  /** Both resolve to whether a step was taken. */
  undo(): Promise<boolean>;
  redo(): Promise<boolean>;
  /** Told what the user is about to place, for sessions that show it to others. */
  showGhost?(placements: readonly Placement[]): void;
  readonly ghosts?: ReadonlySignal<readonly Ghost[]>;
  /** Shown in the top bar, where a local plan has its name and its save state. */
  readonly Badge?: ComponentType;
  /** Called once, after the planner has let go of `world`. */
  close(): void;
}

/** A world that lives in this tab. */
export class LocalSession implements Session {
  readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  get canUndo(): boolean {
    return this.world.canUndo;
  }

  get canRedo(): boolean {
    return this.world.canRedo;
  }

  preview(commands: Command[]): BatchResult {
    return this.world.preview(commands);
  }

  rehearse<T>(trial: (world: World) => T): T {
    return rehearse(this.world, trial);
  }

  async submit(commands: Command[]): Promise<BatchResult> {
    return this.world.run(commands);
  }

  async undo(): Promise<boolean> {
    return this.world.undo();
  }

  async redo(): Promise<boolean> {
    return this.world.redo();
  }

  close(): void {
    this.world.free();
  }
}
