//! Changes. Each is one step, which happens whole or not at all.

use super::World;
use crate::Error;
use crate::world::command::{self, Trust};
use crate::world::history::Direction;
use crate::world::writer::Review;
use crate::world::{Actor, Batch, Blast, Command, Damage, Damaged, DataPatch, Exploded, Outcome, Party, PieceId};
use crate::world::{Counters, Owner, Price, TerrainPatch};
use crate::world::{Placement, Repair, Repaired, Salvaged, Spawn, Step, Transform};
use crate::world::{damage, decay, doors, editing, explosion, moving, patching, placing, removal, upgrading};

impl World {
    /// Places a piece by the rules. One within 5 cm and 1° of a spot is moved onto it.
    pub fn place(&mut self, placement: &Placement, by: Option<&Actor>) -> Outcome<PieceId> {
        self.step(by, |step| placing::place(step, placement))
    }

    /// The trusted way in. It checks only the bounds, and that a structure's pivot is free, and runs no hooks.
    pub fn spawn(&mut self, spawn: &Spawn) -> Outcome<PieceId> {
        self.step(None, |step| placing::spawn(step, spawn))
    }

    /// Hurts a piece. At 0 health it is removed.
    pub fn damage(&mut self, id: PieceId, damage: &Damage, by: Option<&Actor>) -> Outcome<Damaged> {
        self.step(by, |step| damage::damage(step, id, damage))
    }

    /// Hurts the pieces in reach of a blast, nearest first, unless something that still stands covers them.
    pub fn explode(&mut self, blast: &Blast, by: Option<&Actor>) -> Result<Exploded, Error> {
        self.unvetoed(by, |step| explosion::explode(step, blast))
    }

    /// Adds health, up to the maximum.
    pub fn repair(&mut self, id: PieceId, repair: &Repair, by: Option<&Actor>) -> Outcome<Repaired> {
        self.step(by, |step| damage::repair(step, id, repair))
    }

    /// Picks a piece up.
    pub fn salvage(&mut self, id: PieceId, by: Option<&Actor>) -> Outcome<Salvaged> {
        self.step(by, |step| removal::salvage(step, id))
    }

    /// Deletes a piece with no hooks, drops or returns. Gives back its id, and those of all that fell with it.
    pub fn remove(&mut self, id: PieceId) -> Outcome<Vec<PieceId>> {
        self.step(None, |step| removal::remove(step, id))
    }

    /// Asks to move a piece, with what it hosts. It needs access, and keeps to hooks, bounds, claims and zones.
    /// It needs no spot and starts no collapse, so a base can go piece by piece.
    pub fn move_piece(&mut self, id: PieceId, to: &Transform, by: Option<&Actor>) -> Outcome {
        self.step(by, |step| moving::move_piece(step, id, to))
    }

    /// Moves, turns or scales a piece directly, with what it hosts. It checks only the bounds.
    pub fn set_transform(&mut self, id: PieceId, to: &Transform) -> Outcome {
        self.step(None, |step| moving::set_transform(step, id, to))
    }

    /// Changes a piece's owner and group together.
    pub fn set_owner(&mut self, id: PieceId, party: Party) -> Outcome {
        self.step(None, |step| editing::set_owner(step, id, party))
    }

    /// Replaces some of a piece's tags, attributes and extension.
    pub fn set_data(&mut self, id: PieceId, patch: &DataPatch, by: Option<&Actor>) -> Outcome {
        self.step(by, |step| editing::set_data(step, id, patch))
    }

    /// Opens or shuts a door, gate, shutter or hatch, or a form that opens. Gives back whether it is open now.
    /// It needs reach and, if the piece is locked, access or to be a guest.
    pub fn use_piece(&mut self, id: PieceId, by: Option<&Actor>) -> Outcome<bool> {
        self.step(by, |step| doors::use_piece(step, id))
    }

    /// Locks or unlocks a piece. It needs access.
    pub fn set_locked(&mut self, id: PieceId, locked: bool, by: Option<&Actor>) -> Outcome {
        self.step(by, |step| doors::set_locked(step, id, locked))
    }

    /// Says who else may use a piece or, if it is a claim, build in it. It needs access.
    pub fn set_guests(&mut self, id: PieceId, guests: &[Owner], by: Option<&Actor>) -> Outcome {
        self.step(by, |step| doors::set_guests(step, id, guests))
    }

    /// Keeps a text on a piece that is saved, and that no client can read or write.
    pub fn set_secret(&mut self, id: PieceId, secret: Option<&str>, by: Option<&Actor>) -> Outcome {
        self.step(by, |step| doors::set_secret(step, id, secret))
    }

    /// Swaps a piece's item in place. It keeps its id, owner, data, share of health, and what it hosts.
    /// An actor needs access and reach, and the item must be in the old one's `upgrades_to`.
    pub fn upgrade(&mut self, id: PieceId, item: &str, by: Option<&Actor>) -> Outcome {
        self.step(by, |step| upgrading::upgrade(step, id, item))
    }

    /// Changes part of the heightmap. A floor that this leaves without ground is no longer grounded, but nothing falls.
    pub fn patch_terrain(&mut self, patch: &TerrainPatch) -> Result<(), Error> {
        self.step(None, |step| patching::patch_terrain(step, patch))
    }

    /// Makes sure that no new piece gets an id up to this one, as after [`Self::from_records`].
    pub fn reserve_ids(&mut self, last_id: PieceId) {
        let counters = self.counters();
        self.mirror(|step| step.set_counters(Counters { last_id: last_id.max(counters.last_id), ..counters }));
    }

    /// Moves the clock on, and takes the decay that is due. Gives back the pieces that this removed.
    pub fn advance(&mut self, seconds: f64) -> Result<Vec<PieceId>, Error> {
        self.unvetoed(None, |step| decay::advance(step, seconds))
    }

    /// Marks everything that an actor has access to as active now.
    pub fn touch(&mut self, actor: &Actor) -> Result<(), Error> {
        self.step(Some(actor), |step| decay::touch(step, actor))
    }

    /// Marks those of these pieces that exist as active now.
    pub fn touch_pieces(&mut self, ids: &[PieceId]) -> Result<(), Error> {
        self.step(None, |step| decay::mark(step, ids.to_vec()))
    }

    /// Marks the pieces whose decay is due as active now, so that a save which lay unused doesn't crumble at once.
    pub fn restart_overdue_decay(&mut self) -> Result<(), Error> {
        self.step(None, decay::restart_overdue)
    }

    /// Says that the server was down for so many seconds. Under `vanilla`, if that is negative or over half the time
    /// to decay, every piece is active now. The clock stays.
    pub fn resume(&mut self, downtime: f64) -> Result<(), Error> {
        self.step(None, |step| decay::resume(step, downtime))
    }

    /// Runs commands as one step. If one is refused, none happens.
    ///
    /// Some are [trusted](crate::world::CommandName::is_trusted), whoever `by` is. For a list that comes from a player,
    /// use [`Self::run_untrusted`].
    pub fn run(&mut self, commands: &[Command], by: Option<&Actor>) -> Outcome<Batch> {
        self.run_priced(commands, by).map(|(batch, _)| batch)
    }

    /// Like [`Self::run`], with what the commands cost and give back.
    pub fn run_priced(&mut self, commands: &[Command], by: Option<&Actor>) -> Outcome<(Batch, Price)> {
        self.step(by, |step| command::run(step, commands, Trust::Full))
    }

    /// Like [`Self::run_priced`], but the actor needs access and reach for every piece that a command names or a blast
    /// reaches, `spawn`, `advance` and secrets are refused, and the work is bounded.
    pub fn run_untrusted(&mut self, commands: &[Command], by: &Actor) -> Outcome<(Batch, Price)> {
        self.step(Some(by), |step| command::run(step, commands, Trust::None))
    }

    /// What [`Self::run`] would do, hooks aside. It changes nothing, and fires no events.
    pub fn preview(&mut self, commands: &[Command], by: Option<&Actor>) -> Outcome<Batch> {
        self.preview_priced(commands, by).map(|(batch, _)| batch)
    }

    /// What [`Self::run_priced`] would do, hooks aside.
    pub fn preview_priced(&mut self, commands: &[Command], by: Option<&Actor>) -> Outcome<(Batch, Price)> {
        Step::preview(&mut self.writer, by, |step| command::run(step, commands, Trust::Full))
    }

    /// What [`Self::run_untrusted`] would do, hooks aside.
    pub fn preview_untrusted(&mut self, commands: &[Command], by: &Actor) -> Outcome<(Batch, Price)> {
        Step::preview(&mut self.writer, Some(by), |step| command::run(step, commands, Trust::None))
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.writer.history.can(Direction::Undo)
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.writer.history.can(Direction::Redo)
    }

    /// Takes back the last command or transaction that changed a piece, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool, Error> {
        self.writer.forbid_in_transaction("undo")?;
        self.step(None, |step| step.reverse(Direction::Undo))
    }

    /// Does the last undone step again, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool, Error> {
        self.writer.forbid_in_transaction("redo")?;
        self.step(None, |step| step.reverse(Direction::Redo))
    }

    /// Runs a command that the `commit` hooks hear of, but cannot stop.
    fn unvetoed<T>(
        &mut self,
        by: Option<&Actor>,
        command: impl FnOnce(&mut Step) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.step(by, |step| {
            step.set_review(Review::Advisory);
            command(step)
        })
    }
}
