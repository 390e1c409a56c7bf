//! A building system for survival games: a housing grid with snapping and slots, ownership, damage, collapse, decay,
//! saves and server-authoritative sync.
//!
//! ```
//! use basewright::glam::Vec3;
//! use basewright::world::{Damage, Placement, World};
//!
//! let mut world = World::default();
//! let floor = world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), None)?;
//! let pillar = world.place(&Placement::new("pillar_maple", Vec3::new(3.0, 2.125, 3.0), 0.0), None)?;
//! let hit = world.damage(floor, &Damage::of(1000.0), None)?;
//! assert_eq!(hit.removed, [floor, pillar]);
//! # Ok::<(), basewright::world::Failure>(())
//! ```
//!
//! The features `unturned` (that game's files), `analysis` and `sync` are on by default. Each works without the others,
//! and none changes what a blob or a digest is.
// The unit tests are native, so `wasm-pack test` need not compile them.
#![cfg(not(all(test, target_arch = "wasm32")))]
// Some of the core serves only the optional parts.
#![cfg_attr(not(all(feature = "unturned", feature = "analysis", feature = "sync")), allow(dead_code, unused_imports))]

#[cfg(feature = "analysis")]
pub mod analysis;
pub mod catalog;
mod checksum;
mod codec;
mod encoding;
mod error;
pub mod formats;
pub mod grid;
pub mod limits;
mod names;
mod rotation;
mod sections;
mod sorting;
#[cfg(feature = "sync")]
pub mod sync;
#[cfg(feature = "unturned")]
mod unturned;
mod validate;
#[cfg(all(feature = "wasm-core", target_arch = "wasm32"))]
#[allow(missing_docs, reason = "the package documents what it offers of this")]
mod wasm;
pub mod world;

pub use error::{Error, ErrorCode, Problem};
pub use glam;
