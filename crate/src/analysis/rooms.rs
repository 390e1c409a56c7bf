//! Enclosed spaces, and the storage that is not in one.

use glam::Vec3;
use serde::Serialize;

use super::spaces::{CRAWL, Layout, OUTSIDE, SpaceId, place_of};
use crate::Error;
use crate::catalog::{Build, Kind};
use crate::grid::Solid;
use crate::world::{Piece, PieceId, World};

/// A triangle or a quadrilateral, swept along a vector.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Prism {
    /// Its outline, in order.
    pub profile: Vec<Vec3>,
    /// The vector it is swept along.
    pub extrusion: Vec3,
}

/// Roofed space in which one can go everywhere without opening or breaking anything.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Room {
    /// Whether nobody can get in from outside.
    pub sealed: bool,
    /// The space itself, measured to the middle of its walls.
    pub cells: Vec<Prism>,
    /// In cubic metres.
    pub volume: f32,
    /// A point in it, near its middle.
    pub center: Vec3,
    /// The storage in it, ascending.
    pub storage: Vec<PieceId>,
    /// Where it is open to the outside.
    pub gaps: Vec<Vec3>,
}

/// Storage that can be reached from outside without breaking anything.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Leak {
    /// The storage.
    pub id: PieceId,
    /// The way from outside to it. One point, if it has no roof over it.
    pub path: Vec<Vec3>,
}

/// What is inside and what is not.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Enclosure {
    /// The sealed rooms, and those with gaps that hold storage or are mostly walled.
    pub rooms: Vec<Room>,
    /// The storage that is in no sealed room.
    pub leaks: Vec<Leak>,
    /// How many structures are of an unknown item. They close nothing, so with any there may be false leaks.
    pub unknown: u32,
}

/// The rooms and leaks of the bases that these pieces are in, or else of the whole world.
pub fn find_rooms(world: &World, ids: Option<&[PieceId]>) -> Result<Enclosure, Error> {
    let bases = crate::world::bases::group(world, &super::chosen(world, ids)?, None);
    let (layout, pieces) = (Layout::of(world, &bases)?, bases.concat());
    let storage = storage_in(&layout, &pieces);
    let ways = layout.ways_in(&|passage| layout.passages[passage].blockers.is_empty());
    let exposed = storage.iter().filter(|(_, space)| ways.reaches(*space));
    let leak =
        |&(piece, space): &(&Piece, SpaceId)| Leak { id: piece.id, path: layout.path(&ways, space, piece.position) };
    let is_unknown = |piece: &&&Piece| piece.kind() == Kind::Structure && !piece.template.is_known();
    Ok(Enclosure {
        rooms: rooms_of(&layout, &pieces).into_iter().map(|(room, _)| room).collect(),
        leaks: exposed.map(leak).collect(),
        unknown: pieces.iter().filter(is_unknown).count() as u32,
    })
}

fn storage_in<'a>(layout: &Layout, pieces: &[&'a Piece]) -> Vec<(&'a Piece, SpaceId)> {
    let storage = pieces.iter().filter(|piece| matches!(piece.build(), Some(Build::Storage | Build::StorageWall)));
    storage.map(|&piece| (piece, layout.locate(place_of(piece)))).collect()
}

/// Each room, with one of its spaces.
pub(super) fn rooms_of(layout: &Layout, pieces: &[&Piece]) -> Vec<(Room, SpaceId)> {
    let mut stored = vec![Vec::new(); layout.spaces.len()];
    storage_in(layout, pieces).into_iter().for_each(|(piece, space)| stored[space].push(piece.id));
    let mut is_taken: Vec<bool> = layout.spaces.iter().map(|space| space.is_filled || space.solid.is_none()).collect();

    let mut rooms = Vec::new();
    for first in 0..layout.spaces.len() {
        let (mut solids, mut storage, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        let (mut walled, mut open) = (0, 0);
        let mut waiting = vec![first];
        while let Some(space) = waiting.pop() {
            if std::mem::replace(&mut is_taken[space], true) {
                continue;
            }
            solids.extend(&layout.spaces[space].solid);
            storage.append(&mut stored[space]);
            for passage in layout.spaces[space].passages.iter().map(|&passage| &layout.passages[passage]) {
                match passage.other(space) {
                    _ if !passage.blockers.is_empty() => {
                        walled += passage.size * usize::from(passage.ends[0].y == passage.ends[1].y);
                    }
                    OUTSIDE => {
                        gaps.push(passage.middle());
                        open += passage.size;
                    }
                    beyond => waiting.push(beyond),
                }
            }
        }
        // A porch, or the underside of a bridge, is no room.
        let is_room = walled >= 2 * open && !(layout.spaces[first].is_sampled && is_pocket(&solids));
        if !solids.is_empty() && (is_room || !storage.is_empty()) {
            storage.sort_unstable();
            rooms.push((Room::new(&solids, storage, gaps), first));
        }
    }
    rooms
}

/// Whether nobody would fit in it, as under a floor or a stair.
fn is_pocket(solids: &[&Solid]) -> bool {
    solids.iter().all(|solid| solid.bounds().size().y <= CRAWL)
        || solids.iter().map(|it| it.volume()).sum::<f32>() < 2.0
}

impl Room {
    fn new(solids: &[&Solid], storage: Vec<PieceId>, gaps: Vec<Vec3>) -> Self {
        let middles: Vec<Vec3> = solids.iter().map(|solid| solid.middle()).collect();
        let mean = middles.iter().sum::<Vec3>() / middles.len() as f32;
        let nearer = |a: Vec3, b: Vec3| if b.distance_squared(mean) < a.distance_squared(mean) { b } else { a };
        Self {
            sealed: gaps.is_empty(),
            cells: solids
                .iter()
                .map(|it| Prism { profile: it.profile().to_vec(), extrusion: it.extrusion() })
                .collect(),
            volume: solids.iter().map(|solid| solid.volume()).sum(),
            center: middles.into_iter().reduce(nearer).unwrap_or(mean),
            storage,
            gaps,
        }
    }
}
