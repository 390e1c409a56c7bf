//! Counts of what a world holds.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::oddities::{Oddities, is_unknown};
use crate::catalog::Kind;
use crate::unturned::game::{NEVER_INACTIVE, count_on_vehicles};
use crate::world::{Owner, Piece, World};

/// Counts of a world's pieces.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// All structures.
    pub structures: u32,
    /// All barricades, but for those on vehicles.
    pub barricades: u32,
    /// Pieces whose item is unknown or only guessed.
    pub unknown: u32,
    /// Structures with no link to a floor.
    pub floating: u32,
    /// Pieces with the item, pose and contents of an earlier one.
    pub duplicates: u32,
    /// Structures that are not upright.
    pub tilted: u32,
    /// Pieces with health above their item's maximum.
    pub over_health: u32,
    /// Pieces with the instance id of an earlier one.
    pub repeated_ids: u32,
    /// Pieces that their file listed in another region than they stand in.
    pub out_of_region: u32,
    /// Pieces with no owner.
    pub ownerless: u32,
    /// Every item in use, the commonest first.
    pub items: Vec<ItemCount>,
    /// Every owner, the one with the most pieces first.
    pub owners: Vec<OwnerCount>,
    /// The game save that the world was read from.
    pub save: SaveInfo,
}

/// How many pieces an item has.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ItemCount {
    /// Its key.
    pub item: String,
    /// The name that players see.
    pub name: String,
    /// What its pieces are.
    pub kind: Kind,
    /// Whether it has a definition that is not a guess.
    pub known: bool,
    /// Its pieces.
    pub count: u32,
}

/// How many pieces an owner has.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct OwnerCount {
    /// Whose they are.
    pub owner: Owner,
    /// Its pieces.
    pub count: u32,
    /// When the latest of them was active, on the world's clock.
    pub last_active: Option<f64>,
}

/// What a world remembers of its game save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct SaveInfo {
    /// The version of `Structures.dat`, if that was read.
    pub structures: Option<u8>,
    /// The version of `Barricades.dat`, if that was read.
    pub barricades: Option<u8>,
    /// The later date of the two, in Unix seconds. Old versions have none.
    pub saved_at: Option<u32>,
    /// Barricades on vehicles.
    pub on_vehicles: u32,
}

impl SaveInfo {
    fn of(world: &World) -> Self {
        let files = [Kind::Structure, Kind::Barricade].map(|kind| world.provenance().file(kind));
        let [structures, barricades] = files.map(|file| Some(file?.version));
        let saved_at = files.into_iter().filter_map(|file| file?.saved_at).max();
        Self { structures, barricades, saved_at, on_vehicles: count_on_vehicles(world) as u32 }
    }
}

/// Counts a world's pieces by kind, item, owner and oddity.
pub fn summarize(world: &World) -> Summary {
    let items = tally(world, |piece| Some((&piece.item().key, piece.kind() as u8)));
    let owners = tally(world, |piece| piece.party.owner.as_ref().map(|owner| (&owner.id, owner.kind as u8)));
    let all = world.len() as u32;
    let structures = items.iter().filter(|it| it.first.kind() == Kind::Structure).map(|it| it.count).sum();
    let describe_item = |Tally { first, count, .. }: Tally| ItemCount {
        item: first.item().key.clone(),
        name: first.item().label().into(),
        kind: first.kind(),
        known: !is_unknown(first.item()),
        count,
    };
    let describe_owner = |Tally { first, count, last_active }: Tally| {
        Some(OwnerCount { owner: first.party.owner.clone()?, count, last_active })
    };
    let odd = Oddities::of(world);
    Summary {
        structures,
        barricades: all - structures,
        unknown: odd.unknown.len() as u32,
        floating: odd.floating.len() as u32,
        duplicates: odd.duplicates.len() as u32,
        tilted: odd.tilted.len() as u32,
        over_health: odd.over_health.len() as u32,
        repeated_ids: odd.repeated_ids.len() as u32,
        out_of_region: odd.out_of_region.len() as u32,
        ownerless: all - owners.iter().map(|it| it.count).sum::<u32>(),
        items: items.into_iter().map(describe_item).collect(),
        owners: owners.into_iter().filter_map(describe_owner).collect(),
        save: SaveInfo::of(world),
    }
}

#[derive(Clone, Copy)]
struct Tally<'a> {
    first: &'a Piece,
    count: u32,
    last_active: Option<f64>,
}

/// Groups pieces by a name and its type: the largest group first, and then the oldest.
fn tally(world: &World, key: fn(&Piece) -> Option<(&String, u8)>) -> Vec<Tally<'_>> {
    let (mut places, mut tallies) = (FxHashMap::default(), Vec::new());
    for (piece, key) in world.pieces().filter_map(|piece| Some((piece, key(piece)?))) {
        let place = *places.entry(key).or_insert_with(|| {
            tallies.push(Tally { first: piece, count: 0, last_active: None });
            tallies.len() - 1
        });
        let tally = &mut tallies[place];
        tally.count += 1;
        if piece.active_at != f64::from(NEVER_INACTIVE) && Some(piece.active_at) > tally.last_active {
            tally.last_active = Some(piece.active_at);
        }
    }
    let mut order: Vec<u64> = (0..).zip(&tallies).map(|(place, tally)| u64::from(!tally.count) << 32 | place).collect();
    order.sort_unstable();
    order.into_iter().map(|key| tallies[key as u32 as usize]).collect()
}
