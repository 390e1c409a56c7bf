use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Charge, Price};
use crate::world::{Actor, Change, PieceId};

/// One actor's part of a step. Each changed piece is in one receipt only.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Receipt {
    /// Who gave these commands.
    pub by: Option<Arc<Actor>>,
    /// The new pieces, ascending.
    pub added: Vec<PieceId>,
    /// The changed ones, ascending.
    pub updated: Vec<PieceId>,
    /// The ones that are gone, ascending.
    pub removed: Vec<PieceId>,
    /// What it takes from the actor, and gives.
    pub price: Price,
}

impl Receipt {
    fn add(&mut self, change: &Change) {
        match (&change.before, &change.after) {
            (None, _) => self.added.push(change.id),
            (_, None) => self.removed.push(change.id),
            _ => self.updated.push(change.id),
        }
    }

    fn is_empty(&self) -> bool {
        self.added.is_empty() && self.updated.is_empty() && self.removed.is_empty() && self.price.is_empty()
    }
}

/// The charges of the open step and, in a transaction, who gave which of its commands.
#[derive(Default)]
pub(crate) struct Ledger {
    charges: Vec<Charge>,
    turns: Vec<Turn>,
}

/// One command that had an actor.
struct Turn {
    by: Arc<Actor>,
    charges: Range<usize>,
    /// The pieces that it wrote.
    ids: Vec<PieceId>,
}

/// How far a ledger had come when a step began.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    charges: usize,
    turns: usize,
}

impl Ledger {
    pub fn mark(&self) -> Mark {
        Mark { charges: self.charges.len(), turns: self.turns.len() }
    }

    pub fn go_back_to(&mut self, mark: Mark) {
        self.charges.truncate(mark.charges);
        self.turns.truncate(mark.turns);
    }

    pub fn charge(&mut self, charge: Charge) {
        self.charges.push(charge);
    }

    pub fn price_since(&self, mark: Mark) -> Price {
        Price::of(&self.charges[mark.charges..])
    }

    /// Says whose doing it all was since the mark.
    pub fn add_turn(&mut self, by: Arc<Actor>, mark: Mark, ids: Vec<PieceId>) {
        self.turns.push(Turn { by, charges: mark.charges..self.charges.len(), ids });
    }

    /// For a whole step. What nobody did, such as a spawn in a transaction, goes with the first actor's part, unless
    /// somebody would then pay for it.
    pub fn receipts(&self, by: Option<&Arc<Actor>>, changes: &[Change]) -> Vec<Receipt> {
        let mut receipts = vec![Receipt { by: by.cloned(), ..Receipt::default() }];
        let (mut places, mut payers) = (FxHashMap::default(), vec![0; self.charges.len()]);
        // The first and the last to write each piece.
        let mut authors = FxHashMap::<PieceId, [usize; 2]>::default();
        for Turn { by, charges, ids } in &self.turns {
            let place = *places.entry((by.kind, &by.id)).or_insert_with(|| {
                receipts.push(Receipt { by: Some(by.clone()), ..Receipt::default() });
                receipts.len() - 1
            });
            payers[charges.clone()].fill(place);
            ids.iter().for_each(|&id| authors.entry(id).or_insert([place; 2])[1] = place);
        }
        let mut charges = vec![Vec::new(); receipts.len()];
        payers.into_iter().zip(&self.charges).for_each(|(place, charge)| charges[place].push(charge));
        receipts.iter_mut().zip(charges).for_each(|(receipt, charges)| receipt.price = Price::of(charges));

        let otherwise = usize::from(receipts.len() > 1 && receipts[0].price.is_empty());
        for change in changes {
            let author = authors.get(&change.id).map(|authors| authors[usize::from(change.before.is_some())]);
            receipts[author.unwrap_or(otherwise)].add(change);
        }
        receipts.retain(|receipt| !receipt.is_empty());
        receipts
    }
}
