//! Two saves of one server: what changed between them, and copying from one into the other.

mod collisions;
mod copy;
mod diff;
mod difference;
mod pairing;
mod totals;
mod translate;

pub use self::collisions::Collision;
pub use self::copy::{Copied, CopyOptions, copy_base};
pub use self::diff::{Diff, diff_worlds};
pub use self::difference::{ChangeKind, Difference};
pub use self::totals::{BaseChanges, ChangeCounts, OwnerChanges};
