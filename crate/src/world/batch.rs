//! Commands as data, for editors and networks: a list of them happens as one step, or can be tried out.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Actor, Blast, Cause, Change, Damage, DataPatch, Outcome, Owner, Party, PieceId, Placement, Refusal, Repair, Spawn,
    Transform, World,
};

/// One command. Most do what the method of the same name does.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the methods")]
pub enum Command {
    Place(Placement),
    /// Places many pieces, in whatever order works. With `partial`, those that don't fit are skipped.
    PlaceAll {
        placements: Vec<Placement>,
        #[serde(default)]
        partial: bool,
    },
    Spawn(Spawn),
    /// Swaps a piece for a new one of another item, in place. What it holds up or hosts stays, if it still can.
    Replace {
        id: PieceId,
        item: String,
    },
    /// Moves pieces together, each to its placement and by the rules of placing. What they host goes along.
    Relocate {
        ids: Vec<PieceId>,
        placements: Vec<Placement>,
    },
    Remove {
        id: PieceId,
    },
    /// Removes those of the pieces that exist.
    RemoveAll {
        ids: Vec<PieceId>,
    },
    Salvage {
        id: PieceId,
    },
    Damage {
        id: PieceId,
        damage: Damage,
    },
    Repair {
        id: PieceId,
        repair: Repair,
    },
    Explode(Blast),
    Move {
        id: PieceId,
        to: Transform,
    },
    SetTransform {
        id: PieceId,
        to: Transform,
    },
    SetOwner {
        id: PieceId,
        #[cfg_attr(feature = "wasm", tsify(type = "Owner | null"))]
        owner: Option<Owner>,
        #[serde(default)]
        #[cfg_attr(feature = "wasm", tsify(type = "string | null"))]
        group: Option<String>,
    },
    SetData {
        id: PieceId,
        data: DataPatch,
    },
    Advance(f64),
}

/// A placement that a partial `placeAll` left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Skipped {
    /// As it was given.
    pub placement: Placement,
    /// Why it doesn't fit.
    pub refusal: Refusal,
}

/// What came of a list of commands.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Batch {
    /// The new pieces, ascending.
    pub added: Vec<PieceId>,
    /// The pieces that are gone, ascending.
    pub removed: Vec<PieceId>,
    /// The placements that were left out.
    pub skipped: Vec<Skipped>,
}

impl World {
    /// Runs commands as one step. If one is refused, none happens.
    ///
    /// `spawn`, `remove`, `removeAll`, `setTransform`, `setOwner` and `advance` are trusted, whoever `by` is.
    pub fn run(&mut self, commands: &[Command], by: Option<&Actor>) -> Outcome<Batch> {
        self.step(by, |world| world.run_in_step(commands, by))
    }

    /// What [`Self::run`] would do, hooks aside. It changes nothing, and fires no events.
    pub fn preview(&mut self, commands: &[Command], by: Option<&Actor>) -> Outcome<Batch> {
        by.map_or(Ok(()), Actor::validate)?;
        let (hooks, audience) = (std::mem::take(&mut self.hooks), std::mem::take(&mut self.audience));
        self.begin(None);
        let result = self.run_in_step(commands, by);
        self.end(false);
        (self.hooks, self.audience) = (hooks, audience);
        result
    }

    fn run_in_step(&mut self, commands: &[Command], by: Option<&Actor>) -> Outcome<Batch> {
        let mut skipped = Vec::new();
        commands.iter().try_for_each(|command| self.run_one(command, by, &mut skipped))?;
        let changes = self.pending_changes();
        let ids = |wanted: fn(&&Change) -> bool| changes.iter().filter(wanted).map(|change| change.id).collect();
        Ok(Batch { added: ids(|it| it.before.is_none()), removed: ids(|it| it.after.is_none()), skipped })
    }

    fn run_one(&mut self, command: &Command, by: Option<&Actor>, skipped: &mut Vec<Skipped>) -> Outcome {
        match command {
            Command::Place(placement) => _ = self.place(placement, by)?,
            Command::PlaceAll { placements, partial } => skipped.extend(self.place_all(placements, *partial, by)?),
            Command::Spawn(spawn) => _ = self.spawn(spawn)?,
            Command::Replace { id, item } => self.replace(*id, item, by)?,
            Command::Relocate { ids, placements } => self.relocate(ids, placements, by)?,
            Command::Remove { id } => _ = self.take_away(&[self.find(*id)?.id], Cause::Removed, Vec3::ZERO),
            Command::RemoveAll { ids } => _ = self.take_away(ids, Cause::Removed, Vec3::ZERO),
            Command::Salvage { id } => _ = self.salvage(*id, by)?,
            Command::Damage { id, damage } => _ = self.damage(*id, damage, by)?,
            Command::Repair { id, repair } => _ = self.repair(*id, repair, by)?,
            Command::Explode(blast) => _ = self.explode(blast, by)?,
            Command::Move { id, to } => self.move_piece(*id, to, by)?,
            Command::SetTransform { id, to } => self.set_transform(*id, to)?,
            Command::SetOwner { id, owner, group } => {
                self.set_owner(*id, Party { owner: owner.clone(), group: group.clone() })?;
            }
            Command::SetData { id, data } => self.set_data(*id, data, by)?,
            Command::Advance(seconds) => _ = self.advance(*seconds)?,
        }
        Ok(())
    }
}
