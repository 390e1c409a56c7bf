use super::{Piece, PieceId};

/// What became of one piece in a command or a transaction.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Which piece.
    pub id: PieceId,
    /// `None` if it was added.
    pub before: Option<Piece>,
    /// `None` if it was removed.
    pub after: Option<Piece>,
}
