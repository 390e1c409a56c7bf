//! How much each player may ask. A request counts by the bytes that it moves and the work that it causes.

use rustc_hash::FxHashMap;

use crate::world::Owner;
use crate::world::store::work;

const BURST_SECONDS: f64 = 4.0;
/// Each of these counts as one more request: so many bytes sent or fetched,
const BYTES: u64 = 8 << 10;
/// so many units of work that changed pieces,
const USEFUL_WORK: u64 = 8000;
/// and so many that came to nothing, which can be asked for again and again.
const WASTED_WORK: u64 = 2000;
/// What changing one piece may take without any of it counting as wasted.
const WORK_FOR_A_CHANGE: u64 = 600;
/// All players together may waste twice what one may, and run up this many seconds of it.
const SHARED_BURST_SECONDS: f64 = 100.0;
/// Past that, a request may be only this much work: some hundreds of placements.
const LEAN_REQUEST: u64 = 100_000;

/// A token bucket. It starts full, and can go into debt.
#[derive(Debug, Default)]
struct Bucket {
    spent: f64,
    checked_at: Option<f64>,
}

impl Bucket {
    fn refill(&mut self, per_second: f64, now: f64) {
        let passed = now - self.checked_at.replace(now).unwrap_or(now);
        if passed > 0.0 {
            self.spent = (self.spent - passed * per_second).max(0.0);
        }
    }
}

/// What one request came to.
pub struct Cost {
    pub bytes: usize,
    pub work: u64,
    pub changed_pieces: usize,
}

/// Kept by player and not by connection, so that neither many connections nor a new one gives anybody more.
#[derive(Debug)]
pub struct Allowances {
    per_second: f64,
    players: FxHashMap<Owner, Bucket>,
    /// Those who owe nothing are forgotten once there are this many.
    tidy_at: usize,
    /// Anybody who can make up identities has many allowances, but they all share this one.
    waste: Bucket,
}

impl Allowances {
    pub fn new(per_second: f64) -> Self {
        Self { per_second, players: FxHashMap::default(), tidy_at: 0, waste: Bucket::default() }
    }

    /// Counts one request if there is room for it, and gives the most work that it may be. `now` is in seconds.
    pub fn admit(&mut self, player: &Owner, now: f64) -> Option<u64> {
        let per_second = self.per_second;
        if self.players.len() >= self.tidy_at {
            self.players.values_mut().for_each(|bucket| bucket.refill(per_second, now));
            self.players.retain(|_, bucket| bucket.spent > 0.0);
            self.tidy_at = 2 * self.players.len() + 1024;
        }
        let bucket = self.players.entry(player.clone()).or_default();
        bucket.refill(per_second, now);
        if bucket.spent + 1.0 > (BURST_SECONDS * per_second).max(1.0) {
            return None;
        }
        bucket.spent += 1.0;
        self.waste.refill(2.0 * per_second, now);
        Some(if self.waste.spent > SHARED_BURST_SECONDS * 2.0 * per_second { LEAN_REQUEST } else { work::REQUEST })
    }

    pub fn charge(&mut self, player: &Owner, Cost { bytes, work, changed_pieces }: Cost) {
        let useful = work.min(changed_pieces as u64 * WORK_FOR_A_CHANGE);
        let wasted = (work - useful) / WASTED_WORK;
        self.waste.spent += wasted as f64;
        if let Some(bucket) = self.players.get_mut(player) {
            bucket.spent += (bytes as u64 / BYTES + useful / USEFUL_WORK + wasted) as f64;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WASTE: Cost = Cost { bytes: 0, work: work::REQUEST, changed_pieces: 0 };

    #[test]
    fn wasted_work_is_a_debt_of_its_player_alone() {
        let (mut allowances, ada, bob) = (Allowances::new(50.0), Owner::player("ada"), Owner::player("bob"));
        allowances.admit(&ada, 0.0);
        allowances.charge(&ada, WASTE);
        assert_eq!((allowances.admit(&ada, 50.0), allowances.admit(&bob, 0.0)), (None, Some(work::REQUEST)));
        assert!(allowances.admit(&ada, 60.0).is_some());
    }

    #[test]
    fn many_identities_leave_everybody_small_requests() {
        let mut allowances = Allowances::new(50.0);
        for player in ["a", "b", "c", "d"].map(Owner::player) {
            assert_eq!(allowances.admit(&player, 0.0), Some(work::REQUEST));
            allowances.charge(&player, WASTE);
        }
        assert_eq!(allowances.admit(&Owner::player("e"), 0.0), Some(LEAN_REQUEST));
    }
}
