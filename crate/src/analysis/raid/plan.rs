//! What is asked of a raid, and the plan that comes back.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::analysis::{Bill, Room};
use crate::world::{Blast, Damage, PieceId};

/// What a raid is after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RaidTarget {
    /// Furniture is to be reached. A structure, or what closes an opening, is to be destroyed.
    Piece(PieceId),
    /// A place to get to.
    Point(Vec3),
}

/// What the raiders have, and how hard to think.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(hashmap_as_object))]
#[serde(default)]
pub struct RaidOptions {
    /// The keys of the weapons at hand. Default: all in the catalog or, if it has none, in the stock one.
    pub weapons: Option<Vec<String>>,
    /// What one blast or shot costs, by weapon, in any unit. Default: 1 each, so the plan has the fewest.
    pub prices: BTreeMap<String, f64>,
    /// Whether furniture must be destroyed too, as a locked locker must.
    pub destroy: bool,
    /// How long to look for a cheaper plan, as a multiple of the usual, up to 1,000. Default: 1.
    pub effort: Option<f64>,
}

/// One weapon, used some times on one piece.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct RaidStep {
    /// The piece that is attacked.
    pub id: PieceId,
    /// The weapon's key.
    pub weapon: String,
    /// How many blasts or shots.
    pub count: u32,
    /// Where they land.
    pub at: Vec3,
    /// For an explosive: what to give to `explode`, `count` times.
    pub blast: Option<Blast>,
    /// For a gun: what to give to `damage`, `count` times.
    pub shot: Option<Damage>,
    /// What is gone afterwards, splash and collapse included. Ascending.
    pub removed: Vec<PieceId>,
}

/// What it takes to get into a room.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct RoomCost {
    /// The room, before the raid.
    pub room: Room,
    /// The cheapest way that was seen: a plan for this room may do better by splash. None if there is no way.
    pub cost: Option<f32>,
}

/// A way in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RaidPlan {
    /// In order. None, if the way is open already.
    pub steps: Vec<RaidStep>,
    /// The sum of the prices.
    pub cost: f64,
    /// Whether every cheaper sequence of choices was ruled out.
    pub exact: bool,
    /// The blasts and shots, and their raw supplies.
    pub bill: Bill,
    /// The way from outside to the target, once all steps are done.
    pub route: Vec<Vec3>,
    /// The rooms of the target's base.
    pub rooms: Vec<RoomCost>,
}
