//! Which piece of one save is which of another: the same item at the same position.
//! Instance ids cannot tell, since old saves lack them and real ones repeat them.

use std::collections::VecDeque;

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::catalog::ItemId;
use crate::world::Piece;

/// In metres.
const TOLERANCE: f32 = 0.01;
const CELL: f32 = 0.25;
/// The pieces of one cell that are tried. It keeps a pile from taking quadratic time.
const TRIED_AT_MOST: usize = 256;

/// A piece, and the part of a vehicle that its position is relative to.
#[derive(Clone, Copy)]
pub(super) struct Sited<'a> {
    pub piece: &'a Piece,
    pub carrier: Option<(u32, u8)>,
}

impl<'a> From<&'a Piece> for Sited<'a> {
    fn from(piece: &'a Piece) -> Self {
        Self { piece, carrier: None }
    }
}

/// For each of `ours`, the place of its partner in `theirs`. No piece is the partner of two.
pub(super) fn pair(ours: &[Sited], theirs: &[Sited]) -> Vec<Option<usize>> {
    let mut free: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
    for (place, it) in theirs.iter().enumerate() {
        free.entry((it.carrier, cell_of(it.piece.position))).or_default().push_back(place);
    }
    let mut partners = vec![None; ours.len()];
    // Lockers are stacked at one spot to hide loot, so those that are alike in all are paired first.
    for is_alike in [is_unchanged, is_turned_alike, |_: &Piece, _: &Piece| true] {
        for (Sited { piece, carrier }, partner) in ours.iter().zip(&mut partners).filter(|(_, it)| it.is_none()) {
            let fits = |&place: &usize| is_same(piece, theirs[place].piece) && is_alike(piece, theirs[place].piece);
            *partner = cells_near(piece.position).find_map(|cell| {
                let places = free.get_mut(&(*carrier, cell))?;
                places.remove(places.iter().take(TRIED_AT_MOST).position(fits)?)
            });
        }
    }
    partners
}

fn cell_of(point: Vec3) -> IVec3 {
    // Offset, so that round numbers don't lie on a border.
    (point / CELL + 0.37).floor().as_ivec3()
}

fn cells_near(point: Vec3) -> impl Iterator<Item = IVec3> {
    let (low, high) = (cell_of(point - TOLERANCE), cell_of(point + TOLERANCE));
    (low.x..=high.x)
        .flat_map(move |x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z))))
}

fn is_same(a: &Piece, b: &Piece) -> bool {
    let (ours, theirs) = (a.item(), b.item());
    let is_same_item = match (ours.guid.zip(theirs.guid), ours.legacy_id.zip(theirs.legacy_id)) {
        (Some((own, other)), _) => own == other,
        (None, Some((own, other))) => own == other,
        // An old save names an unknown item by number, and a new one by GUID. Only its position can tell.
        _ => ours.key == theirs.key || [ours, theirs].iter().all(|item| ItemId::of(item).next().is_some()),
    };
    is_same_item && a.kind() == b.kind() && a.position.abs_diff_eq(b.position, TOLERANCE)
}

fn is_turned_alike(a: &Piece, b: &Piece) -> bool {
    a.pose().is_turned_like(&b.pose(), 0.05)
}

fn is_unchanged(a: &Piece, b: &Piece) -> bool {
    (a.health, &a.party, &a.details().state) == (b.health, &b.party, &b.details().state) && is_turned_alike(a, b)
}
