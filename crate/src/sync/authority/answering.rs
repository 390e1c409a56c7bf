//! Requests: each is checked, run as its connection's actor, journaled, and answered once.

use glam::Vec3;

use super::client::Client;
use super::history::{Entry, floating, revert_latest};
use super::rate::Cost;
use super::{Authority, ConnectionId};
use crate::sync::journal::JournalWriter;
use crate::sync::wire::{Notice, Order, Request};
use crate::world::command::{self, Trust};
use crate::world::{
    Actor, Batch, Command, CommandName, Outcome, Price, Reason, Refusal, Skipped, Step, World, region_of,
};
use crate::{Error, validate};

fn not_allowed(message: &str) -> Outcome<Batch> {
    Err(Refusal::new(Reason::NotAllowed, message).into())
}

impl Authority {
    /// Takes a message from a client. `now` is in seconds, on any clock that doesn't jump.
    ///
    /// An error is why the connection has been closed; or else it is `Busy`, inside a transaction, and nothing happened.
    pub fn receive(&mut self, world: &mut World, from: ConnectionId, message: &[u8], now: f64) -> Result<(), Error> {
        world.writer.forbid_in_transaction("receive")?;
        self.catch_up(world, false);
        let Some(client) = self.clients.get_mut(&from) else { return Ok(()) };
        let (ticket, request) = match Request::decode(message) {
            Ok(decoded) => decoded,
            Err(error) => {
                self.close(from, Some(&error.message));
                return Err(error);
            }
        };
        let (player, work_before) = (client.actor.owner(), world.state().store.work.read());
        let most_work = self.allowances.admit(&player, now);
        let journal = self.journal.as_mut();
        let (is_journaled, changed_pieces, price) = Default::default();
        let mut attempt =
            Attempt { world, journal, most_work: most_work.unwrap_or(0), is_journaled, changed_pieces, price };
        let is_editor = client.actor.editor;
        let is_permitted =
            |name: CommandName| !self.forbidden.contains(&name) && (is_editor || self.permitted.contains(&name));
        let outcome = match &request {
            _ if most_work.is_none() => {
                Err(Refusal::new(Reason::RateLimited, "Too many requests: wait a moment.").into())
            }
            Request::Look(point) if self.options.trust_position => {
                self.outdated.push(from);
                look(client, *point)
            }
            Request::Run(commands) if commands.iter().map(CommandName::from).all(is_permitted) => {
                attempt.run(client, commands)
            }
            Request::Undo | Request::Redo if client.actor.editor => attempt.revert(client, request == Request::Undo),
            _ => not_allowed("This server doesn't let you do that."),
        };

        let (Attempt { is_journaled, changed_pieces, price, .. }, sent) = (attempt, self.outbox.len());
        let work = world.state().store.work.read().saturating_sub(work_before);
        self.catch_up(world, is_journaled);
        if most_work.is_some() {
            let fetched = self.outbox[sent..].iter().filter(|_| matches!(request, Request::Look(_)));
            let bytes = message.len() + fetched.map(|it| it.message.len()).sum::<usize>();
            self.allowances.charge(&player, Cost { bytes, work, changed_pieces });
        }
        let Some(client) = self.clients.get_mut(&from) else { return Ok(()) };
        let [can_undo, can_redo] = client.history.abilities();
        if outcome.is_ok() && price != Order::of(&request).usual_price(world.catalog()) {
            client.send_aside(&price, &mut self.outbox);
        }
        client.send(&Notice::Answer { ticket, verdict: outcome.into(), can_undo, can_redo }.encode(), &mut self.outbox);
        Ok(())
    }
}

fn look(client: &mut Client, point: Vec3) -> Outcome<Batch> {
    client.center = region_of(validate::point("position", point)?);
    Ok(Batch::default())
}

/// A change that is only kept if the journal takes it.
struct Attempt<'a> {
    world: &'a mut World,
    journal: Option<&'a mut JournalWriter>,
    most_work: u64,
    is_journaled: bool,
    changed_pieces: usize,
    price: Price,
}

impl Attempt<'_> {
    fn run(&mut self, Client { actor, history, .. }: &mut Client, commands: &[Command]) -> Outcome<Batch> {
        let (batch, entry) = self.make(actor, &mut |step| command::run_all(step, commands, Trust::Full))?;
        entry.into_iter().for_each(|entry| history.record(entry));
        Ok(batch)
    }

    fn revert(&mut self, Client { actor, history, .. }: &mut Client, is_undo: bool) -> Outcome<Batch> {
        let (done, undone) = (&mut history.done, &mut history.undone);
        let (from, to, verb) = if is_undo { (done, undone, "undo") } else { (undone, done, "redo") };
        let reverted =
            revert_latest(from, |entry| self.make(actor, &mut |step| entry.revert(step).map(|()| Vec::new())));
        let (batch, reversal) =
            reverted.ok_or_else(|| Refusal::new(Reason::NotFound, format!("There is nothing to {verb}.")))??;
        to.extend(reversal);
        Ok(batch)
    }

    /// Also gives back an entry for an editor's history, if any piece changed.
    fn make(
        &mut self,
        by: &Actor,
        change: &mut dyn FnMut(&mut Step) -> Outcome<Vec<Skipped>>,
    ) -> Outcome<(Batch, Option<Entry>)> {
        let (counters, floated) = (self.world.counters(), floating(self.world.state()));
        self.world.step(Some(by), |step| {
            step.limit_work(self.most_work);
            let skipped = change(step)?;
            let changes = step.pending_changes();
            let entry = (by.editor && !changes.is_empty()).then(|| Entry::new(step, changes.clone(), floated));
            // Nothing may refuse the step once the journal has it.
            step.check_limits()?;
            step.review()?;
            if let Some(journal) = self.journal.as_mut().filter(|_| !changes.is_empty() || step.counters != counters) {
                self.is_journaled = journal.try_append(&changes, step.counters);
                if !self.is_journaled {
                    not_allowed("The server cannot save changes just now.")?;
                }
            }
            (self.changed_pieces, self.price) = (changes.len(), step.pending_price());
            Ok((Batch::of(&changes, skipped), entry))
        })
    }
}
