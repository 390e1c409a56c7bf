//! Counting work, since the core reads no clock. A unit is about what looking at one piece costs.

use std::sync::atomic::{AtomicU64, Ordering};

/// Opening and closing a step, and the checks that cost the same in any world.
pub const COMMAND: u64 = 40;
/// Writing one piece, with its indexes and its entry in the log.
pub const WRITE: u64 = 20;

/// The most that one request may be. It also bounds the memory that a request takes, at about 16 bytes a unit.
pub const REQUEST: u64 = 6_000_000;

/// The work done so far. Queries add to it too, and they only borrow the world.
#[derive(Debug, Default)]
pub struct Meter(AtomicU64);

impl Clone for Meter {
    fn clone(&self) -> Self {
        Self(self.read().into())
    }
}

impl Meter {
    #[inline]
    pub fn read(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// Threads that query one world at once can lose counts. Only those of commands matter, which have it to themselves.
    #[inline]
    pub fn add(&self, units: u64) {
        self.0.store(self.read() + units, Ordering::Relaxed);
    }
}
