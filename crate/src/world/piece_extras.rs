use crate::sections::extras;

extras! {
    /// The rest of a piece. [`Details`](super::Details) cannot get new fields, so they go here.
    PieceExtras {
        /// It stood with no support until somebody else built up to it, so it doesn't fall when that goes again.
        1 => stands_alone: bool,
        /// It can stand on the ground, and was placed without a join. Where the terrain is unknown, that grounds it.
        2 => unjoined: bool,
    }
}

impl PieceExtras {
    pub(super) const NONE: Self = Self { stands_alone: false, unjoined: false };

    /// What a client is told, unless it is an editor.
    pub(crate) fn shown(&self, _has_access: bool) -> Self {
        Self { unjoined: self.unjoined, ..Self::default() }
    }
}
