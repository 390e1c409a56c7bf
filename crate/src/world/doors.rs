//! Opening, locks and guests.

use super::{
    Event, FineReason, Outcome, Owner, Piece, PieceExtras, PieceId, Reason, Refusal, Request, Step, UseRequest,
};
use crate::catalog::Build;

/// Where a door's state in a game save says whether it is open, after its owner and group.
pub(crate) const OPEN_BYTE: usize = 16;

impl Piece {
    /// Whether it is a door, gate, shutter or hatch, or has a form that opens.
    #[inline]
    pub fn opens(&self) -> bool {
        self.template.geometry.opened.is_some()
    }

    /// Whether it has swung open.
    #[inline]
    pub fn is_open(&self) -> bool {
        !self.is_plain() && self.opens() && self.open_byte().map_or(self.extras().open == Some(true), |byte| byte != 0)
    }

    /// Whether only those with access, and guests, may use it. What opens and has an owner is, until it is unlocked.
    pub fn is_locked(&self) -> bool {
        self.extras().locked.unwrap_or(self.is_locked_by_default())
    }

    /// Who else may use it or, if it is a claim, build in it.
    pub fn guests(&self) -> &[Owner] {
        self.extras().guests.as_deref().unwrap_or_default()
    }

    /// A game's own text, which no client can read or write.
    pub fn secret(&self) -> Option<&str> {
        self.extras().secret.as_deref()
    }

    pub(crate) fn open_byte(&self) -> Option<u8> {
        self.details().state.as_ref()?.get(OPEN_BYTE).copied().filter(|_| self.build().is_some_and(Build::is_hinged))
    }

    fn is_locked_by_default(&self) -> bool {
        self.opens() && self.party.owner.is_some()
    }

    pub(crate) fn set_open(&mut self, is_open: bool) {
        let has_byte = self.open_byte().is_some();
        if has_byte && is_open != self.is_open() {
            self.edit_details(|details| details.state.iter_mut().for_each(|state| state[OPEN_BYTE] = is_open.into()));
        }
        self.edit_extras(|extras| extras.open = (is_open && !has_byte).then_some(true));
    }

    /// Its extras as people are shown them, with the defaults filled in where they mean something.
    pub(crate) fn described_extras(&self) -> PieceExtras {
        let mut extras = self.extras().clone();
        if self.opens() {
            (extras.open, extras.locked) = (Some(self.is_open()), Some(self.is_locked()));
        }
        if self.opens() || self.claim_radius().is_some() {
            extras.guests.get_or_insert_default();
        }
        extras
    }

    /// Stores only what differs from the defaults, so that equal pieces have equal bytes.
    pub(super) fn set_extras(&mut self, mut extras: PieceExtras) {
        let open = extras.open.take();
        extras.locked.take_if(|locked| *locked == self.is_locked_by_default());
        extras.guests.take_if(|guests| guests.is_empty());
        self.edit_extras(|own| *own = extras);
        if let Some(open) = open {
            self.set_open(open);
        }
    }

    /// For a piece that takes another's place. A lock that was left at its default is at the new piece's.
    pub(super) fn take_over_extras(&mut self, old: &Self) {
        self.set_extras(PieceExtras { open: self.opens().then(|| old.is_open()), ..old.extras().clone() });
    }
}

/// Opens or shuts a piece, and says whether it is open now.
pub(super) fn use_piece(step: &mut Step, id: PieceId) -> Outcome<bool> {
    let (piece, permission) = (step.find(id)?, step.permission());
    permission.check_reach(piece.position)?;
    if piece.is_locked() && !permission.has_access(piece) && !permission.is_guest_of(piece) {
        return Err(Refusal::from(FineReason::Locked).into());
    }
    Refusal::unless(piece.opens(), Reason::NotAllowed, "This doesn't open.")?;
    let open = !piece.is_open();
    step.ask(Request::Use(&UseRequest { id, open }))?;
    step.edit(id, |piece| piece.set_open(open));
    step.emit(|_| Event::Used { id, open });
    Ok(open)
}

pub(super) fn set_locked(step: &mut Step, id: PieceId, locked: bool) -> Outcome {
    edit_extras(step, id, |extras| extras.locked = Some(locked))
}

/// A guest who is named twice is kept once.
pub(super) fn set_guests(step: &mut Step, id: PieceId, guests: &[Owner]) -> Outcome {
    PieceExtras { guests: Some(guests.to_vec()), ..PieceExtras::NONE }.validate()?;
    let distinct = guests.iter().enumerate().filter(|&(index, guest)| !guests[..index].contains(guest));
    edit_extras(step, id, |extras| extras.guests = Some(distinct.map(|(_, guest)| guest.clone()).collect()))
}

pub(super) fn set_secret(step: &mut Step, id: PieceId, secret: Option<&str>) -> Outcome {
    let is_new = step.find(id)?.secret() != secret;
    edit_extras(step, id, |extras| extras.secret = secret.map(str::to_owned))?;
    if is_new {
        step.emit(|_| Event::DataChanged { id });
    }
    Ok(())
}

fn edit_extras(step: &mut Step, id: PieceId, edit: impl FnOnce(&mut PieceExtras)) -> Outcome {
    let piece = step.find(id)?;
    step.permission().check_work_on(piece)?;
    let mut extras = piece.extras().clone();
    edit(&mut extras);
    extras.validate()?;
    step.edit(id, |piece| piece.set_extras(extras));
    Ok(())
}
