//! Removing pieces in bulk. Only what matches goes: nothing collapses.

use serde::{Deserialize, Serialize};

use super::oddities::{duplicates, is_unknown};
use crate::catalog::{Catalog, Item, ItemId, Kind};
use crate::unturned::export::{counted, report_pieces};
use crate::unturned::game::on_vehicles;
use crate::world::store::IdSet;
use crate::world::{Cause, Event, Piece, PieceId, Removal, World};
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

/// A part of the map, in x and z.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields are the usual measures of these shapes")]
pub enum Area {
    Circle { center: [f64; 2], radius: f64 },
    Rectangle { min: [f64; 2], max: [f64; 2] },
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
    filter.validate(world)?;
    let only = |wanted: bool, ids: fn(&World) -> Vec<PieceId>| wanted.then(|| ids(world));
    let lists = [only(filter.floating, World::floating), only(filter.duplicates, duplicates)];
    let is_listed = |piece: &&Piece| lists.iter().flatten().all(|list| list.binary_search(&piece.id).is_ok());
    let matching = world.pieces().filter(is_listed).filter(|piece| filter.matches_piece(world, piece));

    let held = if filter.floating { possibly_held(world, filter.trust_guesses) } else { IdSet::default() };
    let (spared, ids): (Vec<PieceId>, Vec<PieceId>) = matching.map(|piece| piece.id).partition(|&id| held.contains(id));
    let unhosted = left_without_host(world, &ids.iter().copied().collect());

    let mut problems = Vec::new();
    if filter.floating && !ids.is_empty() {
        problems.push(Problem::new("People live in sky bases, which float too: look at these before removing them"));
    }
    let rest = "spared although floating: an unknown structure nearby may be holding them. Give the mods' item files";
    report_pieces(&mut problems, spared.clone(), "structure", rest);
    if filter.unknown && !ids.is_empty() {
        problems.push(Problem::new("An item is unknown here without its mod's files, even if the server has that mod"));
    }
    let ownerless = world.state().store.all(ids.iter().copied()).filter(|piece| piece.party.owner.is_none());
    let rest = "with no owner: these may belong to the map itself";
    report_pieces(&mut problems, ownerless.map(|piece| piece.id).collect(), "piece", rest);
    if filter.inactive_days.is_some() && world.pieces().all(|piece| piece.active_at == world.time()) {
        problems.push(Problem::new("No piece is older than the world's clock: old saves hold no times"));
    }
    let on_vehicles = filter.count_on_vehicles(world);
    if on_vehicles > 0 {
        let count = counted(on_vehicles, "matching barricade");
        problems.push(Problem::new(format!("{count} on vehicles will stay: what is on a vehicle is never pruned")));
    }
    Ok(Pruning { ids, spared, unhosted, problems })
}

/// Removes those of the pieces that exist, as one step and whatever the rules: nothing falls or goes with its host.
pub fn prune(world: &mut World, ids: &[PieceId]) -> Result<(), Error> {
    let gone: IdSet = ids.iter().copied().filter(|&id| world.get(id).is_some()).collect();
    let unhosted = left_without_host(world, &gone);
    world.step(None, |step| {
        unhosted.into_iter().for_each(|id| step.edit(id, |piece| piece.host = None));
        let ids = gone.sorted();
        for piece in step.store.all(ids.iter().copied()).cloned().collect::<Vec<_>>() {
            step.emit(|_| Event::Removed(Removal::quiet(piece, Cause::Removed)));
        }
        step.put_all(ids.into_iter().map(|id| (id, None)).collect());
        Ok(())
    })
}

fn left_without_host(world: &World, gone: &IdSet) -> Vec<PieceId> {
    let hosted = gone.iter().flat_map(|host| world.state().store.hosted_by(host));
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
    fn validate(&self, world: &World) -> Result<(), Error> {
        if *self == (Self { trust_guesses: self.trust_guesses, ..Self::default() }) {
            return Err(Error::invalid("the filter is empty, and would match every piece"));
        }
        validate::non_negative("inactiveDays", self.inactive_days.unwrap_or(0.0))?;
        match self.area {
            Some(Area::Circle { center: [x, z], radius }) => {
                validate::finite("area.circle.center", x + z)?;
                validate::non_negative("area.circle.radius", radius)?;
            }
            Some(Area::Rectangle { min, max }) => {
                validate::non_negative("the rectangle's width", max[0] - min[0])?;
                validate::non_negative("the rectangle's depth", max[1] - min[1])?;
            }
            None => {}
        }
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

    /// Whether the fields that don't depend on a place match.
    fn matches(&self, world: &World, item: &Item, [owner, group]: [Option<&String>; 2], active_at: f64) -> bool {
        let is_among = |wanted: &Option<Vec<String>>, own: Option<&String>| {
            wanted.as_ref().is_none_or(|wanted| own.is_some_and(|own| wanted.contains(own)))
        };
        is_among(&self.owners, owner)
            && is_among(&self.groups, group)
            && self.items.as_ref().is_none_or(|names| names.iter().any(|name| is_named(item, name, world.catalog())))
            && self.inactive_days.is_none_or(|days| world.time() - active_at > days * DAY)
            && (!self.unknown || is_unknown(item))
    }

    fn matches_piece(&self, world: &World, piece: &Piece) -> bool {
        let party = [piece.party.owner.as_ref().map(|owner| &owner.id), piece.party.group.as_ref()];
        self.matches(world, piece.item(), party, piece.active_at)
            && self.area.is_none_or(|area| area.contains(piece.position.x.into(), piece.position.z.into()))
    }

    fn count_on_vehicles(&self, world: &World) -> usize {
        // Their places are in their vehicle's own coordinates.
        if self.area.is_some() || self.floating || self.duplicates {
            return 0;
        }
        let matching = on_vehicles(world).into_iter().filter(|it| {
            let party = [it.owner, it.group].map(|id| (id != 0).then(|| id.to_string()));
            self.matches(
                world,
                &it.item,
                party.each_ref().map(Option::as_ref),
                it.active_at.map_or(world.time(), f64::from),
            )
        });
        matching.count()
    }
}

/// An id names the item that it stands for in the catalog, which may not be the only one to have it.
fn is_named(item: &Item, name: &str, catalog: &Catalog) -> bool {
    let id = if name.len() >= 32 { name.parse().ok().map(ItemId::Guid) } else { name.parse().ok().map(ItemId::Legacy) };
    let has = |id| catalog.by_id(id).map_or_else(|| ItemId::of(item).any(|own| own == id), |it| it.key == item.key);
    item.key.eq_ignore_ascii_case(name) || id.is_some_and(has)
}

impl Area {
    fn contains(self, x: f64, z: f64) -> bool {
        match self {
            Self::Circle { center, radius } => {
                let (across, along) = (x - center[0], z - center[1]);
                across * across + along * along <= radius * radius
            }
            Self::Rectangle { min, max } => (min[0]..=max[0]).contains(&x) && (min[1]..=max[1]).contains(&z),
        }
    }
}
