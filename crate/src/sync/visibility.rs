//! How much of a piece a client is told.

use crate::world::{Actor, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visibility {
    /// Its id, item, transform, host, owner, group and tags.
    Stranger,
    /// Also its health to the nearest percent, its attributes, extension and state bytes.
    Member,
    /// All of it, so that the replica can be saved with no loss.
    Editor,
}

impl Visibility {
    pub fn of(actor: &Actor, piece: &Piece) -> Self {
        match (actor.editor, actor.has_access(&piece.party)) {
            (true, _) => Self::Editor,
            (false, true) => Self::Member,
            (false, false) => Self::Stranger,
        }
    }

    /// The piece as such a replica holds it. Nothing else of a piece is ever encoded for a client.
    pub fn view(self, piece: &Piece) -> Piece {
        if self == Self::Editor {
            return piece.clone();
        }
        let mut seen = Piece::new(piece.id, piece.template.clone(), piece.pose(), piece.party.clone());
        seen.host = piece.host;
        seen.health = match (self, piece.health_percent()) {
            (Self::Stranger, _) => None,
            (_, Some(percent)) => Some(health_at(piece, percent)),
            (_, None) => piece.health,
        };
        if !piece.is_plain() {
            seen.edit_extras(|extras| *extras = piece.extras().shown(self == Self::Member));
            let all = piece.details();
            seen.edit_details(|details| {
                details.build = all.build;
                if self == Self::Member {
                    (details.data, details.state) = (all.data.clone(), all.state.clone());
                } else {
                    details.data.tags = all.data.tags.clone();
                }
            });
        }
        seen
    }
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
        for max in (1..450).chain([1000, u16::MAX]) {
            let item = Arc::new(Item { health: max, ..Item::default() });
            let template = Template::new(item.into(), Kind::Barricade, Rules::default().grid);
            let mut piece = Piece::new(1, template, Pose::new(Default::default(), Default::default()), Arc::default());
            for health in 0..=max {
                piece.health = Some(health);
                assert_eq!(
                    Visibility::Member.view(&piece).health_percent(),
                    piece.health_percent(),
                    "{health} of {max}"
                );
            }
        }
    }
}
