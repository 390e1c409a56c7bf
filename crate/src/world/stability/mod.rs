//! Graded stability: support starts at the ground, and some is lost at every link.
//!
//! Each structure's level is kept. A change is worked out in a [`Trial`], which visits only what it affects.

mod material;
mod trial;

pub use material::Material;
pub(crate) use material::Materials;
use rustc_hash::FxHashMap;
pub(crate) use trial::Trial;

use super::PieceId;

/// How well a structure is held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Level {
    support: f64,
    /// The links without loss since the last one with. Otherwise two equals could each seem to hold the other.
    rank: u32,
}

impl Level {
    /// Whether a piece at this level can be what holds one at the other.
    fn is_above(self, other: Self) -> bool {
        self.support > other.support || (self.support == other.support && self.rank < other.rank)
    }
}

/// The levels of some structures.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels(FxHashMap<PieceId, Level>);

impl Levels {
    /// Takes over what a trial found. Those with no support are left out.
    pub fn update(&mut self, changes: Self) {
        for (id, level) in changes.0 {
            _ = if level.support > 0.0 { self.0.insert(id, level) } else { self.0.remove(&id) };
        }
    }
}
