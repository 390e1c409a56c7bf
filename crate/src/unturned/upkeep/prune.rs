//! Removing pieces in bulk. Only what matches goes: nothing collapses.

use serde::{Deserialize, Serialize};

use super::oddities::{duplicates, is_unknown};
use crate::catalog::{Catalog, Item, ItemId, Kind};
use crate::unturned::area::Area;
use crate::unturned::export::{counted, report_pieces};
use crate::unturned::game::{Aboard, on_vehicles};
use crate::world::store::IdSet;
use crate::world::{Cause, Event, Piece, PieceId, Removal, State, Step, World};
use crate::{Error, ErrorCode, Problem, validate};

const DAY: f64 = 86_400.0;

/// Which pieces to remove: those that match every field that is given.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct PruneFilter {
    /// Pieces of any of these owners, by id.
    pub owners: Option<Vec<String>>,
    /// Pieces of any of these groups.
    pub groups: Option<Vec<String>>,
    /// Pieces of any of these items, by key, GUID or legacy id.
    pub items: Option<Vec<String>>,
    /// Pieces whose pivot is here, at any height.
    pub area: Option<Area>,
    /// Pieces last active more than so many days before the world's clock.
    pub inactive_days: Option<f64>,
    /// Structures with no link to a floor, but for groups near an unknown structure, which may be holding them.
    pub floating: bool,
    /// Pieces with the item, pose and contents of an earlier one.
    pub duplicates: bool,
    /// Pieces whose item is unknown or only guessed.
    pub unknown: bool,
    /// Lets `floating` take guessed items for known ones.
    pub trust_guesses: bool,
}

/// What a filter selects. Each list is ascending.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Pruning {
    /// The pieces that match.
    pub ids: Vec<PieceId>,
    /// Floating structures that would match, but may be held by an unknown one.
    pub spared: Vec<PieceId>,
    /// Barricades that stay although their host goes.
    pub unhosted: Vec<PieceId>,
    /// What to know before removing them.
    pub problems: Vec<Problem>,
}

/// Finds the pieces that a filter matches, and what removing them would leave behind. It changes nothing.
pub fn select_for_pruning(world: &World, filter: &PruneFilter) -> Result<Pruning, Error> {
    if filter.is_empty() {
        return Err(empty_filter());
    }
    let mut pruning = filter.assess(world, filter.select(world)?);
    let on_vehicles = on_vehicles(world).iter().filter(|aboard| filter.matches_aboard(world, aboard)).count();
    if on_vehicles > 0 {
        let count = counted(on_vehicles, "matching barricade");
        pruning.problems.push(Problem::new(format!("{count} on vehicles will stay: only a clean-up removes those")));
    }
    Ok(pruning)
}

/// Removes those of the pieces that exist, as one step and whatever the rules: nothing falls or goes with its host.
pub fn prune(world: &mut World, ids: &[PieceId]) -> Result<(), Error> {
    world.step(None, |step| {
        remove_quietly(step, ids);
        Ok(())
    })
}

pub(super) fn remove_quietly(step: &mut Step, ids: &[PieceId]) {
    let gone: IdSet = ids.iter().copied().filter(|&id| step.get(id).is_some()).collect();
    left_without_host(step, &gone).into_iter().for_each(|id| step.edit(id, |piece| piece.host = None));
    let ids = gone.sorted();
    for piece in step.store.all(ids.iter().copied()).cloned().collect::<Vec<_>>() {
        step.emit(|_| Event::Removed(Removal::quiet(piece, Cause::Removed)));
    }
    step.put_all(ids.into_iter().map(|id| (id, None)).collect());
}

pub(super) fn empty_filter() -> Error {
    Error::invalid("the filter is empty, and would match every piece")
}

fn left_without_host(state: &State, gone: &IdSet) -> Vec<PieceId> {
    let hosted = gone.iter().flat_map(|host| state.store.hosted_by(host));
    hosted.filter(|&id| !gone.contains(id)).collect::<IdSet>().sorted()
}

/// The floating groups that have a corner within an edge's length of an unknown structure's pivot.
fn possibly_held(world: &World, trust_guesses: bool) -> IdSet {
    let is_mystery = |piece: &Piece| {
        piece.kind() == Kind::Structure && (!piece.template.is_known() || (piece.item().is_guess() && !trust_guesses))
    };
    let (store, reach, mut held) = (&world.state().store, world.rules().grid.edge as f32, IdSet::default());
    for piece in store.all(world.floating()) {
        let is_near = |&corner| store.all(store.pivots.within(corner, reach)).any(is_mystery);
        if !held.contains(piece.id) && piece.corners().iter().any(is_near) {
            world.state().add_connected(vec![piece], &mut held);
        }
    }
    held
}

impl PruneFilter {
    pub(super) fn is_empty(&self) -> bool {
        *self == (Self { trust_guesses: self.trust_guesses, ..Self::default() })
    }

    /// The pieces that match, ascending.
    pub(super) fn select(&self, world: &World) -> Result<Vec<PieceId>, Error> {
        self.validate(world)?;
        let only = |wanted: bool, ids: fn(&World) -> Vec<PieceId>| wanted.then(|| ids(world));
        let lists = [only(self.floating, World::floating), only(self.duplicates, duplicates)];
        let is_listed = |piece: &&Piece| lists.iter().flatten().all(|list| list.binary_search(&piece.id).is_ok());
        Ok(world.pieces().filter(is_listed).filter(|piece| self.matches(world, piece)).map(|piece| piece.id).collect())
    }

    /// Spares those of the selected pieces that may be held up, and says what to know of the rest.
    pub(super) fn assess(&self, world: &World, selected: Vec<PieceId>) -> Pruning {
        let held = if self.floating { possibly_held(world, self.trust_guesses) } else { IdSet::default() };
        let (spared, ids): (Vec<PieceId>, Vec<PieceId>) = selected.into_iter().partition(|&id| held.contains(id));
        let unhosted = left_without_host(world.state(), &ids.iter().copied().collect());

        let mut problems = Vec::new();
        if self.floating && !ids.is_empty() {
            problems
                .push(Problem::new("People live in sky bases, which float too: look at these before removing them"));
        }
        let rest =
            "spared although floating: an unknown structure nearby may be holding them. Give the mods' item files";
        report_pieces(&mut problems, spared.clone(), "structure", rest);
        if self.unknown && !ids.is_empty() {
            problems
                .push(Problem::new("An item is unknown here without its mod's files, even if the server has that mod"));
        }
        let ownerless = world.state().store.all(ids.iter().copied()).filter(|piece| piece.party.owner.is_none());
        let rest = "with no owner: these may belong to the map itself";
        report_pieces(&mut problems, ownerless.map(|piece| piece.id).collect(), "piece", rest);
        if self.inactive_days.is_some() && world.pieces().all(|piece| piece.active_at == world.time()) {
            problems.push(Problem::new("No piece is older than the world's clock: old saves hold no times"));
        }
        Pruning { ids, spared, unhosted, problems }
    }

    fn validate(&self, world: &World) -> Result<(), Error> {
        validate::non_negative("inactiveDays", self.inactive_days.unwrap_or(0.0))?;
        self.area.map_or(Ok(()), Area::validate)?;
        for name in self.items.iter().flatten() {
            let in_use = world.pieces().map(Piece::item);
            if !world
                .catalog()
                .items()
                .iter()
                .map(|item| &**item)
                .chain(in_use)
                .any(|item| is_named(item, name, world.catalog()))
            {
                let message = format!("no item has the key, GUID or legacy id \"{name}\"");
                return Err(Error::new(ErrorCode::UnknownItem, message));
            }
        }
        Ok(())
    }

    /// Whether all but `floating` and `duplicates` match.
    fn matches(&self, world: &World, piece: &Piece) -> bool {
        let is_among = |wanted: &Option<Vec<String>>, own: Option<&String>| {
            wanted.as_ref().is_none_or(|wanted| own.is_some_and(|own| wanted.contains(own)))
        };
        let is_item = |name: &String| is_named(piece.item(), name, world.catalog());
        is_among(&self.owners, piece.party.owner.as_ref().map(|owner| &owner.id))
            && is_among(&self.groups, piece.party.group.as_ref())
            && self.items.as_ref().is_none_or(|names| names.iter().any(is_item))
            && self.inactive_days.is_none_or(|days| world.time() - piece.active_at > days * DAY)
            && (!self.unknown || is_unknown(piece.item()))
            && self.area.is_none_or(|area| area.contains(piece.position))
    }

    /// No filter that depends on a place does, since a save doesn't say where a vehicle is.
    pub(super) fn matches_aboard(&self, world: &World, aboard: &Aboard) -> bool {
        self.area.is_none() && !self.floating && !self.duplicates && self.matches(world, &aboard.piece)
    }
}

/// An id names the item that it stands for in the catalog, which may not be the only one to have it.
fn is_named(item: &Item, name: &str, catalog: &Catalog) -> bool {
    let id = if name.len() >= 32 { name.parse().ok().map(ItemId::Guid) } else { name.parse().ok().map(ItemId::Legacy) };
    let has = |id| catalog.by_id(id).map_or_else(|| ItemId::of(item).any(|own| own == id), |it| it.key == item.key);
    item.key.eq_ignore_ascii_case(name) || id.is_some_and(has)
}
