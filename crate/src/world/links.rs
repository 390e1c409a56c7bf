//! A piece's snap tree: who shares its corners and edges, and who fills its slots.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::store::Store;
use super::{Piece, PieceId};
use crate::catalog::SlotKind;
use crate::grid::{Aabb, Corner, Opening, SLOT_TOLERANCE};
use crate::names::named_enum;

named_enum! {
    /// A part of a piece that others attach to.
    LinkKind {
        Corner = "corner",
        Edge = "edge",
        Slot = "slot",
    }
}

/// The other pieces at one corner, edge or slot of a piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Link {
    /// What part it is.
    pub kind: LinkKind,
    /// Which of that kind, from 0.
    pub index: u8,
    /// Ascending. Empty where the part is free.
    pub pieces: Vec<PieceId>,
}

/// An opening of a stock type. [`TypedSlot`] can be of any.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Slot {
    /// What it takes.
    pub kind: SlotKind,
    /// Where a barricade's pivot goes.
    pub position: Vec3,
    /// One of the ways that a barricade can face in it.
    pub yaw: f64,
    /// The barricades in it, ascending.
    pub pieces: Vec<PieceId>,
}

/// An opening that takes a barricade.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "Slot"))]
#[non_exhaustive]
pub struct TypedSlot {
    /// What it takes.
    #[cfg_attr(feature = "wasm", tsify(type = "SlotKind | (string & {})"))]
    pub kind: String,
    /// Where a stock barricade's pivot goes, or the centre of a form's bounds.
    pub position: Vec3,
    /// One of the ways that a barricade can face in it.
    pub yaw: f64,
    /// The barricades in it, ascending.
    pub pieces: Vec<PieceId>,
}

impl TypedSlot {
    pub(super) fn into_stock(self) -> Option<Slot> {
        let kind = SlotKind::ALL.iter().copied().find(|stock| stock.name() == self.kind)?;
        Some(Slot { kind, position: self.position, yaw: self.yaw, pieces: self.pieces })
    }
}

/// Lists that are made for every piece name no more than this many others, or a pile would make them endless.
const MOST_LISTED: usize = 32;

/// Works out a piece's links and slots.
#[derive(Clone, Copy)]
pub(crate) struct Links<'a> {
    store: &'a Store,
    is_complete: bool,
}

impl<'a> Links<'a> {
    pub fn complete(store: &'a Store) -> Self {
        Self { store, is_complete: true }
    }

    /// Of a pile, these name only some pieces.
    pub fn brief(store: &'a Store) -> Self {
        Self { store, is_complete: false }
    }

    pub fn slots(self, piece: &Piece) -> Vec<TypedSlot> {
        let describe = |slot: Opening| TypedSlot {
            kind: slot.shape.kind.clone(),
            position: slot.frame.center,
            yaw: slot.frame.yaw,
            pieces: self.listed(self.in_slot(&slot).into_iter()),
        };
        piece.openings().map(describe).collect()
    }

    pub fn of(self, piece: &Piece) -> Vec<Link> {
        let others = |corner: Corner| -> Vec<&Piece> {
            let is_other = |other: &&Piece| other.id != piece.id;
            if self.is_complete {
                self.store.at_corner(corner).filter(is_other).collect()
            } else {
                self.store.some_at_corner(corner).filter(is_other).collect()
            }
        };
        let at_corners: Vec<Vec<&Piece>> = piece.typed_corners().map(others).collect();

        let mut links = Vec::new();
        for (index, others) in (0..=u8::MAX).zip(&at_corners) {
            links.push(Link { kind: LinkKind::Corner, index, pieces: self.listed(others.iter().copied()) });
        }
        for (index, &[from, to]) in (0..=u8::MAX).zip(piece.model().edges()).filter(|_| !at_corners.is_empty()) {
            let is_at_both = |other: &&Piece| at_corners[to].binary_search_by_key(&other.id, |it| it.id).is_ok();
            let pieces = self.listed(at_corners[from].iter().copied().filter(is_at_both));
            links.push(Link { kind: LinkKind::Edge, index, pieces });
        }
        let slots = (0..=u8::MAX).zip(self.slots(piece));
        links.extend(slots.map(|(index, slot)| Link { kind: LinkKind::Slot, index, pieces: slot.pieces }));
        links
    }

    /// The barricades in a slot, in id order.
    pub fn in_slot(self, slot: &Opening) -> Vec<&'a Piece> {
        let spread = if slot.frame.kind == SlotKind::Window { slot.frame.opening.max_element() / 2.0 } else { 0.0 };
        let area = Aabb::around(slot.frame.center, spread + SLOT_TOLERANCE);
        let is_in = |piece: &&Piece| piece.fills(slot);
        if self.is_complete {
            self.store.near(area).filter(is_in).collect()
        } else {
            self.store.some_near(area).filter(is_in).collect()
        }
    }

    fn listed(self, pieces: impl Iterator<Item = &'a Piece>) -> Vec<PieceId> {
        pieces.take(if self.is_complete { usize::MAX } else { MOST_LISTED }).map(|piece| piece.id).collect()
    }
}
