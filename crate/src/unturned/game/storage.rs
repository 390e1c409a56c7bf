//! The state of a locker, a crate, a display or a sentry.

use crate::unturned::bytes::Cursor;

/// An owner and a group.
pub(in crate::unturned) const PARTY_SIZE: usize = 16;
/// A display's skin and effect.
const SKIN_SIZE: usize = 4;

const TURNED_ITEMS_SINCE: u8 = 8;
const TURNED_DISPLAYS_SINCE: u8 = 9;
const SKIN_DETAILS_SINCE: u8 = 13;

pub(in crate::unturned) struct Storage<'a> {
    version: u8,
    party: &'a [u8],
    pub items: Vec<Stored<'a>>,
    /// What follows the items. Only a display should have any.
    pub tail: &'a [u8],
}

/// An item in a storage or a trunk.
pub(in crate::unturned) struct Stored<'a> {
    cell: [u8; 2],
    turns: u8,
    pub id: u16,
    pub amount: u8,
    pub quality: u8,
    state: &'a [u8],
}

impl<'a> Stored<'a> {
    pub fn read(
        cursor: &mut Cursor<'a>,
        has_turns: bool,
        read_state: fn(&mut Cursor<'a>) -> Option<&'a [u8]>,
    ) -> Option<Self> {
        let (cell, turns) = (cursor.array()?, cursor.when(has_turns, Cursor::u8)?.unwrap_or(0));
        let (id, amount, quality) = (cursor.u16()?, cursor.u8()?, cursor.u8()?);
        Some(Self { cell, turns, id, amount, quality, state: read_state(cursor)? })
    }
}

impl<'a> Storage<'a> {
    /// `version` is that of `Barricades.dat`.
    pub fn read(state: &'a [u8], version: u8) -> Option<Self> {
        let mut cursor = Cursor::at(state, 0);
        let (party, count) = (cursor.take(PARTY_SIZE)?, cursor.u8()?);
        let items = (0..count).map(|_| Stored::read(&mut cursor, version >= TURNED_ITEMS_SINCE, Cursor::short));
        Some(Self { version, party, items: items.collect::<Option<_>>()?, tail: cursor.rest() })
    }

    pub fn is_alike_in(version: u8, other: u8) -> bool {
        let changes = [TURNED_ITEMS_SINCE, TURNED_DISPLAYS_SINCE, SKIN_DETAILS_SINCE];
        changes.iter().all(|&since| (version >= since) == (other >= since))
    }

    /// Whether its tail is a display's, to the last byte. The game reads missing fields as zeros.
    pub fn is_whole(&self) -> bool {
        let mut cursor = Cursor::at(self.tail, SKIN_SIZE);
        if self.version >= SKIN_DETAILS_SINCE && !(0..2).all(|_| cursor.is_at_end() || cursor.short().is_some()) {
            return false;
        }
        let has_skin = self.tail.is_empty() || self.tail.len() >= SKIN_SIZE;
        has_skin && cursor.rest().len() <= usize::from(self.version >= TURNED_DISPLAYS_SINCE)
    }

    /// Whether a version cannot say how some of its items lie.
    pub fn loses_turns_in(&self, version: u8) -> bool {
        version < TURNED_ITEMS_SINCE && self.items.iter().any(|item| item.turns != 0)
    }

    pub fn write(&self, version: u8) -> Vec<u8> {
        let mut out = self.party.to_vec();
        out.push(self.items.len() as u8);
        for item in &self.items {
            out.extend(item.cell);
            out.extend((version >= TURNED_ITEMS_SINCE).then_some(item.turns));
            out.extend(item.id.to_le_bytes());
            out.extend([item.amount, item.quality, item.state.len() as u8]);
            out.extend(item.state);
        }
        match self.tail.split_last().filter(|_| self.version >= TURNED_DISPLAYS_SINCE && self.tail.len() != SKIN_SIZE) {
            Some((&turn, start)) if self.version < SKIN_DETAILS_SINCE && version >= SKIN_DETAILS_SINCE => {
                out.extend([start, &[0, 0, turn]].concat());
            }
            Some((&turn, start)) if version < SKIN_DETAILS_SINCE => {
                out.extend(start.iter().take(SKIN_SIZE));
                out.extend((version >= TURNED_DISPLAYS_SINCE).then_some(turn));
            }
            _ => out.extend(self.tail),
        }
        out
    }
}
