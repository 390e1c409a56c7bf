//! The JavaScript boundary: the only code that knows of JavaScript.
//!
//! Arguments come in through [`read`], which names the path of a wrong value. Results go out through [`write`], and an
//! [`Error`](crate::Error) is thrown as a `BasewrightError`. Read all arguments before borrowing a world, since reading
//! can run a getter. Hot and bulk paths use numbers and typed arrays instead.
//!
//! The modules behind the `wasm` feature are those that `basewright/core` does without.

#[cfg(feature = "wasm")]
mod analysis;
#[cfg(feature = "wasm")]
mod authority;
mod blob;
mod callbacks;
mod casting;
mod catalog;
mod commands;
mod drawing;
mod events;
#[cfg(feature = "wasm")]
mod formats;
mod handle;
mod hooks;
#[cfg(feature = "wasm")]
mod journal;
mod memory;
mod options;
mod panics;
mod profiling;
mod queries;
mod reading;
mod replica;
mod settings;
mod terrain;
#[cfg(feature = "wasm")]
mod upkeep;
mod writing;

use catalog::CatalogHandle;
use handle::WorldHandle;
use options::world_options;
#[cfg(feature = "wasm")]
use reading::read_files;
use reading::{Bytes, read, read_bytes, read_ids, read_with_extras};
use wasm_bindgen::prelude::wasm_bindgen;
use writing::{object, write, write_outcome, write_priced};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Metres. Y is up. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** The identity, `[0, 0, 0, 1]`, is upright. */
export type Quat = readonly [x: number, y: number, z: number, w: number];
/** The only stable name of a piece: from 1 up, and never given out twice. */
export type PieceId = number;
/** The definition of a kind of piece. */
export interface Item extends BaseItem, ItemExtras {}
/** Rules as people write them: a preset, and what differs from it. */
export interface Rules extends RuleOverrides, RuleExtras {}
/** Every rule of a world. Those that are off are left out. */
export interface FullRules extends BaseRules, RuleExtras {}
/** What a game keeps on a piece. The core gives it no meaning. */
export interface PieceData extends SharedData {
    /** It is saved, and no client can read or write it. Null clears it. */
    secret?: string | null;
}
/** A structure or a barricade. It is a copy: it doesn't follow later changes. */
export interface Piece extends Required<Omit<StoredRecord, 'links' | 'game'>>, Omit<PieceExtras, 'secret'> {}
/** Why a rule said no. */
export type Reason = BroadReason | FineReason;
/** A rule said no. Nothing has changed. */
export interface Refusal {
    ok: false;
    /** For programs. */
    reason: Reason;
    /** A sentence for a player. */
    message: string;
    /** The pieces in the way. */
    blockers?: PieceId[];
}
"#;
