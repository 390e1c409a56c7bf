//! What was built, destroyed, damaged and looted between two saves.

use serde::Serialize;

use super::difference::{ChangeKind, Difference};
use super::pairing::{Sited, pair};
use super::totals::{BaseChanges, ChangeCounts, OwnerChanges, Totals};
use crate::unturned::export::counted;
use crate::unturned::game::{Aboard, on_vehicles};
use crate::unturned::inside::{Contents, ItemNames, Parking, Stash, state_version};
use crate::world::{Piece, World};
use crate::{Error, Problem};

/// How two saves differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Diff {
    /// The counts of all changes.
    pub total: ChangeCounts,
    /// The bases with any change, the one with the most first.
    pub bases: Vec<BaseChanges>,
    /// The owners with any change, the one with the most first.
    pub owners: Vec<OwnerChanges>,
    /// In the old save's order, and then what was built.
    pub changes: Vec<Difference>,
    /// What to know about it.
    pub problems: Vec<Problem>,
}

/// Compares two saves of one server. A piece is the same in both if its item and its position are.
pub fn diff_worlds(old: &World, new: &World) -> Result<Diff, Error> {
    let aboard = [old, new].map(on_vehicles);
    let (before, after) = (everything(old, &aboard[0]), everything(new, &aboard[1]));
    let partners = pair(&before, &after);

    let mut changes = Changes { old, new, names: ItemNames::of(new.catalog()), list: Vec::new(), unreadable: 0 };
    let (mut is_built, mut totals) = (vec![true; after.len()], Totals::new(old, new));
    for (was, partner) in before.iter().zip(partners) {
        let is = partner.map(|place| after[place]);
        partner.into_iter().for_each(|place| is_built[place] = false);
        totals.note_pair(was.piece.id, is.map(|it| it.piece.id));
        changes.compare(*was, is);
    }
    for (&is, _) in after.iter().zip(is_built).filter(|&(_, is_built)| is_built) {
        changes.add(ChangeKind::Built, is, 0, Vec::new());
    }

    let mut problems = Vec::new();
    if changes.unreadable > 0 {
        let count = counted(changes.unreadable, "barricade");
        problems
            .push(Problem::new(format!("{count} with a state that doesn't parse changed, and may have been looted")));
    }
    if old.time() > new.time() && new.time() > 0.0 {
        problems.push(Problem::new("The old save is dated later than the new one: they may be the wrong way round"));
    }
    let mut changes = changes.list;
    let (total, bases, owners) = totals.add_up(&mut changes)?;
    Ok(Diff { total, bases, owners, changes, problems })
}

fn everything<'a>(world: &'a World, aboard: &'a [Aboard]) -> Vec<Sited<'a>> {
    let carried = aboard.iter().map(|it| Sited { piece: &it.piece, carrier: Some((it.vehicle, it.part)) });
    world.pieces().map(Sited::from).chain(carried).collect()
}

struct Changes<'a> {
    old: &'a World,
    new: &'a World,
    names: ItemNames<'a>,
    list: Vec<Difference>,
    unreadable: usize,
}

impl Changes<'_> {
    fn compare(&mut self, was: Sited, is: Option<Sited>) {
        let Some(is) = is else {
            let lost = self.lost(was.piece, None);
            return self.add(ChangeKind::Destroyed, was, 0, lost);
        };
        if let Some(damage @ 1..) = was.piece.health.zip(is.piece.health).map(|(was, is)| was.saturating_sub(is)) {
            self.add(ChangeKind::Damaged, is, damage, Vec::new());
        }
        if was.piece.details().state != is.piece.details().state {
            let lost = self.lost(was.piece, Some(is.piece));
            if !lost.is_empty() {
                self.add(ChangeKind::Looted, is, 0, lost);
            }
        }
    }

    fn lost(&mut self, was: &Piece, is: Option<&Piece>) -> Vec<Stash> {
        let before = Contents::of(was, state_version(self.old));
        let after = is.and_then(|is| Contents::of(is, state_version(self.new)));
        if is.is_some() && [&before, &after].iter().any(|it| matches!(it, Some(Contents::Unparsed { .. }))) {
            self.unreadable += 1;
            return Vec::new();
        }
        let mut ids: Vec<u16> = before.iter().flat_map(Contents::items).map(|item| item.id).collect();
        for item in after.iter().flat_map(Contents::items) {
            if let Some(place) = ids.iter().position(|&id| id == item.id) {
                ids.swap_remove(place);
            }
        }
        self.names.stashes(ids)
    }

    fn add(&mut self, kind: ChangeKind, Sited { piece, carrier }: Sited, damage: u16, lost: Vec<Stash>) {
        let aboard = carrier.map(|(vehicle, part)| Aboard { vehicle, part, piece: piece.clone() });
        let thing = aboard.map_or_else(|| piece.into(), |aboard| Parking::default().thing(&aboard));
        self.list.push(Difference { kind, thing, base: None, damage, lost });
    }
}
