//! The cheapest way in. Every plan is found by carrying it out on a copy of the world, under the world's own rules.

mod estimate;
mod plan;
mod search;
mod siege;
mod spots;
#[cfg(test)]
mod tests;

pub use plan::{RaidOptions, RaidPlan, RaidStep, RaidTarget, RoomCost};
use siege::{Arm, Siege};

use super::bill::Tally;
use super::spaces::Layout;
use super::{Bill, Room};
use crate::catalog::Catalog;
use crate::world::{PieceId, Terrain, World};
use crate::{Error, ErrorCode, validate};

/// A target that is less deep than this is only dug into a slope.
const CAVE_DEPTH: f32 = 1.0;
/// With more weapons than this at hand, those that another outdoes are not tried.
const FEW_ARMS: usize = 16;

/// The cheapest way that was found from outside to a target, or `None` if these weapons open none.
pub fn plan_raid(world: &World, target: RaidTarget, options: &RaidOptions) -> Result<Option<RaidPlan>, Error> {
    let effort = validate::between("effort", options.effort.unwrap_or(1.0), 0.0, 1000.0)?;
    let in_cave = without_ground_above(world, target)?;
    let world = in_cave.as_ref().unwrap_or(world);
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

/// Heights cannot describe a cave, so a target under the terrain is raided as if there were none.
fn without_ground_above(world: &World, target: RaidTarget) -> Result<Option<World>, Error> {
    let top = match target {
        RaidTarget::Piece(id) => super::piece(world, id).map(|it| it.position.with_y(it.bounds().max.y))?,
        RaidTarget::Point(point) => validate::point("target", point)?,
    };
    if !world.state().terrain().clearance(top).is_some_and(|height| height < -CAVE_DEPTH) {
        return Ok(None);
    }
    let mut open = world.fork();
    open.set_terrain(Terrain::Unknown)?;
    Ok(Some(open))
}

fn room_costs(world: &World, layout: &Layout, base: &[PieceId], costs: &[f32]) -> Vec<RoomCost> {
    let pieces: Vec<_> = world.state().store.all(base.iter().copied()).collect();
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
    if arms.len() > FEW_ARMS {
        arms = best_of(arms);
    }
    if arms.is_empty() { Err(Error::invalid("a raid needs at least one weapon")) } else { Ok(arms) }
}

/// Of equal ones, the first stays.
fn best_of(arms: Vec<Arm>) -> Vec<Arm> {
    let mut best: Vec<Arm> = Vec::new();
    for arm in arms {
        if !best.iter().any(|other| other.is_as_good_as(&arm)) {
            best.retain(|other| !arm.is_as_good_as(other));
            best.push(arm);
        }
    }
    best
}
