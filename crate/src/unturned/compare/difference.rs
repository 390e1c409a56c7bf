use serde::Serialize;

use crate::unturned::inside::{Stash, Thing};

/// What became of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the new save has it.
    Built,
    /// Only the old save has it. A save doesn't say whether it was broken, taken down or decayed.
    Destroyed,
    /// It has less health.
    Damaged,
    /// It has fewer of some item. A save doesn't say who took it.
    Looted,
}

/// One change. A thing that was both damaged and looted has two.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Difference {
    /// What happened.
    pub kind: ChangeKind,
    /// As the new save has it or, if it was destroyed, as the old one did.
    pub thing: Thing,
    /// Its base's place in the diff's `bases`, from 0. None on a vehicle.
    pub base: Option<u32>,
    /// The health that a damaged thing lost.
    pub damage: u16,
    /// The items that a looted or destroyed thing no longer holds.
    pub lost: Vec<Stash>,
}
