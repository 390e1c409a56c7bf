//! What a view may know of one change, in the fewest bytes.

use glam::{Quat, Vec3};

use super::view::View;
use crate::catalog::Catalog;
use crate::grid::Pose;
use crate::sync::wire::{Update, apply_move, new_piece};
use crate::world::{Actor, Cause, Change, Piece, Removal};

/// What the telling of a commit needs besides its changes.
pub struct Context<'a> {
    /// The one that the clients have.
    pub catalog: &'a Catalog,
    pub time: f64,
}

/// A change, while the clients are told of it.
pub struct Telling<'a> {
    pub change: &'a Change,
    pub removal: Option<&'a Removal>,
    pub for_strangers: Option<Box<News>>,
}

pub enum News {
    Nothing,
    Short(Update),
    /// The piece has only moved out of view.
    Unloaded(Update),
    /// Each connection has its own name for the party. `item` is the place in the catalog.
    Placed {
        item: u32,
        piece: Piece,
    },
    Whole(Piece),
}

impl News {
    pub fn of(change: &Change, removal: Option<&Removal>, view: &View, context: &Context) -> Self {
        let (before, after) = (view.of(change.before.as_ref()), view.of(change.after.as_ref()));
        if before == after {
            return Self::Nothing;
        }
        let Some(after) = after else {
            let cause = removal.map_or(Cause::Removed, |removal| removal.cause);
            let ragdoll = removal.map(|removal| removal.ragdoll).filter(|&force| force != Vec3::ZERO);
            let update = Update::Removed { id: change.id, cause, ragdoll };
            return if change.after.is_some() { Self::Unloaded(update) } else { Self::Short(update) };
        };
        let Some(before) = before else {
            return match placed(&after, &view.actor, context) {
                Some(item) => Self::Placed { item, piece: after },
                None => Self::Whole(after),
            };
        };
        let update = hurt(&before, &after, view.actor.editor).or_else(|| moved(before, &after));
        update.map_or(Self::Whole(after), Self::Short)
    }
}

pub fn turn_of(piece: &Piece) -> [f32; 2] {
    [piece.rotation.y, piece.rotation.w]
}

/// Its item's place in the catalog, if the piece is as any that has just been placed.
fn placed(piece: &Piece, actor: &Actor, context: &Context) -> Option<u32> {
    let item = context.catalog.index_of(&piece.item().key)?;
    let is_listed = context.catalog.definition_at(item) == piece.template.definition() && piece.template.is_known();
    let [y, w] = turn_of(piece);
    let pose = Pose::new(piece.position, Quat::from_xyzw(0.0, y, 0.0, w));
    let mut plain = new_piece(piece.id, piece.template.clone(), pose, piece.party.clone(), actor, context.time);
    plain.host = piece.host;
    // A digest tells −0 from 0, although they compare equal.
    let is_level = piece.rotation.x.to_bits() | piece.rotation.z.to_bits() == 0;
    (is_listed && is_level && plain == *piece).then_some(item as u32)
}

fn hurt(before: &Piece, after: &Piece, is_exact: bool) -> Option<Update> {
    let mut expected = before.clone();
    expected.health = before.health.and(after.health);
    let health = after.health.filter(|_| expected == *after)?;
    Some(match after.health_percent() {
        Some(percent) if !is_exact => Update::Percent(after.id, percent),
        _ => Update::Health(after.id, health),
    })
}

fn moved(mut expected: Piece, after: &Piece) -> Option<Update> {
    let Pose { position, rotation, scale } = after.pose();
    let scale = (scale != expected.pose().scale).then_some(scale);
    apply_move(&mut expected, position, rotation, scale, after.host);
    (expected == *after).then_some(Update::Moved { id: after.id, position, rotation, scale, host: after.host })
}
