//! Changing whose a piece is, and what a game keeps on it.

use std::sync::Arc;

use super::{Actor, DataPatch, Event, Outcome, Party, Piece, PieceData, PieceId, World};
use crate::catalog::Build;

impl World {
    /// Changes a piece's owner and group together.
    pub fn set_owner(&mut self, id: PieceId, party: Party) -> Outcome {
        party.validate()?;
        self.step(None, |world| {
            if *world.find(id)?.party != party {
                let party = Arc::new(party);
                world.edit(id, |piece| give(piece, party.clone()));
                world.emit(|_| Event::OwnerChanged { id, party });
            }
            Ok(())
        })
    }

    /// Replaces some of a piece's tags, attributes and extension.
    pub fn set_data(&mut self, id: PieceId, patch: &DataPatch, by: Option<&Actor>) -> Outcome {
        PieceData::EMPTY.patched(patch).validate()?;
        self.step(by, |world| {
            let piece = world.find(id)?;
            Self::check_access(piece, by)?;
            world.check_reach(piece.position, by)?;
            let data = piece.details().data.patched(patch);
            data.validate()?;
            if data != piece.details().data {
                world.edit(id, |piece| piece.edit_details(|details| details.data = data));
                world.emit(|_| Event::DataChanged { id });
            }
            Ok(())
        })
    }
}

/// The game reads who may open a lock from the state bytes, so those change with the owner.
fn give(piece: &mut Piece, party: Arc<Party>) {
    if piece.build().is_some_and(Build::state_has_owner) && piece.details().state.is_some() {
        piece.edit_details(|details| {
            if let Some(prefix) = details.state.as_mut().and_then(|state| state.get_mut(..16)) {
                let (owner, group) = party.numbers();
                prefix[..8].copy_from_slice(&owner.unwrap_or(0).to_le_bytes());
                prefix[8..].copy_from_slice(&group.unwrap_or(0).to_le_bytes());
            }
        });
    }
    piece.party = party;
}
