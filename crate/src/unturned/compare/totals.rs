//! A diff's changes, added up by base and by owner.

use glam::Vec3;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::difference::{ChangeKind, Difference};
use crate::Error;
use crate::grid::Aabb;
use crate::sorting::highest_first;
use crate::unturned::base_numbers::BaseNumbers;
use crate::unturned::party::owner_of;
use crate::world::{Piece, PieceId, World};

/// How many changes there are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the kinds of change")]
pub struct ChangeCounts {
    pub built: u32,
    pub destroyed: u32,
    pub damaged: u32,
    pub looted: u32,
    /// The items that looted and destroyed things no longer hold.
    pub items_lost: u32,
}

/// The changes in one base.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct BaseChanges {
    /// Its number in the old save, which restores it. None if it is new.
    pub old: Option<u32>,
    /// The number in the new save of its largest remnant. None if nothing is left.
    pub new: Option<u32>,
    /// Who had the most pieces in it.
    pub owner: Option<String>,
    /// The middle of the box around its pivots.
    pub center: Vec3,
    /// Its changes.
    pub counts: ChangeCounts,
}

/// The changes to one owner's things.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct OwnerChanges {
    /// None for what nobody owns.
    pub owner: Option<String>,
    /// The changes.
    pub counts: ChangeCounts,
}

impl ChangeCounts {
    fn add(&mut self, change: &Difference) {
        *match change.kind {
            ChangeKind::Built => &mut self.built,
            ChangeKind::Destroyed => &mut self.destroyed,
            ChangeKind::Damaged => &mut self.damaged,
            ChangeKind::Looted => &mut self.looted,
        } += 1;
        self.items_lost += change.lost.iter().map(|stash| stash.count).sum::<u32>();
    }

    fn all(self) -> f32 {
        (self.built + self.destroyed + self.damaged + self.looted) as f32
    }
}

/// A base by its number in the old save or, if it has no piece from there, in the new one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Known {
    Old(u32),
    New(u32),
}

pub(super) struct Totals<'a> {
    old: &'a World,
    new: &'a World,
    /// The old id of each new piece that has one.
    old_ids: FxHashMap<PieceId, PieceId>,
}

impl<'a> Totals<'a> {
    pub fn new(old: &'a World, new: &'a World) -> Self {
        Self { old, new, old_ids: FxHashMap::default() }
    }

    pub fn note_pair(&mut self, old: PieceId, new: Option<PieceId>) {
        self.old_ids.extend(new.map(|new| (new, old)));
    }

    /// Also gives each change its base.
    pub fn add_up(
        &self,
        changes: &mut [Difference],
    ) -> Result<(ChangeCounts, Vec<BaseChanges>, Vec<OwnerChanges>), Error> {
        let mut total = ChangeCounts::default();
        changes.iter().for_each(|change| total.add(change));
        let by_owner = tally(changes, |change| Some(change.thing.owner.clone()));
        let owners = by_owner.into_iter().map(|(owner, counts)| OwnerChanges { owner, counts }).collect();
        Ok((total, if changes.is_empty() { Vec::new() } else { self.by_base(changes)? }, owners))
    }

    fn by_base(&self, changes: &mut [Difference]) -> Result<Vec<BaseChanges>, Error> {
        let (old, new) = (BaseNumbers::of(self.old)?, BaseNumbers::of(self.new)?);
        // Bases split and merge. Each goes with the largest on the other side that it shares a piece with.
        let (mut became, mut came_from) = (FxHashMap::<u32, u32>::default(), FxHashMap::<u32, u32>::default());
        for (was, is) in self.old_ids.iter().filter_map(|(&is, &was)| old.number_of(was).zip(new.number_of(is))) {
            became.entry(was).and_modify(|it| *it = is.min(*it)).or_insert(is);
            came_from.entry(is).and_modify(|it| *it = was.min(*it)).or_insert(was);
        }
        let base_of = |change: &Difference| match (change.kind, change.thing.id?) {
            (ChangeKind::Destroyed, id) => old.number_of(id).map(Known::Old),
            (ChangeKind::Built, id) => {
                new.number_of(id).map(|is| came_from.get(&is).map_or(Known::New(is), |&was| Known::Old(was)))
            }
            (_, id) => old.number_of(*self.old_ids.get(&id)?).map(Known::Old),
        };
        let bases = tally(changes, base_of);
        let places: FxHashMap<Known, u32> = bases.iter().map(|&(base, _)| base).zip(0..).collect();
        for change in changes {
            change.base = base_of(change).and_then(|base| places.get(&base).copied());
        }
        let describe = |(base, counts)| {
            let (pieces, old, new) = match base {
                Known::Old(was) => (old.pieces_of(was)?, Some(was), became.get(&was).copied()),
                Known::New(is) => (new.pieces_of(is)?, None, Some(is)),
            };
            let center = Aabb::of(pieces.iter().map(|piece| piece.position)).center();
            Ok(BaseChanges { old, new, owner: main_owner(pieces), center, counts })
        };
        bases.into_iter().map(describe).collect()
    }
}

/// The key with the most changes first, and then in the order of their first change.
fn tally<K: Clone + Eq + std::hash::Hash>(
    changes: &[Difference],
    key_of: impl Fn(&Difference) -> Option<K>,
) -> Vec<(K, ChangeCounts)> {
    let (mut places, mut tallies) = (FxHashMap::default(), Vec::<(K, ChangeCounts)>::new());
    for (change, key) in changes.iter().filter_map(|change| Some((change, key_of(change)?))) {
        let place = *places.entry(key.clone()).or_insert(tallies.len());
        tallies.extend((place == tallies.len()).then(|| (key, ChangeCounts::default())));
        tallies[place].1.add(change);
    }
    highest_first(tallies, |(_, counts)| counts.all())
}

fn main_owner(pieces: &[&Piece]) -> Option<String> {
    let mut counts = FxHashMap::<&String, usize>::default();
    pieces.iter().filter_map(|piece| owner_of(&piece.party)).for_each(|owner| *counts.entry(owner).or_default() += 1);
    counts.into_iter().max_by_key(|&(owner, count)| (count, std::cmp::Reverse(owner))).map(|(owner, _)| owner.clone())
}
