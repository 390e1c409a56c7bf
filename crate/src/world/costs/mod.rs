//! What a step costs and gives back, and whom.

mod ledger;
mod price;

pub use ledger::Receipt;
pub(crate) use ledger::{Ledger, Mark};
pub(crate) use price::Charge;
pub use price::{Price, Stack};
