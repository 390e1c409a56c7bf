//! The pieces of a world, and the indexes that find them.

mod bodies;
mod boxes;
mod cells;
mod hosts;
mod ids;
mod indexes;
mod links;
mod parties;
mod pivots;
#[cfg(feature = "analysis")]
mod points;
mod slab;
mod volumes;
pub(crate) mod work;

pub(crate) use bodies::BodyIndex;
pub(crate) use ids::{IdLabels, IdSet};
pub(crate) use indexes::Store;
pub(crate) use links::LinkSearch;
pub(crate) use parties::PartyIndex;
pub(crate) use pivots::PivotIndex;
#[cfg(feature = "analysis")]
pub(crate) use points::PointIndex;
pub(crate) use slab::Slab;
pub(crate) use volumes::VolumeIndex;
