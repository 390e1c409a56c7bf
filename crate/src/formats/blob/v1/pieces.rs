//! A list of pieces: a table of their items, a table of their parties, a count, and a row for each.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::items::StoredItem;
use super::rows::{RowReader, RowWriter};
use super::{Reader, put, variant};
use crate::Error;
use crate::catalog::{Item, Kind};
use crate::world::{Archetype, Loader, Owner, OwnerType, Party, Piece};

#[derive(Serialize, Deserialize)]
struct StoredParty<'a> {
    /// Its type and id.
    #[serde(borrow)]
    owner: Option<(u8, &'a str)>,
    group: Option<&'a str>,
}

/// Appends a list of pieces that needs nothing else to be read. Pieces in id order take the least room.
pub(crate) fn put_pieces(out: &mut Vec<u8>, pieces: &mut dyn Iterator<Item = &Piece>) {
    let (mut items, mut parties, mut rows) = (Table::default(), Table::default(), RowWriter::default());
    for piece in pieces {
        let (archetype, party) = (&*piece.archetype, &*piece.party);
        let item = items.index(std::ptr::from_ref(archetype).addr(), &|out| {
            put(out, &(archetype.kind as u8, StoredItem::of(&archetype.item)));
        });
        let party = parties.index(std::ptr::from_ref(party).addr(), &|out| {
            let owner = party.owner.as_ref().map(|owner| (owner.kind as u8, owner.id.as_str()));
            put(out, &StoredParty { owner, group: party.group.as_deref() });
        });
        rows.put(piece, item, party);
    }
    items.write(out);
    parties.write(out);
    rows.write(out);
}

/// Numbers distinct values in the order of their first use.
#[derive(Default)]
struct Table {
    entries: Vec<u8>,
    /// Equal values can have different addresses, so this has the last word.
    by_content: FxHashMap<Vec<u8>, u32>,
    by_address: FxHashMap<usize, u32>,
    last: (usize, u32),
}

impl Table {
    #[inline]
    fn index(&mut self, address: usize, encode: &dyn Fn(&mut Vec<u8>)) -> u32 {
        if address != self.last.0 {
            let known = self.by_address.get(&address).copied();
            self.last = (address, known.unwrap_or_else(|| self.add(address, encode)));
        }
        self.last.1
    }

    #[cold]
    fn add(&mut self, address: usize, encode: &dyn Fn(&mut Vec<u8>)) -> u32 {
        let (mut content, next) = (Vec::new(), self.by_content.len() as u32);
        encode(&mut content);
        let index = *self.by_content.entry(content).or_insert_with_key(|content| {
            self.entries.extend_from_slice(content);
            next
        });
        self.by_address.insert(address, index);
        index
    }

    fn write(&self, out: &mut Vec<u8>) {
        put(out, &(self.by_content.len() as u32));
        out.extend_from_slice(&self.entries);
    }
}

/// What [`put_pieces`] wrote, read up to its rows.
pub(crate) struct PieceList {
    items: Vec<(Arc<Item>, Kind)>,
    parties: Vec<Arc<Party>>,
    count: u32,
}

impl PieceList {
    /// Nothing is reserved on the word of a count.
    pub fn open(reader: &mut Reader) -> Result<Self, Error> {
        let (mut items, mut parties) = (Vec::new(), Vec::new());
        for _ in 0..reader.take::<u32>()? {
            let (kind, item) = reader.take::<(u8, StoredItem)>()?;
            items.push((item.restore()?, variant(kind, Kind::from_byte)?));
        }
        for _ in 0..reader.take::<u32>()? {
            let StoredParty { owner, group } = reader.take()?;
            let owner =
                owner.map(|(kind, id)| variant(kind, OwnerType::from_byte).map(|kind| Owner { kind, id: id.into() }));
            let party = Party { owner: owner.transpose()?, group: group.map(Into::into) };
            party.validate()?;
            parties.push(Arc::new(party));
        }
        Ok(Self { items, parties, count: reader.take()? })
    }

    /// The definitions that its pieces use.
    pub fn items(&self) -> Vec<Arc<Item>> {
        self.items.iter().map(|(item, _)| item.clone()).collect()
    }

    /// Reads the rows into a new world.
    pub fn load(self, reader: &mut Reader, loader: &mut Loader) -> Result<(), Error> {
        loader.expect(self.count as usize)?;
        let archetypes = self.archetypes(&mut |item, kind| loader.settings().archetype_of(item, kind));
        let mut rows = RowReader::new(&archetypes, &self.parties);
        (0..self.count).try_for_each(|_| loader.add(rows.take(reader)?))
    }

    /// Reads the rows as checked pieces, for a world that exists.
    pub fn read(
        self,
        reader: &mut Reader,
        archetype: &mut dyn FnMut(&Arc<Item>, Kind) -> Arc<Archetype>,
    ) -> Result<Vec<Piece>, Error> {
        let (archetypes, mut pieces) = (self.archetypes(archetype), Vec::new());
        let mut rows = RowReader::new(&archetypes, &self.parties);
        for _ in 0..self.count {
            let piece = rows.take(reader)?;
            piece.validate()?;
            pieces.push(piece);
        }
        Ok(pieces)
    }

    fn archetypes(&self, archetype: &mut dyn FnMut(&Arc<Item>, Kind) -> Arc<Archetype>) -> Vec<Arc<Archetype>> {
        self.items.iter().map(|(item, kind)| archetype(item, *kind)).collect()
    }
}
