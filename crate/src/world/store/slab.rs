use rustc_hash::FxHashMap;

use crate::world::{Piece, PieceId};

/// Pages never move, so a growing world leaves no outgrown copies in wasm memory, which cannot shrink.
const PAGE: usize = 256;
const VACANT: u32 = u32::MAX;

/// The pieces, found by id in constant time.
#[derive(Clone, Debug, Default)]
pub struct Slab {
    pages: Vec<Vec<Option<Piece>>>,
    vacancies: Vec<u32>,
    /// The place of each low id.
    dense: Vec<u32>,
    /// The places of ids so far above the number of pieces that a table would be mostly empty.
    sparse: FxHashMap<PieceId, u32>,
    len: usize,
}

impl Slab {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn place(&self, id: PieceId) -> Option<usize> {
        let place = self.dense.get(id as usize).copied().unwrap_or_else(|| self.sparse_place(id));
        (place != VACANT).then_some(place as usize)
    }

    #[inline(never)]
    fn sparse_place(&self, id: PieceId) -> u32 {
        self.sparse.get(&id).copied().unwrap_or(VACANT)
    }

    #[inline(always)]
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        let place = self.place(id)?;
        self.pages[place / PAGE][place % PAGE].as_ref()
    }

    pub fn contains(&self, id: PieceId) -> bool {
        self.place(id).is_some()
    }

    /// In no set order. Ids must stay as they are.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.pages.iter_mut().flatten().flatten()
    }

    /// Gives back the piece that had this id.
    pub fn insert(&mut self, piece: Piece) -> Option<Piece> {
        let place = self.place(piece.id).unwrap_or_else(|| self.reserve(piece.id));
        self.pages[place / PAGE][place % PAGE].replace(piece)
    }

    /// Like [`Self::insert`] for an id that is not in use. Inlined, it spares loading several copies of each piece.
    #[inline(always)]
    pub fn add(&mut self, piece: Piece) {
        let place = self.reserve(piece.id);
        self.pages[place / PAGE][place % PAGE] = Some(piece);
    }

    pub fn remove(&mut self, id: PieceId) -> Option<Piece> {
        let place = self.place(id)?;
        match self.dense.get_mut(id as usize) {
            Some(entry) => *entry = VACANT,
            None => drop(self.sparse.remove(&id)),
        }
        self.vacancies.push(place as u32);
        self.len -= 1;
        self.pages[place / PAGE][place % PAGE].take()
    }

    /// Ascending.
    pub fn ids(&self) -> impl Iterator<Item = PieceId> {
        let mut high: Vec<PieceId> = self.sparse.keys().copied().collect();
        high.sort_unstable();
        self.dense.iter().enumerate().filter(|(_, place)| **place != VACANT).map(|(id, _)| id as PieceId).chain(high)
    }

    fn reserve(&mut self, id: PieceId) -> usize {
        let place = self.vacancies.pop().unwrap_or_else(|| {
            if self.len.is_multiple_of(PAGE) {
                self.pages.push(Vec::with_capacity(PAGE));
            }
            self.pages[self.len / PAGE].push(None);
            self.len as u32
        });
        self.len += 1;
        let index = id as usize;
        if index == self.dense.len() && self.sparse.is_empty() {
            self.dense.push(place);
            return place as usize;
        }
        if index >= self.dense.len() && self.sparse.is_empty() && index < 8 * self.len + 65_536 {
            self.dense.resize(index + 1, VACANT);
        }
        match self.dense.get_mut(index) {
            Some(entry) => *entry = place,
            None => drop(self.sparse.insert(id, place)),
        }
        place as usize
    }
}
