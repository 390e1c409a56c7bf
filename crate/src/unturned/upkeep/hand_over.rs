//! Giving all that one player owns to another.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::catalog::{Build, Kind};
use crate::unturned::bytes::Cursor;
use crate::unturned::export::counted;
use crate::unturned::game::{Layout, PARTY_SIZE, edit_on_vehicles, on_vehicles};
use crate::unturned::inside::state_version;
use crate::unturned::party::{owner_of, party_of};
use crate::world::editing::give;
use crate::world::{Owner, Party, Piece, PieceId, World};
use crate::{Error, Problem};

/// Who gives, and who gets.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HandOverOptions {
    /// The old owner's id.
    pub from: String,
    /// The new owner's id.
    pub to: String,
    /// The new group's id, or `"0"` for none. By default each piece keeps its group, whose members keep their access.
    #[serde(default)]
    pub group: Option<String>,
}

/// What changed hands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct HandedOver {
    /// The pieces, ascending.
    pub ids: Vec<PieceId>,
    /// How many barricades on vehicles.
    pub on_vehicles: u32,
    /// How many locks were rewritten.
    pub locks: u32,
    /// How many beds the old owner no longer respawns in.
    pub beds: u32,
    /// What to know about it.
    pub problems: Vec<Problem>,
}

/// Changes the owner of all of a player's pieces and barricades on vehicles, with their locks, as one step.
pub fn hand_over(world: &mut World, options: &HandOverOptions) -> Result<HandedOver, Error> {
    let mut handover = Handover::new(world, options)?;
    let pieces: Vec<_> = world.pieces().filter_map(|piece| Some((piece.id, Some(handover.take(piece)?)))).collect();
    let mut aboard: Vec<Piece> = on_vehicles(world).into_iter().map(|it| it.piece).collect();
    for piece in &mut aboard {
        if let Some(given) = handover.take(piece) {
            (*piece, handover.result.on_vehicles) = (given, handover.result.on_vehicles + 1);
        }
    }
    if pieces.is_empty() && handover.result.on_vehicles == 0 {
        return Err(Error::invalid(format!("{} owns nothing in this world", handover.from)));
    }
    let ids = pieces.iter().map(|&(id, _)| id).collect();
    world.step(None, |step| {
        step.restore(pieces);
        edit_on_vehicles(step, &aboard.iter().map(Some).collect::<Vec<_>>());
        Ok::<_, Error>(())
    })?;
    Ok(HandedOver { ids, ..handover.finish() })
}

struct Handover<'a> {
    from: &'a str,
    to: Party,
    keeps_group: bool,
    /// In the oldest saves only locks name an owner.
    has_only_locks: bool,
    result: HandedOver,
    stuck_locks: usize,
    stuck_beds: usize,
    still_shared: usize,
}

impl<'a> Handover<'a> {
    fn new(world: &World, options: &'a HandOverOptions) -> Result<Self, Error> {
        let group = options.group.as_deref().map(str::trim).filter(|&group| group != "0");
        let to = Party { owner: Some(Owner::player(options.to.trim())), group: group.map(String::from) };
        to.validate()?;
        let is_game_save = world.provenance().structures.is_some() || world.provenance().barricades.is_some();
        let (owner, group_number) = to.numbers();
        let wrong = [(owner, options.to.as_str()), (group_number, group.unwrap_or_default())]
            .into_iter()
            .find(|it| it.0.is_none());
        if let Some((_, id)) = wrong.filter(|_| is_game_save) {
            return Err(Error::invalid(format!(
                "\"{id}\" is no id that a game save can hold: that is a number above 0, such as a player's 17 digits"
            )));
        }
        let has_only_locks =
            state_version(world).is_some_and(|version| !Layout { kind: Kind::Barricade, version }.has_owner());
        let (from, keeps_group) = (options.from.trim(), options.group.is_none());
        Ok(Self {
            from,
            to,
            keeps_group,
            has_only_locks,
            result: HandedOver::default(),
            stuck_locks: 0,
            stuck_beds: 0,
            still_shared: 0,
        })
    }

    /// The piece as it will be, if it is the old owner's.
    fn take(&mut self, old: &Piece) -> Option<Piece> {
        let party = if self.has_only_locks && old.party.owner.is_none() { lock_of(old)? } else { old.party.clone() };
        if owner_of(&party).is_none_or(|owner| owner != self.from) {
            return None;
        }
        let group = if self.keeps_group { &party.group } else { &self.to.group }.clone();
        self.still_shared += usize::from(self.keeps_group && group.is_some());
        let mut new = old.clone();
        give(&mut new, &Arc::new(Party { owner: self.to.owner.clone(), group }));
        if self.has_only_locks && old.party.owner.is_none() {
            new.party = old.party.clone();
        }

        let (before, after) = (&old.details().state, &new.details().state);
        if before != after {
            *(if old.build() == Some(Build::Bed) { &mut self.result.beds } else { &mut self.result.locks }) += 1;
        } else if old.build().is_none() && old.party != new.party {
            self.stuck_locks += usize::from(before.as_ref().is_some_and(|state| state.len() > PARTY_SIZE));
            let claim = old.party.numbers().0.map(u64::to_le_bytes);
            self.stuck_beds += usize::from(claim.is_some_and(|claim| before.as_deref() == Some(&claim[..])));
        }
        Some(new)
    }

    fn finish(mut self) -> HandedOver {
        let notes = [
            (
                self.stuck_locks,
                "barricade",
                "of unknown items may keep the old owner's lock. Give the mods' item files",
            ),
            (
                self.stuck_beds,
                "barricade",
                "of unknown items may be beds that the old owner still claims. Give the mods' item files",
            ),
            (self.still_shared, "piece", "kept a group, whose members still have access"),
        ];
        for (count, noun, rest) in notes.into_iter().filter(|note| note.0 > 0) {
            self.result.problems.push(Problem::new(format!("{} {rest}", counted(count, noun))));
        }
        self.result
    }
}

fn lock_of(piece: &Piece) -> Option<Arc<Party>> {
    let state = piece.details().state.as_deref().filter(|_| piece.build().is_some_and(Build::state_has_owner))?;
    let mut cursor = Cursor::at(state, 0);
    Some(party_of((cursor.u64()?, cursor.u64()?)))
}
