//! Looking after a server's save: what it holds, what is odd in it, and removing what nobody wants.

mod oddities;
mod prune;
mod summary;

pub(super) use self::oddities::Oddities;
pub use self::prune::{Area, PruneFilter, Pruning, prune, select_for_pruning};
pub use self::summary::{ItemCount, OwnerCount, SaveInfo, Summary, summarize};
use crate::world::Piece;

/// A guess at its item doesn't make a piece known.
fn is_unknown(piece: &Piece) -> bool {
    piece.item().kind().is_none() || piece.item().is_guess()
}
