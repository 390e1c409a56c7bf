//! What the game will do to a save's pieces by itself.

use serde::Serialize;

use crate::catalog::Kind;
use crate::world::{Piece, World};

/// What decay does to a world that was read from a game save. Ages are measured from the save's date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DecayForecast {
    /// Pieces, with or without an owner, that have been inactive for the decay time. The next save leaves them out,
    /// unless they become active first.
    pub expired: u32,
    /// Pieces of items that the game never saves.
    pub unsaveable: u32,
    /// In Unix seconds: a server that starts later than this has been off for over half the decay time, and makes
    /// every structure active. `None` without decay, or without a date.
    pub structures_renewed_after: Option<f64>,
    /// The same for barricades.
    pub barricades_renewed_after: Option<f64>,
}

/// Counts the pieces that the game's next save leaves out, and says when downtime resets their ages.
pub fn forecast_decay(world: &World) -> DecayForecast {
    let date_and_decay = |kind| {
        let file = world.provenance().file(kind)?;
        Some((f64::from(file.saved_at?), world.rules().of(kind).decay?.after))
    };
    let is_expired = |piece: &&Piece| {
        let was_read = piece.id <= world.provenance().last_id;
        was_read && date_and_decay(piece.kind()).is_some_and(|(date, after)| date - piece.active_at >= after)
    };
    let renewed_after = |kind| date_and_decay(kind).map(|(date, after)| date + after / 2.0);
    DecayForecast {
        expired: world.pieces().filter(is_expired).count() as u32,
        unsaveable: world.pieces().filter(|piece| piece.item().has_flag("unsaveable")).count() as u32,
        structures_renewed_after: renewed_after(Kind::Structure),
        barricades_renewed_after: renewed_after(Kind::Barricade),
    }
}
