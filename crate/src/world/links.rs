//! A piece's snap tree: who shares its corners and edges, and who fills its slots.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Piece, PieceId, World};
use crate::catalog::{Build, SlotKind, named_enum};
use crate::grid::{Aabb, SLOT_TOLERANCE, SlotFrame};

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

/// An opening that takes a barricade.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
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

/// Whether a barricade of this build, with its pivot here, is in the slot.
pub(super) fn fills(build: Build, pivot: Vec3, slot: &SlotFrame) -> bool {
    build.slot() == Some(slot.kind)
        && (slot.center.distance(pivot) <= SLOT_TOLERANCE
            || (build == Build::Fortification && slot.frames(pivot, SLOT_TOLERANCE)))
}

impl World {
    /// A piece's slots. One that doesn't exist has none.
    pub fn slots(&self, id: PieceId) -> Vec<Slot> {
        let describe = |slot: SlotFrame| Slot {
            kind: slot.kind,
            position: slot.center,
            yaw: slot.yaw,
            pieces: self.occupants(&slot).map(|piece| piece.id).collect(),
        };
        self.get(id).into_iter().flat_map(Piece::slots).map(describe).collect()
    }

    /// Each of a piece's corners, edges and slots, with the other pieces there.
    pub fn links(&self, id: PieceId) -> Vec<Link> {
        let Some(piece) = self.get(id) else { return Vec::new() };
        let others = |corner: &Vec3| self.store().at_corner(*corner).filter(|other| other.id != id).collect();
        let at_corners: Vec<Vec<&Piece>> = piece.corners().iter().map(others).collect();

        let mut links = Vec::new();
        for (index, others) in (0..).zip(&at_corners) {
            links.push(Link { kind: LinkKind::Corner, index, pieces: others.iter().map(|other| other.id).collect() });
        }
        for (index, &[from, to]) in (0..).zip(piece.model().edges()).filter(|_| !at_corners.is_empty()) {
            let at_both = at_corners[from].iter().filter(|other| at_corners[to].iter().any(|it| it.id == other.id));
            links.push(Link { kind: LinkKind::Edge, index, pieces: at_both.map(|other| other.id).collect() });
        }
        let slots = (0..).zip(self.slots(id));
        links.extend(slots.map(|(index, slot)| Link { kind: LinkKind::Slot, index, pieces: slot.pieces }));
        links
    }

    /// The barricades in a slot, in id order.
    pub(crate) fn occupants(&self, slot: &SlotFrame) -> impl Iterator<Item = &Piece> + use<'_> {
        let slot = *slot;
        let spread = if slot.kind == SlotKind::Window { slot.opening.max_element() / 2.0 } else { 0.0 };
        let near = self.store().near(Aabb::around(slot.center, spread + SLOT_TOLERANCE));
        near.filter(move |piece| piece.build().is_some_and(|build| fills(build, piece.position, &slot)))
    }
}
