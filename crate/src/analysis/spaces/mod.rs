//! The air under a base's roofs, cut into convex spaces, and the passages between them.
//!
//! Whatever is enclosed has a roof over it. So each floor and roof gets a column of spaces beneath it, one to a storey,
//! and all else is outside. Spaces find their neighbours by position, not by links, which lets separate grids, and old
//! saves that are a few centimetres off, fit together.
//!
//! That needs the housing grid. A base with a kit's pieces is sampled instead, from its solids alone.

mod boxes;
mod columns;
mod lattice;
mod layout;
mod passages;
mod routes;
mod sampled;
mod terms;

pub use layout::Layout;
use layout::{Passage, Space};
pub use routes::Routes;
pub use terms::{CRAWL, OUTSIDE, SpaceId, is_barrier, is_buried, place_of};
