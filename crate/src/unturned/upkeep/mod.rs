//! Looking after a server's save: what it holds, what is odd in it, and removing what nobody wants.

mod decay;
mod oddities;
mod prune;
mod summary;

pub use self::decay::{DecayForecast, forecast_decay};
pub(super) use self::oddities::Oddities;
pub use self::prune::{Area, PruneFilter, Pruning, prune, select_for_pruning};
pub use self::summary::{ItemCount, OwnerCount, SaveInfo, Summary, summarize};
