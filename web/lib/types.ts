/** The types that are not generated from the core's: unions, typed arrays, and the tables of hooks and events. */
import type {
  Batch,
  Box,
  DamageRequest,
  DataRequest,
  FormSlot,
  Item,
  Kind,
  Link,
  MoveRequest,
  Owner,
  Piece,
  PieceEvent,
  PieceId,
  Placement,
  PlaceRequest,
  Price,
  Refusal,
  RepairRequest,
  Rules,
  Transform as ScalingTransform,
  StoredRecord,
  Swing,
  UpgradeRequest,
  UseRequest,
  Vec3,
} from './wasm/basewright.js';

export type { Piece };

export interface RunOptions {
  /**
   * For commands that come from a player. The actor needs access and reach for every piece that a command names or a
   * blast reaches, `spawn`, `advance` and secrets are refused, and the work is bounded.
   */
  untrusted?: boolean | undefined;
}

/** What a command gives back. After a refusal, nothing has changed. */
export type Result<T = object> = ({ ok: true } & T) | Refusal;
export type BatchResult = Result<Batch & Price>;

/** A piece as plain, JSON-safe data, with its links and what it brought from a game save. */
export interface PieceRecord extends Piece, Pick<StoredRecord, 'game'> {
  links: Link[];
}

/** New values for a piece's position or rotation. The others stay. */
export interface Transform extends Omit<ScalingTransform, 'scale'> {}

/** A file's bytes, and the path by which messages call it. */
export interface NamedFile {
  path: string;
  bytes: Uint8Array;
}

export interface Sphere {
  center: Vec3;
  radius: number;
}

/** A part of the world with its own rules. */
export type Zone = (Box | Sphere) & {
  /** Actors cannot build or move a body into it. */
  noBuild?: boolean | undefined;
  /** Actors cannot damage a piece whose pivot is in it. */
  noDamage?: boolean | undefined;
  /** It counts as out of bounds, for everybody. */
  clip?: boolean | undefined;
};

/** Unknown, flat, or rows of `columns` heights: x grows along a row and z from row to row, both from `origin`. */
export type Terrain =
  | null
  | { height: number }
  | { origin: readonly [x: number, z: number]; cellSize: number; columns: number; heights: Float32Array };

/** Ground that the game is asked for. It is not saved or sent: `World.load` and `new Replica` take it again. */
export interface TerrainFunction {
  heightAt(x: number, z: number): number;
}

/** New heights for a rectangle of a heightmap, in rows of `columns`, from the point at `column` and `row`. */
export interface TerrainPatch {
  column: number;
  row: number;
  columns: number;
  heights: Float32Array | readonly number[];
}

/** Where an item would go, and what placing it there would say. */
export interface Snap {
  placement: Placement;
  verdict: Result;
  /** For a structure, if the rules have `stability`. */
  stability?: number;
}

/** A convex outline, swept along a vector. In a `Model` it is counter-clockwise as seen from the tip of that vector. */
export interface Solid {
  profile: Vec3[];
  extrusion: Vec3;
}

/** An item's geometry, in a piece's own frame. */
export interface Model {
  item: string;
  kind: Kind;
  /** If not, `solids` is a placeholder. */
  known: boolean;
  solids: Solid[];
  /** The housing grid's have the type `grid`. */
  corners: { at: Vec3; type: string }[];
  slots: Required<FormSlot>[];
  /** How it swings, if it can be opened. */
  opens: Required<Swing> | null;
}

/** A game's own pieces, as a kit file has them. */
export interface Kit {
  $schema?: string;
  name: string;
  rules?: Rules | undefined;
  items: readonly Item[];
}

/** What many rays meet, column by column. */
export interface Hits {
  /** 0 where a ray meets the terrain, an obstacle or nothing. */
  ids: Uint32Array;
  /** Infinity where it meets nothing. */
  distances: Float32Array;
  /** Three numbers a ray. */
  normals: Float32Array;
}

/** The pieces around many centres. Those of centre `n` are `ids.subarray(starts[n], starts[n + 1])`. */
export interface Neighbours {
  ids: Uint32Array;
  starts: Uint32Array;
}

/** Many pieces, column by column. */
export interface Instances {
  ids: Uint32Array;
  models: { item: string; kind: Kind }[];
  /** Each piece's index in `models`. */
  model: Uint32Array;
  /** Ten numbers a piece: position, rotation and scale. */
  transforms: Float32Array;
  /** In percent, or 255 where it is unknown. */
  health: Uint8Array;
  owners: (Owner | null)[];
  /** Each piece's index in `owners`. */
  owner: Uint32Array;
  /** 0 off the grid, 1 grounded, 2 floating. */
  support: Uint8Array;
  /** 1 if it is open. Its transform stays that of the shut piece. */
  open: Uint8Array;
  /** From 0 to 254, or 255 where it has none. */
  stability: Uint8Array;
}

/** One actor's part of a command or a transaction. */
export interface Receipt extends Price {
  added: Uint32Array;
  updated: Uint32Array;
  removed: Uint32Array;
}

type Fixed<T, K extends keyof T> = Readonly<Pick<T, K>> & Omit<T, K>;

/** Change the request's fields to alter the command; return false, or a message, to veto it. */
export interface Hooks {
  place: Fixed<PlaceRequest, 'item'>;
  damage: Fixed<DamageRequest, 'id' | 'origin'>;
  repair: Fixed<RepairRequest, 'id'>;
  salvage: { readonly id: PieceId };
  move: Fixed<MoveRequest, 'id'>;
  setData: Fixed<DataRequest, 'id'>;
  use: Readonly<UseRequest>;
  upgrade: Readonly<UpgradeRequest>;
  /** Once for each actor of a whole step, when the world has its changes but nobody has been told. */
  commit: Readonly<Receipt>;
}

type PieceEvents = { [Each in PieceEvent as keyof Each]: Each[keyof Each] };

/** They fire in order, once the command or transaction is complete. */
export interface Events extends PieceEvents {
  /** Once for each actor of a command or transaction that changed a piece, after its other events. */
  changed: Receipt;
  /** The rules, catalog, terrain, obstacles or zones changed. */
  reconfigured: object;
}
