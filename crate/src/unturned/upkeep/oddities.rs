//! What real saves hold although the rules would not allow it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::Problem;
use crate::catalog::{Item, Kind};
use crate::unturned::export::report_pieces;
use crate::world::{Piece, PieceId, World};

/// Each list is ascending.
#[derive(Default)]
pub(in crate::unturned) struct Oddities {
    pub unknown: Vec<PieceId>,
    pub duplicates: Vec<PieceId>,
    pub over_health: Vec<PieceId>,
    pub repeated_ids: Vec<PieceId>,
    pub tilted: Vec<PieceId>,
    pub floating: Vec<PieceId>,
    pub out_of_region: Vec<PieceId>,
}

impl Oddities {
    pub fn of(world: &World) -> Self {
        let mut found = Self { floating: world.floating(), ..Self::default() };
        // One pass does it all, since a large world's pieces don't fit the processor's caches.
        let (mut instances, mut spots) = (Vec::with_capacity(world.len()), Vec::with_capacity(world.len()));
        for piece in world.pieces() {
            instances.extend(piece.instance_id.map(|instance| keyed(instance << 1 | piece.kind() as u32, piece)));
            spots.push(keyed_by_spot(piece));
            let is_unknown = is_unknown(piece.item());
            let lists = [
                (&mut found.unknown, is_unknown),
                (&mut found.over_health, !is_unknown && piece.health > piece.archetype.max_health()),
                (&mut found.tilted, piece.kind() == Kind::Structure && !piece.pose().is_upright()),
                (&mut found.out_of_region, piece.details().filed_region.is_some()),
            ];
            for (list, applies) in lists {
                list.extend(applies.then_some(piece.id));
            }
        }
        found.repeated_ids = repeats(world, instances, |a, b| (a.kind(), a.instance_id) == (b.kind(), b.instance_id));
        found.duplicates = repeats(world, spots, are_duplicates);
        found
    }

    pub fn report(self, problems: &mut Vec<Problem>) {
        report_pieces(problems, self.unknown, "piece", "of unknown items");
        report_pieces(problems, self.duplicates, "duplicate", "of another piece at the same spot");
        report_pieces(problems, self.over_health, "piece", "with health above the maximum");
        report_pieces(problems, self.repeated_ids, "piece", "with a repeated instance id");
        report_pieces(problems, self.tilted, "structure", "tilted, and so off the grid");
        report_pieces(problems, self.floating, "structure", "floating, with no link to a floor");
        report_pieces(problems, self.out_of_region, "piece", "out of region: listed in one, and standing elsewhere");
    }
}

/// A guess at an item doesn't make it known. One that only a form defines has no kind, but it has health.
pub(super) fn is_unknown(item: &Item) -> bool {
    (item.kind().is_none() && item.health == 0) || item.is_guess()
}

/// The pieces that have the item, pose and contents of an earlier one. Two lockers with different loot are both wanted.
pub(super) fn duplicates(world: &World) -> Vec<PieceId> {
    repeats(world, world.pieces().map(keyed_by_spot).collect(), are_duplicates)
}

fn are_duplicates(a: &Piece, b: &Piece) -> bool {
    let (ours, theirs) = (a.details(), b.details());
    a.archetype == b.archetype && a.pose() == b.pose() && ours.state == theirs.state && ours.data == theirs.data
}

fn keyed(key: u32, piece: &Piece) -> u64 {
    u64::from(key) << 32 | u64::from(piece.id)
}

fn keyed_by_spot(piece: &Piece) -> u64 {
    keyed((FxBuildHasher.hash_one((piece.position + 0.0).to_array().map(f32::to_bits)) >> 16) as u32, piece)
}

/// Distinct pieces that one key is compared with. It keeps a pile of pieces at one spot from taking quadratic time.
const ORIGINALS_AT_MOST: usize = 64;

/// The pieces that are like an earlier one, ascending. Those that are alike have the same key, as [`keyed`] has it.
fn repeats(world: &World, mut keys: Vec<u64>, are_alike: fn(&Piece, &Piece) -> bool) -> Vec<PieceId> {
    keys.sort_unstable();
    let mut found = Vec::new();
    for run in keys.chunk_by(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1) {
        let mut originals: Vec<&Piece> = Vec::new();
        for piece in run.iter().filter_map(|&key| world.get(key as PieceId)) {
            if originals.iter().any(|original| are_alike(original, piece)) {
                found.push(piece.id);
            } else if originals.len() < ORIGINALS_AT_MOST {
                originals.push(piece);
            }
        }
    }
    found.sort_unstable();
    found
}
