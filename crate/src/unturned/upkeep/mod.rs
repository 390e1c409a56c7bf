//! Looking after a server's save: what it holds, what is odd in it, and removing what nobody wants.

mod bridges;
mod clean_up;
mod decay;
mod hand_over;
mod keep_list;
mod oddities;
mod prune;
mod summary;
mod survey;

pub use self::bridges::SkyBridge;
pub use self::clean_up::{CleanUpOptions, Cleaned, clean_up};
pub use self::decay::{DecayForecast, forecast_decay};
pub use self::hand_over::{HandOverOptions, HandedOver, hand_over};
pub use self::keep_list::read_keep_list;
pub(super) use self::oddities::Oddities;
pub use self::prune::{PruneFilter, Pruning, prune, select_for_pruning};
pub use self::summary::{ItemCount, OwnerCount, SaveInfo, Summary, summarize};
pub use self::survey::{BaseSurvey, survey_bases};
