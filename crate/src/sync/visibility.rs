//! How much of a piece a client is told.

use crate::world::doors::OPEN_BYTE;
use crate::world::{Actor, Piece};

/// The piece as this actor's replica holds it. Nothing else of a piece is ever encoded for a client.
///
/// - A stranger gets its id, item, transform, host, owner, group and tags, whether it is open and locked, and whether
///   that stranger is a guest.
/// - One with access also gets its health to the nearest percent, its attributes, extension, guests and state bytes.
/// - An editor gets all but its secret.
pub(super) fn view_of(piece: &Piece, actor: &Actor) -> Piece {
    if actor.editor {
        let mut seen = piece.clone();
        if piece.secret().is_some() {
            seen.edit_extras(|extras| extras.secret = None);
        }
        return seen;
    }
    let has_access = actor.has_access(&piece.party);
    let mut seen = Piece::new(piece.id, piece.template.clone(), piece.pose(), piece.party.clone());
    seen.host = piece.host;
    seen.health =
        piece.health_percent().map(|percent| health_at(piece, percent)).or(piece.health).filter(|_| has_access);
    if !piece.is_plain() {
        seen.edit_extras(|extras| *extras = piece.extras().shown(actor, has_access));
        let all = piece.details();
        seen.edit_details(|details| {
            details.build = all.build;
            if has_access {
                (details.data, details.state) = (all.data.clone(), all.state.clone());
            } else {
                details.data.tags = all.data.tags.clone();
                // In this form the first release's clients can take a game save's open doors too.
                details.state =
                    piece.open_byte().filter(|&byte| byte != 0).map(|_| [&[0; OPEN_BYTE][..], &[1]].concat());
            }
        });
    }
    seen
}

/// A health that reads as this percentage. It is 0 only where nothing else does.
pub(super) fn health_at(piece: &Piece, percent: u8) -> u16 {
    let max = u32::from(piece.item().health);
    ((max * u32::from(percent.min(100)) + 50) / 100).max(u32::from(max > 200)) as u16
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::catalog::{Item, Kind};
    use crate::grid::Pose;
    use crate::world::{Rules, Template};

    #[test]
    fn a_member_reads_the_same_percentage_as_the_server() {
        let ada = Actor::player("ada");
        for max in (1..450).chain([1000, u16::MAX]) {
            let item = Arc::new(Item { health: max, ..Item::default() });
            let template = Template::new(item.into(), Kind::Barricade, Rules::default().grid);
            let mut piece =
                Piece::new(1, template, Pose::new(Default::default(), Default::default()), ada.party().into());
            for health in 0..=max {
                piece.health = Some(health);
                assert_eq!(view_of(&piece, &ada).health_percent(), piece.health_percent(), "{health} of {max}");
            }
        }
    }
}
