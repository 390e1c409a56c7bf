use super::{Actor, Owner};
use crate::sections::extras;
use crate::{Error, ErrorCode, limits};

extras! {
    /// The rest of a piece. [`Details`](super::Details) cannot get new fields, so they go here.
    PieceExtras {
        /// It stood with no support until somebody else built up to it, so it doesn't fall when that goes again.
        1 => stands_alone: bool,
        /// It can stand on the ground, and was placed without a join. Where the terrain is unknown, that grounds it.
        2 => unjoined: bool,
        /// Whether a door is open. In Rust, ask `Piece::is_open`: a game save's door has a byte of its own.
        3 => open: Option<bool>,
        /// Whether it refuses strangers. In Rust, ask `Piece::is_locked`: only a difference from the default is stored.
        4 => locked: Option<bool>,
        /// Who else may use it or, if it is a claim, build in it. A client without access sees only itself here.
        5 => guests: Option<Vec<Owner>>,
        /// It is a floor of the housing grid that a terrain patch has left without ground.
        6 => ungrounded: bool,
        /// No client can read or write it. JavaScript has it in `data`.
        #[cfg_attr(feature = "wasm", tsify(type = "never"))]
        7 => secret: Option<String>,
    }
}

impl PieceExtras {
    pub(super) const NONE: Self = Self {
        stands_alone: false,
        unjoined: false,
        open: None,
        locked: None,
        guests: None,
        ungrounded: false,
        secret: None,
    };

    /// What a client is told, unless it is an editor. It names each field, so that a new one needs a decision.
    pub(crate) fn shown(&self, to: &Actor, has_access: bool) -> Self {
        let Self { stands_alone: _, unjoined, open, locked, ref guests, ungrounded, secret: _ } = *self;
        let guests = if has_access { guests.clone() } else { self.has_guest(to).then(|| vec![to.owner()]) };
        Self { stands_alone: false, unjoined, open, locked, guests, ungrounded, secret: None }
    }

    /// Whether the actor is a guest, or is in a faction that is.
    pub(crate) fn has_guest(&self, actor: &Actor) -> bool {
        self.guests.iter().flatten().any(|guest| actor.stands_for(guest))
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let (guests, secret) = (self.guests.as_deref().unwrap_or_default(), self.secret.as_deref().unwrap_or_default());
        for (count, most, what) in
            [(guests.len(), limits::GUESTS, "guests"), (secret.len(), limits::SECRET_BYTES, "bytes of secret")]
        {
            if count > most {
                return Err(Error::new(
                    ErrorCode::TooLarge,
                    format!("a piece has {count} {what}; the limit is {most}"),
                ));
            }
        }
        guests.iter().try_for_each(|guest| guest.validate().map_err(|error| error.within("guests")))
    }
}
