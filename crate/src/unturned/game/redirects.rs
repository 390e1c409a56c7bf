//! The records that name a redirector. Their pieces are of its target, but are written back as they were read.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::record::Asset;
use crate::unturned::bytes::Cursor;
use crate::world::{Piece, PieceId};

/// By piece: how its record named its item, and the GUID of the item that this stood for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Redirects(BTreeMap<PieceId, (Asset, [u8; 16])>);

impl Redirects {
    /// Remembers the name in a piece's record, if that is not its item's own.
    pub fn note(&mut self, piece: &Piece, stored: Asset, layout: Layout) {
        if let Some(target) = piece.item().guid.filter(|_| Asset::of(piece.item(), layout) != Some(stored)) {
            self.0.insert(piece.id, (stored, target.0));
        }
    }

    /// The name in a piece's record, for as long as it has the item that it was read with.
    pub fn get(&self, piece: &Piece) -> Option<Asset> {
        let &(stored, target) = self.0.get(&piece.id)?;
        (piece.item().guid?.0 == target).then_some(stored)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reads to the end. Blobs hold these bytes, so their layout must not change.
    pub fn read(cursor: &mut Cursor, layout: Layout) -> Option<Self> {
        let mut redirects = Self::default();
        while !cursor.rest().is_empty() {
            let id = cursor.u32()?;
            let stored = if layout.has_guids() { Asset::Guid(cursor.array()?) } else { Asset::Legacy(cursor.u16()?) };
            redirects.0.insert(id, (stored, cursor.array()?));
        }
        Some(redirects)
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        for (id, (stored, target)) in &self.0 {
            out.extend(id.to_le_bytes());
            match stored {
                Asset::Guid(guid) => out.extend(guid),
                Asset::Legacy(number) => out.extend(number.to_le_bytes()),
            }
            out.extend(target);
        }
    }
}
