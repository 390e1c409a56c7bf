const BURST_SECONDS: f64 = 4.0;
/// Large requests, and looks that fetch much, count once more for each time this many bytes.
const BYTES_PER_REQUEST: usize = 8 << 10;

/// A token bucket. It starts full.
#[derive(Debug, Default)]
pub struct Allowance {
    spent: f64,
    checked_at: Option<f64>,
}

impl Allowance {
    /// Counts one request, if there is room for it. `now` is in seconds.
    pub fn admits(&mut self, per_second: f64, now: f64) -> bool {
        let passed = now - self.checked_at.replace(now).unwrap_or(now);
        if passed > 0.0 {
            self.spent = (self.spent - passed * per_second).max(0.0);
        }
        let has_room = self.spent + 1.0 <= (BURST_SECONDS * per_second).max(1.0);
        self.spent += f64::from(u8::from(has_room));
        has_room
    }

    pub fn charge(&mut self, bytes: usize) {
        self.spent += (bytes / BYTES_PER_REQUEST) as f64;
    }
}
