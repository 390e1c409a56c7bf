//! Changes as stored entries. An entry holds results, not commands, so replaying it needs no hooks or rules.
//!
//! It has its version, a checksum of the world before it, the counters, the settings and their sections if they
//! changed, the removed ids, and the changed pieces. Version 1 lacks the checksum and the sections.

mod checksum;
mod replay;
mod writing;

pub use replay::replay;
pub use writing::Journal;
pub(super) use writing::JournalWriter;

const VERSION: u8 = 2;
