//! Copying a base into another save, which also restores one from a backup.

use glam::{Quat, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::collisions::{Collision, collision_of};
use super::pairing::{Sited, pair};
use super::translate::Translator;
use crate::catalog::ItemId;
use crate::grid::{Aabb, Pose, upright};
use crate::unturned::area::Area;
use crate::unturned::base_numbers::pieces_of;
use crate::unturned::export::counted;
use crate::unturned::game::on_vehicles;
use crate::unturned::party::owner_of;
use crate::world::editing::give;
use crate::world::hosts::find_host;
use crate::world::store::IdSet;
use crate::world::{Counters, Piece, PieceId, Step, World, bases};
use crate::{Error, Problem, limits, validate};

/// What to copy, which is the pieces that match all of `base`, `owner`, `area` and `ids` that are given, and where to.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct CopyOptions {
    /// A base's number, from 1 for the largest.
    pub base: Option<u32>,
    /// How far apart the pieces of a base may be. Default: two edges of the grid.
    pub gap: Option<f64>,
    /// An owner's id.
    pub owner: Option<String>,
    /// Pieces whose pivot is here, at any height.
    pub area: Option<Area>,
    /// These pieces.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly PieceId[] | Uint32Array"))]
    pub ids: Option<Vec<PieceId>>,
    /// How far to move them, in metres.
    pub offset: Vec3,
    /// The yaw to turn them by, in radians, about the middle of the box around their pivots.
    pub turn: f64,
    /// A piece that is there already gets the original's health and contents. Default: it is left alone.
    pub overwrite: bool,
}

/// What a copy did. Its ids are those of the world that was copied into, ascending.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Copied {
    /// The new pieces.
    pub added: Vec<PieceId>,
    /// Pieces with an original's item and position, which were left as they were.
    pub existing: Vec<PieceId>,
    /// Such pieces that `overwrite` changed.
    pub overwritten: Vec<PieceId>,
    /// New pieces that reach into others. They were copied all the same.
    pub collisions: Vec<Collision>,
    /// What to know about it.
    pub problems: Vec<Problem>,
}

/// Copies pieces with their health, owners and contents, as one step and whatever the rules. They count as active now.
pub fn copy_base(from: &World, into: &mut World, options: &CopyOptions) -> Result<Copied, Error> {
    let originals = options.select(from)?;
    let mut translator = Translator::new(from, into);
    let mut copies: Vec<Piece> = originals.iter().map(|original| translator.translate(original)).collect();
    options.carry(&mut copies, into.bounds())?;

    let standing: Vec<Sited> = into.pieces().map(Sited::from).collect();
    let partners = pair(&copies.iter().map(Sited::from).collect::<Vec<_>>(), &standing);
    let partners: Vec<_> = partners.into_iter().map(|place| Some(standing[place?].piece.clone())).collect();
    let has_new_owner =
        |(copy, old): &(&Piece, &Option<Piece>)| old.as_ref().is_some_and(|old| old.party.owner != copy.party.owner);
    let notes = [
        (
            copies.iter().zip(&partners).filter(has_new_owner).count(),
            "existing piece",
            "with another owner now, who keeps them",
        ),
        (translator.unconverted, "storage", "with a state that doesn't parse, copied as it is into another version"),
        (translator.unturned, "storage", "with turned items, which this old version lays straight"),
        (
            foreign(&copies, into),
            "piece",
            "of mod items not seen in the target. Its server needs those mods to load them",
        ),
        (options.left_behind(from, &originals), "piece", "of the same bases left behind. Copy by base to take all"),
        (options.left_on_vehicles(from), "barricade", "on the owner's vehicles left behind"),
    ];
    let note = |(count, noun, rest): (usize, &str, &str)| {
        (count > 0).then(|| Problem::new(format!("{} {rest}", counted(count, noun))))
    };
    let problems = notes.into_iter().filter_map(note).collect();
    into.step(None, |step| Ok(Copied { problems, ..put_in(step, copies, partners, options.overwrite)? }))
}

/// How many are of a game's item that the world has neither a definition nor a piece of.
fn foreign(copies: &[Piece], into: &World) -> usize {
    let standing = into.pieces().flat_map(|piece| ItemId::of(piece.item()));
    let seen: FxHashSet<ItemId> = into.catalog().ids().chain(standing).collect();
    let is_seen = |piece: &Piece| ItemId::of(piece.item()).any(|id| seen.contains(&id));
    copies.iter().filter(|piece| ItemId::of(piece.item()).next().is_some() && !is_seen(piece)).count()
}

/// `partners` has, for each copy, the piece that stands in its place already.
fn put_in(step: &mut Step, copies: Vec<Piece>, partners: Vec<Option<Piece>>, overwrite: bool) -> Result<Copied, Error> {
    let (mut result, mut counters, mut ids) = (Copied::default(), step.counters, FxHashMap::default());
    let mut changed = Vec::new();
    for (copy, partner) in copies.into_iter().zip(partners) {
        let original = copy.id;
        let (piece, list) = match partner {
            None => (arriving(copy, &mut counters)?, &mut result.added),
            Some(old) => match Some(restored(&old, copy)).filter(|new| overwrite && *new != old) {
                Some(new) => (new, &mut result.overwritten),
                None => (old, &mut result.existing),
            },
        };
        ids.insert(original, piece.id);
        list.push(piece.id);
        changed.extend((step.get(piece.id) != Some(&piece)).then_some(piece));
    }
    limits::check_piece_count(step.store.len() + result.added.len())?;

    let parts: IdSet = ids.values().copied().collect();
    for piece in changed.iter_mut().filter(|piece| piece.id > step.counters.last_id) {
        piece.host = piece.host.and_then(|host| ids.get(&host).copied());
        result.collisions.extend(collision_of(step, piece, |id| parts.contains(id)));
    }
    let unhosted: Vec<_> =
        changed.iter().filter(|it| it.id > step.counters.last_id && it.host.is_none()).map(|it| it.id).collect();
    step.set_counters(counters);
    step.restore(changed.into_iter().map(|piece| (piece.id, Some(piece))).collect());
    unhosted.into_iter().for_each(|id| find_host(step, id));
    result.existing.sort_unstable();
    result.overwritten.sort_unstable();
    Ok(result)
}

/// A copy as a new piece, without what only its own save knew it by.
fn arriving(mut copy: Piece, counters: &mut Counters) -> Result<Piece, Error> {
    counters.last_id = counters.next_id().map_err(|refusal| Error::invalid(refusal.message))?;
    (copy.id, copy.instance_id, copy.active_at) = (counters.last_id, None, counters.time);
    copy.edit_details(|details| details.filed_region = None);
    Ok(copy)
}

/// A piece with a copy's health and contents. Its lock stays its owner's.
fn restored(old: &Piece, mut copy: Piece) -> Piece {
    if copy.party != old.party {
        give(&mut copy, &old.party);
    }
    let mut new = old.clone();
    new.health = copy.health.or(old.health);
    new.edit_details(|details| {
        details.state = copy.details().state.clone().or(details.state.take());
        details.data = copy.details().data.clone();
    });
    new
}

impl CopyOptions {
    fn select<'a>(&self, world: &'a World) -> Result<Vec<&'a Piece>, Error> {
        if self.base.is_none() && self.owner.is_none() && self.area.is_none() && self.ids.is_none() {
            return Err(Error::invalid("say what to copy: a base, an owner, an area or ids"));
        }
        self.area.map_or(Ok(()), Area::validate)?;
        if let Some(id) = self.ids.iter().flatten().find(|&&id| world.get(id).is_none()) {
            return Err(Error::invalid(format!("the world has no piece {id}")));
        }
        let mut pieces = match self.base {
            Some(number) => pieces_of(&bases::all(world, self.gap)?, number)?.to_vec(),
            None => world.pieces().collect(),
        };
        if let Some(owner) = &self.owner {
            pieces.retain(|piece| self.is_the_owners(piece));
            let place = self.base.map_or("the world to copy from".into(), |number| format!("base {number}"));
            pieces.first().ok_or_else(|| Error::invalid(format!("{owner} owns nothing in {place}")))?;
        }
        let ids: Option<IdSet> = self.ids.as_ref().map(|ids| ids.iter().copied().collect());
        pieces.retain(|it| {
            ids.as_ref().is_none_or(|ids| ids.contains(it.id))
                && self.area.is_none_or(|area| area.contains(it.position))
        });
        if pieces.is_empty() {
            Err(Error::invalid("there is nothing to copy: no piece is in that area, or among those ids"))
        } else {
            Ok(pieces)
        }
    }

    fn is_the_owners(&self, piece: &Piece) -> bool {
        self.owner.as_deref().is_some_and(|wanted| owner_of(&piece.party).is_some_and(|owner| owner == wanted.trim()))
    }

    fn carry(&self, pieces: &mut [Piece], bounds: Aabb) -> Result<(), Error> {
        let (offset, turn) = (validate::point("offset", self.offset)?, validate::finite("turn", self.turn)?);
        if offset == Vec3::ZERO && turn == 0.0 {
            return Ok(());
        }
        let middle = Aabb::of(pieces.iter().map(|piece| piece.position)).center();
        let (from, to) = (Pose::new(middle, Quat::IDENTITY), Pose::new(middle + offset, upright(turn)));
        for piece in pieces {
            // Without a turn, adding the offset itself keeps positions exact.
            let moved = Pose { position: piece.position + offset, ..piece.pose() };
            piece.set_pose(if turn == 0.0 { moved } else { piece.pose().carried(&from, &to) });
            if !bounds.contains(validate::point("a copy's position", piece.position)?) {
                return Err(Error::invalid("the offset puts a copy outside the world's bounds"));
            }
        }
        Ok(())
    }

    /// An owner or an area can cut through a base.
    fn left_behind(&self, world: &World, originals: &[&Piece]) -> usize {
        let is_deliberate = self.base.is_some() || self.ids.is_some();
        let whole = if is_deliberate { Vec::new() } else { bases::group(world, originals, None) };
        whole.iter().map(Vec::len).sum::<usize>().saturating_sub(originals.len())
    }

    fn left_on_vehicles(&self, world: &World) -> usize {
        on_vehicles(world).iter().filter(|it| self.is_the_owners(&it.piece)).count()
    }
}
