use super::{PieceId, Reason, Refusal};

/// The parts of a world that only move forward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counters {
    /// The last id that was given out.
    pub last_id: PieceId,
    /// The clock, in seconds.
    pub time: f64,
    /// The state of the generator that drops are drawn from.
    pub random: u64,
}

impl Counters {
    /// The id that the next piece gets.
    pub(crate) fn next_id(&self) -> Result<PieceId, Refusal> {
        self.last_id.checked_add(1).ok_or_else(|| Refusal::new(Reason::IdsExhausted, "This world has run out of ids."))
    }

    /// A number from `low` to `high`, both included. This is SplitMix64, spelled out because saves store its state.
    pub(super) fn draw(&mut self, low: u32, high: u32) -> u32 {
        if low >= high {
            return low;
        }
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.random;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((mixed ^ (mixed >> 31)) % (u64::from(high - low) + 1)) as u32
    }
}
