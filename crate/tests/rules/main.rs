//! The rules, tested natively: against a slow model, on real bases, at scale, and through the traits.
//! The package's tests, in `tests/core`, go through the rules one by one.
#![cfg(not(target_arch = "wasm32"))]

mod gameplay;
mod model;
mod native;
mod properties;
#[cfg(feature = "unturned")]
mod real_bases;
mod scale;
#[cfg(feature = "unturned")]
#[path = "../formats/support.rs"]
#[allow(dead_code, reason = "it is shared with the tests of the formats")]
mod support;
mod traits;
