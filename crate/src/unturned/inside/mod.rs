//! What is in a save's barricades, also those on vehicles, and searching it.

mod contents;
mod count;
mod listing;
mod names;
mod search;
mod thing;

pub use self::contents::Contents;
pub(super) use self::contents::{build_of, state_version};
pub use self::count::{ContentsCount, count_contents};
pub use self::listing::{Inside, InsideOptions, look_inside};
pub(super) use self::names::ItemNames;
pub use self::names::Stash;
pub use self::search::{Found, Holder, Match, Search, search_world};
pub(super) use self::thing::Parking;
pub use self::thing::Thing;
