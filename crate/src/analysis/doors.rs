use crate::catalog::Kind;
use crate::world::{Piece, World};

/// Rooms, leaks and raid plans treat every door as shut. Give them this copy to have open ones count as gaps.
pub fn without_open_doors(world: &World) -> World {
    let is_open = |piece: &&Piece| piece.kind() == Kind::Barricade && piece.is_open();
    let (mut copy, doors) = (world.fork(), world.pieces().filter(is_open).map(|door| (door.id, None)).collect());
    copy.mirror(|step| drop(step.put_all(doors)));
    copy
}
