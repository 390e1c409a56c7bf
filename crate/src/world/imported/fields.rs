use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::catalog::Build;
use crate::world::Piece;

/// What a piece brought from a game save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct GameFields {
    /// Its number there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance_id: Option<u32>,
    /// Its build byte.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<u8>,
    /// Its state bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state_base64: Option<String>,
}

impl GameFields {
    /// `None` for a piece that brought nothing.
    pub(in crate::world) fn of(piece: &Piece) -> Option<Self> {
        let state_base64 = piece.details().state.as_ref().map(|state| BASE64_STANDARD.encode(state));
        let fields = Self { instance_id: piece.instance_id, build: piece.details().build, state_base64 };
        Some(fields).filter(|fields| *fields != Self::default())
    }

    pub(in crate::world) fn give_to(self, piece: &mut Piece) -> Result<(), Error> {
        let state = self.state_base64.map(|text| BASE64_STANDARD.decode(text)).transpose();
        let state = state.map_err(|_| Error::invalid("game.stateBase64 is not base64"))?;
        piece.instance_id = self.instance_id;
        piece.edit_details(|details| (details.state, details.build) = (state, self.build));
        Ok(())
    }
}

/// Which way up the game stores a barricade depends on its build, so a new definition can turn a piece.
pub(in crate::world) fn reread_angles(piece: &mut Piece) {
    if let Some(angles) = piece.stored_angles {
        piece.rotation = angles.rotation(piece.build().is_some_and(Build::is_hinged));
    }
}
