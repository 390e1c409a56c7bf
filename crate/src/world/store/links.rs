//! Finding the structures that share a corner.

use rustc_hash::FxHashMap;

use super::Store;
use super::cells::{Key, Keys};
use crate::grid::{Aabb, CORNER_TOLERANCE, Corner};
use crate::world::{Piece, PieceId};

/// More structures than this around one corner are a pile.
const PILE: usize = 128;
/// The cubes that a pile's corners are sorted into.
const FINE: f32 = 2.0 * CORNER_TOLERANCE;

/// The corners of a pile that have not been reached yet.
type Pile<'a> = FxHashMap<Key, Vec<(&'a Piece, Corner)>>;

/// Follows links for a search that needs to reach each structure only once.
///
/// In a pile every piece is linked to every other, so each corner there is given out once, to the first who has it too.
pub struct LinkSearch<'a> {
    store: &'a Store,
    /// By the cubic metre that they are looked for in.
    piles: FxHashMap<Key, Pile<'a>>,
}

impl<'a> LinkSearch<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, piles: FxHashMap::default() }
    }

    /// If not, no link has been left out.
    pub fn has_met_a_pile(&self) -> bool {
        !self.piles.is_empty()
    }

    /// Visits the wanted structures that share a corner with this one, once for each such corner.
    pub fn visit(&mut self, piece: &Piece, wanted: impl Fn(PieceId) -> bool, mut visit: impl FnMut(&'a Piece)) {
        let (store, wanted) = (self.store, |id| id != piece.id && wanted(id));
        for corner in piece.typed_corners() {
            if self.piles.is_empty() || !self.piles.contains_key(&Key::of(corner.at, 1.0)) {
                let mut count = 0;
                for id in store.bodies.cornered_at(corner.at).take(PILE) {
                    count += 1;
                    if let Some(other) = wanted(id).then(|| store.get(id)).flatten().filter(|it| it.has_corner(corner))
                    {
                        visit(other);
                    }
                }
                store.work.add(count as u64);
                if count < PILE {
                    continue;
                }
            }
            self.take_from_pile(corner).into_iter().filter(|other| wanted(other.id)).for_each(&mut visit);
        }
    }

    #[cold]
    fn take_from_pile(&mut self, corner: Corner) -> Vec<&'a Piece> {
        let (store, cube) = (self.store, Key::of(corner.at, 1.0));
        let pile = self.piles.entry(cube).or_insert_with(|| {
            let (mut pile, middle) = (Pile::default(), corner.at.floor() + 0.5);
            for piece in store.near_corners(&[middle], 0.5 + FINE) {
                let inside = piece.typed_corners().filter(|own| Aabb::around(middle, 0.5 + FINE).contains(own.at));
                inside.for_each(|own| pile.entry(Key::of(own.at, FINE)).or_default().push((piece, own)));
            }
            pile
        });
        let mut taken = Vec::new();
        Keys { low: Key::of(corner.at - FINE, FINE), high: Key::of(corner.at + FINE, FINE) }.for_each(|key| {
            let Some(waiting) = pile.get_mut(&key) else { return };
            taken.extend(waiting.extract_if(.., |(_, own)| own.meets(corner)).map(|(piece, _)| piece));
        });
        taken
    }
}

impl Store {
    /// Whether a wanted structure has this corner. In a pile it looks at a few, so it can miss one.
    #[inline]
    pub fn plainly_has(&self, corner: Corner, wanted: impl Fn(PieceId) -> bool) -> bool {
        self.first_with(corner, wanted).is_some()
    }

    /// The structure that [`Self::plainly_has`] finds.
    #[inline]
    pub fn first_with(&self, corner: Corner, wanted: impl Fn(PieceId) -> bool) -> Option<PieceId> {
        let has_it = |&id: &PieceId| wanted(id) && self.get(id).is_some_and(|other| other.has_corner(corner));
        self.bodies.cornered_at(corner.at).take(PILE).find(has_it)
    }

    /// The structures that have any of these corners, in id order. Of a pile it gives only some.
    pub fn with_any_corner(&self, corners: impl Iterator<Item = Corner>) -> Vec<&Piece> {
        let (corners, mut ids): (Vec<Corner>, _) = (corners.collect(), Vec::with_capacity(64));
        for corner in &corners {
            ids.extend(self.bodies.cornered_at(corner.at).take(PILE));
        }
        self.work.add(ids.len() as u64);
        ids.sort_unstable();
        ids.dedup();
        let is_wanted = |own: Corner| corners.iter().any(|&corner| own.meets(corner));
        self.all(ids).filter(|piece| piece.typed_corners().any(is_wanted)).collect()
    }

    /// The structures that have this corner, in id order. Of a pile it gives only some.
    pub fn some_at_corner(&self, corner: Corner) -> impl Iterator<Item = &Piece> {
        let mut ids: Vec<PieceId> = self.bodies.cornered_at(corner.at).take(PILE).collect();
        ids.sort_unstable();
        self.all(ids).filter(move |piece| piece.has_corner(corner))
    }
}
