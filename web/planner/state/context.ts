import type { ReadonlySignal, Signal } from '@preact/signals';
import type { BatchResult, Command, Item, PieceId, Vec3, World } from 'basewright';
import type { Object3D } from 'three';
import type { PlanKit } from './kit.js';
import type { Level } from './level.js';
import type { Module } from './module.js';
import type { Session } from './session.js';
import type { Status } from './status.js';

/** Colours, as CSS strings, that stand in for the user's colour mode. */
export interface Coloring {
  pieces: ReadonlyMap<PieceId, string>;
  legend: readonly { color: string; label: string }[];
}

/** What a side panel can see and do. Reading a signal, or `world`, while rendering subscribes the component to it. */
export interface PlannerContext {
  readonly session: ReadonlySignal<Session>;
  /** The session's world. It is freed when another plan is opened: don't keep it across an `await`. */
  readonly world: World;
  /** Goes up on every change of the world, and when another one is opened. */
  readonly revision: ReadonlySignal<number>;
  /** Those of the world's catalog. */
  readonly items: ReadonlySignal<readonly Item[]>;
  /** The stock pieces are from a left-handed game, and are drawn mirrored. A kit's are not. */
  readonly hasKitItems: ReadonlySignal<boolean>;
  readonly kit: ReadonlySignal<PlanKit | null>;
  /** Null unless the plan is a game server's save. */
  readonly level: ReadonlySignal<Level | null>;
  readonly module: ReadonlySignal<Module>;
  /** Pieces that are removed leave it by themselves. */
  readonly selection: Signal<readonly PieceId[]>;
  /** Reset to null when another plan is opened. */
  readonly coloring: Signal<Coloring | null>;
  readonly xray: Signal<boolean>;
  readonly status: Status;
  /** Submits one undo step and shows a refusal or an error to the user. Null after an error. */
  edit(commands: Command[]): Promise<BatchResult | null>;
  /** Moves the camera to show these pieces. */
  frame(ids: ArrayLike<PieceId>): void;
  /** Moves the camera to show this box. */
  frameBox(min: Vec3, max: Vec3): void;
  /** Draws an object given in world coordinates until the returned function is called. The caller disposes of it. */
  overlay(object: Object3D): () => void;
  /** Asks for a new frame, after an overlay was changed in place. */
  redraw(): void;
}

/** What every side panel is given. */
export interface PanelProps {
  planner: PlannerContext;
}
