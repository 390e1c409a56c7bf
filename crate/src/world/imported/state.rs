//! The parts of a barricade's state bytes that name players.

use crate::catalog::Build;
use crate::world::{Owner, OwnerType, Party, Piece};

impl Party {
    /// Its owner and group as Unturned's numbers, in which 0 is none. Each is `None` if no number says it.
    pub fn numbers(&self) -> (Option<u64>, Option<u64>) {
        let number = |text: &String| text.parse().ok().filter(|_| !text.starts_with(['0', '+']));
        let player = |owner: &Owner| number(&owner.id).filter(|_| owner.kind == OwnerType::Player);
        (self.owner.as_ref().map_or(Some(0), player), self.group.as_ref().map_or(Some(0), number))
    }
}

impl Build {
    /// Whether its state bytes in an Unturned save start with its owner and group.
    pub fn state_has_owner(self) -> bool {
        use Build::{Library, Mannequin, Note, Sentry, SentryFreeform, Sign, SignWall, Storage, StorageWall};
        self.is_hinged()
            || matches!(self, Sign | SignWall | Note | Storage | StorageWall | Library | Mannequin)
            || matches!(self, Sentry | SentryFreeform)
    }
}

/// Keeps a piece's state in step with a new owner and group, which it is about to get.
pub(in crate::world) fn hand_over(piece: &mut Piece, to: &Party) {
    let Some(state) = &piece.details().state else { return };
    let (old, new) = (bytes_of(&piece.party), bytes_of(to));
    let had_owner = old[..8] != [0; 8];
    let start: &[u8] = match piece.build() {
        // The game reads who may open a lock from the state alone.
        Some(build) if build.state_has_owner() => &new,
        // Only its claimant can free a bed. The new owner doesn't get it, since a player can hold only one.
        Some(Build::Bed) if had_owner && old[..8] != new[..8] && state.starts_with(&old[..8]) => &[0; 8],
        // With no build to go by, only the bytes show that they are a lock.
        None if had_owner && state.starts_with(&old) => &new,
        _ => return,
    };
    piece.edit_details(|details| {
        if let Some(bytes) = details.state.as_mut().and_then(|state| state.get_mut(..start.len())) {
            bytes.copy_from_slice(start);
        }
    });
}

fn bytes_of(party: &Party) -> [u8; 16] {
    let (owner, group) = party.numbers();
    (u128::from(owner.unwrap_or(0)) | u128::from(group.unwrap_or(0)) << 64).to_le_bytes()
}
