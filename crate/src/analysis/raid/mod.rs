//! The cheapest way in. Every plan is found by carrying it out on a copy of the world, under the world's own rules.

mod estimate;
mod search;
mod siege;
mod spots;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use siege::{Arm, Siege};

use super::bill::Tally;
use super::spaces::Layout;
use super::{Bill, Room};
use crate::catalog::Catalog;
use crate::world::{Blast, Damage, PieceId, World};
use crate::{Error, ErrorCode, validate};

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

/// The cheapest way that was found from outside to a target, or `None` if these weapons open none.
pub fn plan_raid(world: &World, target: RaidTarget, options: &RaidOptions) -> Result<Option<RaidPlan>, Error> {
    let effort = validate::between("effort", options.effort.unwrap_or(1.0), 0.0, 1000.0)?;
    let mut siege = Siege::new(world, target, options.destroy, arms(world, options)?)?;
    let Some(found) = search::cheapest(&mut siege, effort) else { return Ok(None) };

    let (steps, route) = siege.retell(&found.attacks);
    let mut used = Tally::default();
    for attack in &found.attacks {
        let weapon = &siege.arms[attack.arm].weapon;
        used.add(&weapon.key, &weapon.name, attack.count.into());
    }
    Ok(Some(RaidPlan {
        steps,
        cost: found.cost,
        exact: found.is_exact,
        bill: Bill::of(world.catalog(), used),
        route,
        rooms: room_costs(world, &siege.layout, &siege.base, &found.space_costs),
    }))
}

fn room_costs(world: &World, layout: &Layout, base: &[PieceId], costs: &[f32]) -> Vec<RoomCost> {
    let pieces: Vec<_> = world.store().all(base.iter().copied()).collect();
    let priced = |(room, space): (Room, usize)| RoomCost { room, cost: Some(costs[space]).filter(|it| it.is_finite()) };
    super::rooms::rooms_of(layout, &pieces).into_iter().map(priced).collect()
}

fn arms(world: &World, options: &RaidOptions) -> Result<Vec<Arm>, Error> {
    let catalog = if world.catalog().weapons().is_empty() { Catalog::stock() } else { world.catalog().clone() };
    let all = catalog.weapons();
    for key in options.weapons.iter().flatten().chain(options.prices.keys()) {
        if !all.iter().any(|weapon| weapon.key == *key) {
            let keys: Vec<&str> = all.iter().map(|weapon| weapon.key.as_str()).collect();
            let message = format!("the catalog has no weapon \"{key}\"; it has {}", keys.join(", "));
            return Err(Error::new(ErrorCode::UnknownItem, message));
        }
    }
    let mut arms = Vec::new();
    for weapon in all {
        let price = options.prices.get(&weapon.key).copied().unwrap_or(1.0);
        validate::between(&format!("prices.{}", weapon.key), price, 0.001, 1e9)?;
        if options.weapons.as_ref().is_none_or(|keys| keys.contains(&weapon.key)) {
            arms.push(Arm { weapon: weapon.clone(), price });
        }
    }
    if arms.is_empty() { Err(Error::invalid("a raid needs at least one weapon")) } else { Ok(arms) }
}
