//! What crosses the network, in postcard's encoding. Golden files hold every type to its bytes.

mod frames;
mod notices;
mod prices;
mod requests;
mod version;

pub use frames::FRAME_BYTES;
pub(super) use frames::{Assembler, aside_frames, frames};
pub(super) use notices::{Notice, PartyName, Placed, Update, apply_move, new_piece};
pub(super) use prices::Order;
pub use requests::{Request, Ticket};
pub(super) use version::{PLEASE_UPDATE, malformed};
