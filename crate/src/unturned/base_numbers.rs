//! Which base each piece is in. Bases are numbered from 1, the largest first.

use rustc_hash::FxHashMap;

use crate::Error;
use crate::world::{Piece, PieceId, World, bases};

#[derive(Default)]
pub(super) struct BaseNumbers<'a> {
    bases: Vec<Vec<&'a Piece>>,
    numbers: FxHashMap<PieceId, u32>,
}

impl<'a> BaseNumbers<'a> {
    pub fn of(world: &'a World) -> Result<Self, Error> {
        let bases = bases::all(world, None)?;
        let numbered = (1..).zip(&bases).flat_map(|(number, pieces)| pieces.iter().map(move |it| (it.id, number)));
        Ok(Self { numbers: numbered.collect(), bases })
    }

    pub fn number_of(&self, id: PieceId) -> Option<u32> {
        self.numbers.get(&id).copied()
    }

    pub fn pieces_of(&self, number: u32) -> Result<&[&'a Piece], Error> {
        pieces_of(&self.bases, number)
    }
}

pub(super) fn pieces_of<'b, 'a>(bases: &'b [Vec<&'a Piece>], number: u32) -> Result<&'b [&'a Piece], Error> {
    let found = (number as usize).checked_sub(1).and_then(|index| bases.get(index));
    found
        .map(Vec::as_slice)
        .ok_or_else(|| Error::invalid(format!("there is no base {number}: the world has {}", bases.len())))
}
