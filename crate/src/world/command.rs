//! Commands as data, for editors and networks: a list of them happens as one step, or can be tried out.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::store::work;
use super::writer::Review;
use super::{Blast, Cause, Change, Damage, DataPatch, Outcome, Owner, Party, PieceId, Placement, Reason, Refusal};
use super::{Price, doors, upgrading};
use super::{Repair, Skipped, Spawn, Step, Transform, damage, decay, editing, explosion, moving, placing, removal};

/// One command. Most do what the method of the same name does.
///
/// This is also its form on the wire and its type in TypeScript, so a new command goes at the end, and the fields of
/// a released one never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[strum_discriminants(
    name(CommandName),
    doc = "A kind of [`Command`].",
    derive(Hash, Deserialize),
    serde(rename_all = "camelCase"),
    allow(missing_docs),
    non_exhaustive
)]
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
        #[cfg_attr(feature = "wasm", tsify(type = "DataPatch & Pick<PieceData, \"secret\">"))]
        data: DataPatch,
    },
    Advance(f64),
    Use {
        id: PieceId,
    },
    Upgrade {
        id: PieceId,
        item: String,
    },
    SetLocked {
        id: PieceId,
        locked: bool,
    },
    SetGuests {
        id: PieceId,
        #[cfg_attr(feature = "wasm", tsify(type = "readonly Owner[]"))]
        guests: Vec<Owner>,
    },
    /// No client may give it, not even an editor.
    SetSecret {
        id: PieceId,
        #[cfg_attr(feature = "wasm", tsify(type = "string | null"))]
        secret: Option<String>,
    },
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

/// How far the giver of a list of commands is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    /// Each command follows its own rules, and some have none.
    Full,
    /// Each command is held to the actor's access.
    None,
}

impl CommandName {
    /// Whether it goes through whoever the actor is, unless it is run as untrusted.
    pub fn is_trusted(self) -> bool {
        matches!(
            self,
            Self::Spawn | Self::Remove | Self::RemoveAll | Self::SetTransform | Self::SetOwner | Self::Advance
        )
    }
}

impl Batch {
    pub(crate) fn of(changes: &[Change], skipped: Vec<Skipped>) -> Self {
        let ids = |wanted: fn(&&Change) -> bool| changes.iter().filter(wanted).map(|change| change.id).collect();
        Self { added: ids(|it| it.before.is_none()), removed: ids(|it| it.after.is_none()), skipped }
    }
}

/// Runs commands in one step, and stops at the first that is refused.
pub(crate) fn run(step: &mut Step, commands: &[Command], trust: Trust) -> Outcome<(Batch, Price)> {
    let skipped = run_all(step, commands, trust)?;
    Ok((Batch::of(&step.pending_changes(), skipped), step.pending_price()))
}

/// Gives back only the placements that were left out.
pub(crate) fn run_all(step: &mut Step, commands: &[Command], trust: Trust) -> Outcome<Vec<Skipped>> {
    if trust == Trust::None {
        step.limit_work(work::REQUEST);
    }
    if commands.iter().all(|command| matches!(command, Command::Advance(_) | Command::Explode(_))) {
        step.set_review(Review::Advisory);
    }
    let mut skipped = Vec::new();
    for command in commands {
        let by = step.by.filter(|_| trust == Trust::None || !CommandName::from(command).is_trusted());
        Step::run(step, by, |step| {
            if trust == Trust::None {
                command.check_access(step)?;
            }
            command.run(step, &mut skipped)
        })?;
    }
    Ok(skipped)
}

impl Command {
    fn run(&self, step: &mut Step, skipped: &mut Vec<Skipped>) -> Outcome {
        match self {
            Self::Place(placement) => _ = placing::place(step, placement)?,
            Self::PlaceAll { placements, partial } => skipped.extend(placing::place_all(step, placements, *partial)?),
            Self::Spawn(spawn) => _ = placing::spawn(step, spawn)?,
            Self::Replace { id, item } => placing::replace(step, *id, item)?,
            Self::Relocate { ids, placements } => placing::relocate(step, ids, placements)?,
            Self::Remove { id } => _ = removal::remove(step, *id)?,
            Self::RemoveAll { ids } => _ = removal::remove_all(step, ids, Cause::Removed, Vec3::ZERO),
            Self::Salvage { id } => _ = removal::salvage(step, *id)?,
            Self::Damage { id, damage } => _ = damage::damage(step, *id, damage)?,
            Self::Repair { id, repair } => _ = damage::repair(step, *id, repair)?,
            Self::Explode(blast) => _ = explosion::explode(step, blast)?,
            Self::Move { id, to } => moving::move_piece(step, *id, to)?,
            Self::SetTransform { id, to } => moving::set_transform(step, *id, to)?,
            Self::SetOwner { id, owner, group } => {
                editing::set_owner(step, *id, Party { owner: owner.clone(), group: group.clone() })?;
            }
            Self::SetData { id, data } => editing::set_data(step, *id, data)?,
            Self::Advance(seconds) => _ = decay::advance(step, *seconds)?,
            Self::Use { id } => _ = doors::use_piece(step, *id)?,
            Self::Upgrade { id, item } => upgrading::upgrade(step, *id, item)?,
            Self::SetLocked { id, locked } => doors::set_locked(step, *id, *locked)?,
            Self::SetGuests { id, guests } => doors::set_guests(step, *id, guests)?,
            Self::SetSecret { id, secret } => doors::set_secret(step, *id, secret.as_deref())?,
        }
        Ok(())
    }

    /// What an untrusted actor needs, beyond the command's own rules.
    fn check_access(&self, step: &Step) -> Outcome {
        let permission = step.permission();
        let work_on =
            |ids: &[PieceId]| step.store.all(ids.iter().copied()).try_for_each(|it| permission.check_work_on(it));
        Ok(match self {
            Self::Spawn(_) | Self::Advance(_) | Self::SetSecret { .. } => {
                Err(Refusal::new(Reason::NotAllowed, "Only the game itself can do that."))
            }
            Self::Remove { id } | Self::SetTransform { id, .. } | Self::Replace { id, .. } => work_on(&[*id]),
            Self::Damage { id, .. } | Self::Repair { id, .. } => work_on(&[*id]),
            Self::RemoveAll { ids } => work_on(ids),
            Self::SetOwner { id, owner, .. } => work_on(&[*id]).and_then(|()| {
                let piece = step.find(*id)?;
                permission.check_quota(&piece.template, owner.as_ref().filter(|_| *owner != piece.party.owner))
            }),
            Self::Explode(blast) => {
                explosion::in_reach(step, blast)?.into_iter().try_for_each(|(_, id, _)| work_on(&[id]))
            }
            Self::Place(_) | Self::PlaceAll { .. } | Self::Relocate { .. } => Ok(()),
            Self::Salvage { .. } | Self::Move { .. } | Self::SetData { .. } => Ok(()),
            Self::Use { .. } | Self::Upgrade { .. } | Self::SetLocked { .. } | Self::SetGuests { .. } => Ok(()),
        }?)
    }
}
