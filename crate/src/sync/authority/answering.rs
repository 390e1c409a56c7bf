//! Requests: each is checked, run as its connection's actor, journaled, and answered once.

use glam::Vec3;

use super::client::Client;
use super::history::{Step, floating};
use super::{Authority, ConnectionId};
use crate::sync::journal::{self, Journal};
use crate::sync::wire::{Notice, Request};
use crate::world::{Actor, Batch, Outcome, Reason, Refusal, World, region_of};
use crate::{Error, validate};

fn not_allowed(message: &str) -> Outcome<Batch> {
    Err(Refusal::new(Reason::NotAllowed, message).into())
}

impl Authority {
    /// Takes a message from a client. `now` is in seconds, on any clock that doesn't jump.
    ///
    /// An error is why the connection has been closed; or else it is `Busy`, inside a transaction, and nothing happened.
    pub fn receive(&mut self, world: &mut World, from: ConnectionId, message: &[u8], now: f64) -> Result<(), Error> {
        world.forbid_in_transaction("receive")?;
        self.catch_up(world, false);
        let Some(client) = self.clients.get_mut(&from) else { return Ok(()) };
        let (ticket, request) = match Request::decode(message) {
            Ok(decoded) => decoded,
            Err(error) => {
                self.close(from, Some(&error.message));
                return Err(error);
            }
        };
        let mut change = Attempt { world, journal: self.journal.as_deref_mut(), is_journaled: false };
        let is_admitted = client.allowance.admits(self.options.requests_per_second, now);
        let outcome = match &request {
            _ if !is_admitted => Err(Refusal::new(Reason::RateLimited, "Too many requests: wait a moment.").into()),
            Request::Look(point) if self.options.trust_position => {
                self.unsettled.push(from);
                look(client, *point)
            }
            Request::Run(commands) if client.actor.editor || commands.iter().all(|it| self.options.permits(it)) => {
                let actor = &client.actor;
                change.make(actor, &mut |world| world.run(commands, Some(actor))).map(|(batch, step)| {
                    step.into_iter().for_each(|step| client.history.record(step));
                    batch
                })
            }
            Request::Undo | Request::Redo if client.actor.editor => change.revert(client, request == Request::Undo),
            _ => not_allowed("This server doesn't let you do that."),
        };

        let (is_journaled, sent) = (change.is_journaled, self.outbox.len());
        self.catch_up(world, is_journaled);
        let Some(client) = self.clients.get_mut(&from) else { return Ok(()) };
        if is_admitted {
            let fetched = self.outbox[sent..].iter().filter(|_| matches!(request, Request::Look(_)));
            client.allowance.charge(message.len() + fetched.map(|it| it.message.len()).sum::<usize>());
        }
        let (can_undo, can_redo) = (!client.history.done.is_empty(), !client.history.undone.is_empty());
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
    journal: Option<&'a mut (dyn Journal + 'static)>,
    is_journaled: bool,
}

impl Attempt<'_> {
    /// Also gives back an editor's step, if any piece changed.
    fn make(
        &mut self,
        by: &Actor,
        command: &mut dyn FnMut(&mut World) -> Outcome<Batch>,
    ) -> Outcome<(Batch, Option<Step>)> {
        let (counters, floated) = (self.world.counters(), floating(self.world));
        self.world.step(Some(by), |world| {
            let batch = command(world)?;
            let changes = world.pending_changes();
            if let Some(journal) = self.journal.as_mut().filter(|_| !changes.is_empty() || world.counters() != counters)
            {
                self.is_journaled = journal.try_append(&journal::entry(world, &changes, world.counters(), None));
                if !self.is_journaled {
                    not_allowed("The server cannot save changes just now.")?;
                }
            }
            Ok((batch, (by.editor && !changes.is_empty()).then(|| Step::new(world, changes, floated))))
        })
    }

    fn revert(&mut self, Client { actor, history, .. }: &mut Client, is_undo: bool) -> Outcome<Batch> {
        let (done, undone) = (&mut history.done, &mut history.undone);
        let (from, to, verb) = if is_undo { (done, undone, "undo") } else { (undone, done, "redo") };
        let step = from.back().ok_or_else(|| Refusal::new(Reason::NotFound, format!("There is nothing to {verb}.")))?;
        let (batch, reversal) = self.make(actor, &mut |world| step.revert(world))?;
        from.pop_back();
        to.extend(reversal);
        Ok(batch)
    }
}
