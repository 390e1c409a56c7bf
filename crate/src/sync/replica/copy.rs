use std::sync::Arc;

use super::predictions::Predictions;
use super::updating::{Draft, Known};
use crate::codec::{PieceReader, StoredProvenance};
use crate::encoding::Reader;
use crate::sections::Sections;
use crate::sync::setup;
use crate::sync::wire::{Assembler, Notice, Order, PLEASE_UPDATE, Request, Ticket, Update, malformed};
use crate::world::store::IdSet;
use crate::world::{Actor, Batch, Command, Outcome, Party, PieceId, Price, Reason, Refusal, World};
use crate::{Error, ErrorCode};

/// How far a replica has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It has heard nothing yet.
    #[default]
    Waiting,
    /// It is being sent what is in view.
    Loading,
    /// It has all that is in view.
    Ready,
    /// The connection is over, for this reason. A new one can take up the same replica.
    Closed(String),
}

/// What came of a request.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// What [`Replica::request`] gave.
    pub ticket: Ticket,
    /// The world has the change already, as far as it is in view.
    pub outcome: Outcome<Batch>,
}

/// Keeps a world equal to what an [`Authority`](crate::sync::Authority) lets one client see.
///
/// Every call must be given the same world. Query it and listen to it, but give it no commands.
#[derive(Debug, Default)]
pub struct Replica {
    status: Status,
    actor: Option<Actor>,
    assembler: Assembler,
    parties: Vec<Arc<Party>>,
    /// The pieces from an earlier connection that this one has not confirmed yet.
    stale: IdSet,
    last_ticket: Ticket,
    unanswered: Vec<(Ticket, Order)>,
    predictions: Predictions,
    can_undo: bool,
    can_redo: bool,
    last_price: Price,
}

impl Replica {
    /// How far it has come.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Who the authority takes this client for, with no position. Previews by this actor get the server's verdict.
    pub fn actor(&self) -> Option<&Actor> {
        self.actor.as_ref()
    }

    /// Whether this connection had a step to undo, at its last answer.
    pub fn can_undo(&self) -> bool {
        self.can_undo
    }

    /// Whether it had a step to redo.
    pub fn can_redo(&self) -> bool {
        self.can_redo
    }

    /// What the request that was last answered has cost and given back.
    pub fn last_price(&self) -> &Price {
        &self.last_price
    }

    /// The message to send for a request, and the ticket that its answer will have.
    pub fn request(&mut self, request: &Request) -> Result<(Ticket, Vec<u8>), Error> {
        let ticket = self.last_ticket.wrapping_add(1);
        let message = request.encode(ticket)?;
        self.last_ticket = ticket;
        self.unanswered.push((ticket, Order::of(request)));
        Ok((ticket, message))
    }

    /// Shows what a request's commands will probably do, until its answer comes. New pieces get provisional ids.
    ///
    /// Commands that this world refuses show nothing: the authority has the last word on those too.
    pub fn predict(&mut self, world: &mut World, ticket: Ticket, commands: &[Command]) {
        if let Some(actor) = self.actor.as_ref().filter(|_| self.unanswered.iter().any(|open| open.0 == ticket)) {
            _ = self.predictions.add(world, ticket, commands, actor);
        }
    }

    /// Takes a message from the authority, and gives back the answers that it brings. An error changes nothing.
    pub fn receive(&mut self, world: &mut World, message: &[u8]) -> Result<Vec<Answer>, Error> {
        let Some(notice) = self.assembler.add(message)? else { return Ok(Vec::new()) };
        self.take_notice(world, Reader::new(&notice)).map_err(|error| match error.code {
            ErrorCode::UnsupportedVersion | ErrorCode::UnknownItem => error,
            _ => malformed(),
        })
    }

    /// Says that the connection is over. The open requests are refused, although some may have been carried out.
    pub fn close(&mut self, world: &mut World, reason: &str) -> Vec<Answer> {
        Draft::from(self.predictions.end(None)).apply(world);
        (self.status, self.can_undo, self.can_redo) = (Status::Closed(reason.to_owned()), false, false);
        let refusal = Refusal::new(Reason::NotAllowed, format!("The connection is closed: {reason}"));
        self.unanswered.drain(..).map(|(ticket, _)| Answer { ticket, outcome: Err(refusal.clone().into()) }).collect()
    }

    fn take_notice(&mut self, world: &mut World, mut reader: Reader) -> Result<Vec<Answer>, Error> {
        let mut answers = Vec::new();
        match reader.take()? {
            Notice::Welcome(identity) => {
                let provenance = reader.take::<StoredProvenance>()?.restore();
                reader.finish()?;
                if matches!(self.status, Status::Loading | Status::Ready) {
                    answers = self.close(world, "a new one has replaced it");
                }
                world.writer.set_provenance(provenance.into());
                self.start(world, identity.into());
            }
            Notice::Closed(reason) if reason == PLEASE_UPDATE => reader.finish()?,
            Notice::Closed(reason) => answers = reader.finish().map(|()| self.close(world, &reason))?,
            _ if self.status == Status::Waiting => return Err(malformed()),
            // What was on its way when the connection was given up.
            _ if matches!(self.status, Status::Closed(_)) => {}
            Notice::Setup => set_up(world, reader, self.assembler.aside.as_deref())?,
            Notice::Updates(updates, has_pieces) => self.update(world, updates, has_pieces, reader)?,
            Notice::Patch(runs) => {
                reader.finish()?;
                let settings = world.state().settings.with_terrain(world.state().terrain().patched(&runs)?);
                world.mirror(|step| step.set_settings(Arc::new(settings)));
            }
            Notice::Ready => {
                reader.finish()?;
                let abilities = self.assembler.aside.as_deref().map(|aside| Reader::new(aside).take()).transpose()?;
                [self.can_undo, self.can_redo] = abilities.unwrap_or([false; 2]);
                let mut draft = Draft::default();
                // A piece that a new connection is not sent may be gone, or only out of view.
                std::mem::take(&mut self.stale).iter().for_each(|id| draft.unload(id));
                self.status = Status::Ready;
                self.apply(world, draft);
            }
            Notice::Regrouped(identity) => self.actor = reader.finish().map(|()| Some(identity.into()))?,
            Notice::Answer { ticket, verdict, can_undo, can_redo } => {
                reader.finish()?;
                let price = self.assembler.aside.as_deref().map(|aside| Reader::new(aside).take()).transpose()?;
                let (_, order) = self.unanswered.extract_if(.., |open| open.0 == ticket).next().unwrap_or_default();
                let outcome = Outcome::from(verdict);
                let usual = || outcome.is_ok().then(|| order.usual_price(world.catalog()));
                (self.can_undo, self.can_redo, self.last_price) =
                    (can_undo, can_redo, price.or_else(usual).unwrap_or_default());
                Draft::from(self.predictions.end(Some(ticket))).apply(world);
                answers.push(Answer { ticket, outcome });
            }
        }
        Ok(answers)
    }

    /// The pieces stay until the new view is complete, so that a reconnection changes only what differs.
    fn start(&mut self, world: &mut World, actor: Actor) {
        if !actor.editor {
            let mut draft = Draft::default();
            draft.time = Some(0.0);
            draft.apply(world);
        }
        self.stale = world.pieces().map(|piece| piece.id).collect();
        (self.status, self.actor, self.parties) = (Status::Loading, Some(actor), Vec::new());
    }

    fn update(
        &mut self,
        world: &mut World,
        updates: Vec<Update>,
        has_pieces: bool,
        mut reader: Reader,
    ) -> Result<(), Error> {
        let actor = self.actor.as_ref().ok_or_else(malformed)?;
        let known = Known { world, covered: &self.predictions.covered, parties: &self.parties, actor };
        let mut draft = Draft::default();
        updates.into_iter().try_for_each(|update| draft.add(update, &known))?;
        if let Some(aside) = &self.assembler.aside {
            Reader::new(aside).take::<Vec<PieceId>>()?.into_iter().for_each(|id| draft.unload(id));
        }
        if has_pieces {
            PieceReader::read(&mut reader, &world.state().settings)?
                .into_iter()
                .try_for_each(|piece| draft.put(piece))?;
        }
        reader.finish()?;
        self.apply(world, draft);
        Ok(())
    }

    /// What concerns a piece under a prediction is put aside until that prediction ends.
    fn apply(&mut self, world: &mut World, mut draft: Draft) {
        self.parties.append(&mut draft.new_parties);
        draft.pieces.retain(|id, piece| {
            self.stale.remove(*id);
            self.predictions.covered.get_mut(id).map(|told| *told = piece.take()).is_none()
        });
        draft.apply(world);
    }
}

fn set_up(world: &mut World, mut reader: Reader, aside: Option<&[u8]>) -> Result<(), Error> {
    let settings = setup::read(&mut reader, &world.state().settings)?;
    if reader.take::<u32>()? != setup::fingerprint(&settings.catalog) {
        return Err(Error::new(ErrorCode::UnsupportedVersion, "the authority's release has other stock items"));
    }
    let mut reader = aside.filter(|_| reader.is_at_end()).map_or(reader, Reader::new);
    let sections = if reader.is_at_end() { Sections::default() } else { Sections::read(&mut reader)? };
    let settings = setup::complete(settings, sections)?;
    reader.finish()?;
    world.mirror(|step| step.set_settings(Arc::new(settings)));
    Ok(())
}
