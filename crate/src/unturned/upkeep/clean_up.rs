//! Pruning with an eye for bases: they go whole or stay whole, some are spared, and vehicles are cleared too.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::prune::{empty_filter, remove_quietly};
use super::{PruneFilter, Pruning};
use crate::unturned::export::counted;
use crate::unturned::game::{Aboard, NEVER_INACTIVE, edit_on_vehicles, on_vehicles};
use crate::unturned::inside::{Parking, Thing};
use crate::unturned::level::GameGroup;
use crate::unturned::party::owner_of;
use crate::world::store::IdSet;
use crate::world::{Piece, PieceId, World, bases};
use crate::{Error, Problem};

/// What to clean up.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct CleanUpOptions {
    /// Which pieces match.
    pub filter: PruneFilter,
    /// A base goes only if all of its pieces match, and so does what is on a vehicle.
    pub bases: bool,
    /// Only bases with fewer pieces than this. It implies `bases`, and leaves vehicles alone.
    pub smaller_than: Option<u32>,
    /// Spares each base and vehicle in which one of these owners or groups has a piece.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly string[]"))]
    pub keep: Vec<String>,
    /// From `Groups.dat`, so that `keep` can have groups' names.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly GameGroup[]"))]
    pub groups: Vec<GameGroup>,
    /// How far apart the pieces of a base may be. Default: two edges of the grid.
    pub gap: Option<f64>,
}

/// What a clean-up removed. Bases have the numbers that they had before it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Cleaned {
    /// The pieces that went, ascending.
    pub ids: Vec<PieceId>,
    /// The barricades on vehicles that went.
    pub on_vehicles: Vec<Thing>,
    /// The bases that went whole. Empty unless bases, or something to keep, were asked for.
    pub bases: Vec<u32>,
    /// The bases that would have lost pieces, but for `keep`.
    pub kept: Vec<u32>,
    /// Those of `keep` that have no piece.
    pub absent: Vec<String>,
    /// Floating structures that match, but may be held by an unknown one.
    pub spared: Vec<PieceId>,
    /// Barricades that stay although their host went.
    pub unhosted: Vec<PieceId>,
    /// What to know about it.
    pub problems: Vec<Problem>,
}

/// Removes what matches, as one step and whatever the rules. To see what would go, give it a fork.
pub fn clean_up(world: &mut World, options: &CleanUpOptions) -> Result<Cleaned, Error> {
    options.validate()?;
    let aboard = on_vehicles(world);
    let keep = Keep::resolve(world, &aboard, options)?;
    let choice = Choice::among_bases(world, options, &keep)?;
    let stays = staying_aboard(world, &aboard, options, &keep);

    let Pruning { ids, spared, unhosted, mut problems } = options.filter.assess(world, choice.ids);
    let mut note = |count: usize, noun, rest: &str| {
        problems.extend((count > 0).then(|| Problem::new(format!("{} {rest}", counted(count, noun)))));
    };
    note(choice.partly_matching, "base", "left whole, since only some of the pieces match");
    note(choice.with_map_pieces, "idle base", "left whole, for having a piece that belongs to the map itself");
    let examples = keep.absent.iter().take(ABSENT_SHOWN).cloned().collect::<Vec<_>>().join(", ");
    note(keep.absent.len(), "id", &format!("to keep with no piece in this world: {examples}"));

    world.step(None, |step| {
        remove_quietly(step, &ids);
        edit_on_vehicles(step, &stays);
        Ok::<_, Error>(())
    })?;
    let gone = aboard.iter().zip(&stays).filter(|(_, stays)| stays.is_none());
    let on_vehicles = gone.map(|(it, _)| Parking::default().thing(it)).collect();
    let (bases, kept, absent) = (choice.bases, choice.kept, keep.absent);
    Ok(Cleaned { ids, on_vehicles, bases, kept, absent, spared, unhosted, problems })
}

const ABSENT_SHOWN: usize = 10;

impl CleanUpOptions {
    fn is_by_base(&self) -> bool {
        self.bases || self.smaller_than.is_some()
    }

    fn validate(&self) -> Result<(), Error> {
        if self.filter.is_empty() && self.smaller_than.is_none() {
            return Err(empty_filter());
        }
        if self.is_by_base() && (self.filter.floating || self.filter.duplicates) {
            return Err(Error::invalid("floating and duplicates choose single pieces, and cannot go with bases"));
        }
        Ok(())
    }
}

/// The owners and groups whose bases are spared.
struct Keep {
    ids: FxHashSet<String>,
    absent: Vec<String>,
}

impl Keep {
    fn resolve(world: &World, aboard: &[Aboard], options: &CleanUpOptions) -> Result<Self, Error> {
        let all = world.pieces().chain(aboard.iter().map(|it| &it.piece)).filter(|_| !options.keep.is_empty());
        let present: FxHashSet<&String> = all.flat_map(parties_of).collect();
        let mut by_name: FxHashMap<String, Vec<&String>> = FxHashMap::default();
        options.groups.iter().for_each(|it| by_name.entry(it.name.trim().to_lowercase()).or_default().push(&it.id));

        let mut keep = Self { ids: FxHashSet::default(), absent: Vec::new() };
        for name in options.keep.iter().map(|name| name.trim().to_owned()) {
            let named = by_name.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
            let found: Vec<_> =
                named.iter().copied().chain([&name]).filter(|id| present.contains(id)).cloned().collect();
            // A name that is passed over would cost somebody a base.
            if found.is_empty() && named.is_empty() && name.parse::<u64>().is_err() {
                let message = format!("\"{name}\" cannot be kept: it is neither an id nor the name of a group");
                return Err(Error::invalid(message + ". A save doesn't hold players' names"));
            }
            keep.absent.extend(found.is_empty().then_some(name));
            keep.ids.extend(found);
        }
        Ok(keep)
    }

    fn has(&self, piece: &Piece) -> bool {
        parties_of(piece).any(|id| self.ids.contains(id))
    }
}

fn parties_of(piece: &Piece) -> impl Iterator<Item = &String> {
    owner_of(&piece.party).into_iter().chain(&piece.party.group)
}

#[derive(Default)]
struct Choice {
    ids: Vec<PieceId>,
    bases: Vec<u32>,
    kept: Vec<u32>,
    partly_matching: usize,
    with_map_pieces: usize,
}

impl Choice {
    fn among_bases(world: &World, options: &CleanUpOptions, keep: &Keep) -> Result<Self, Error> {
        let ids = options.filter.select(world)?;
        if !options.is_by_base() && options.keep.is_empty() {
            return Ok(Self { ids, ..Self::default() });
        }
        let (matching, mut choice): (IdSet, _) = (ids.into_iter().collect(), Self::default());
        let is_small = |pieces: &[&Piece]| options.smaller_than.is_none_or(|limit| pieces.len() < limit as usize);
        for (number, pieces) in (1..).zip(bases::all(world, options.gap)?).filter(|(_, pieces)| is_small(pieces)) {
            let (going, staying): (Vec<&Piece>, Vec<&Piece>) = pieces.iter().partition(|it| matching.contains(it.id));
            if going.is_empty() {
                continue;
            }
            if options.is_by_base() && !staying.is_empty() {
                let is_the_maps = |piece: &&Piece| piece.active_at == f64::from(NEVER_INACTIVE);
                let is_idle = options.filter.inactive_days.is_some() && staying.iter().all(is_the_maps);
                *(if is_idle { &mut choice.with_map_pieces } else { &mut choice.partly_matching }) += 1;
            } else if pieces.iter().any(|piece| keep.has(piece)) {
                choice.kept.push(number);
            } else {
                choice.bases.extend(staying.is_empty().then_some(number));
                choice.ids.extend(going.iter().map(|piece| piece.id));
            }
        }
        choice.ids.sort_unstable();
        Ok(choice)
    }
}

/// Each barricade on a vehicle, or `None` where it goes.
fn staying_aboard<'a>(
    world: &World,
    aboard: &'a [Aboard],
    options: &CleanUpOptions,
    keep: &Keep,
) -> Vec<Option<&'a Piece>> {
    let matches = |it: &Aboard| options.smaller_than.is_none() && options.filter.matches_aboard(world, it);
    let saves_its_vehicle = |it: &&Aboard| keep.has(&it.piece) || (options.bases && !matches(it));
    let spared: FxHashSet<u32> = aboard.iter().filter(saves_its_vehicle).map(|it| it.vehicle).collect();
    aboard.iter().map(|it| (!matches(it) || spared.contains(&it.vehicle)).then_some(&it.piece)).collect()
}
