//! A list of pieces: a table of their items, a table of their parties, a count, and a row for each.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::items::StoredItem;
use super::rows::{RowReader, RowWriter};

use crate::Error;
use crate::catalog::{Catalog, Definition, Kind};
use crate::encoding::{Reader, put, variant};
use crate::world::{Loader, Owner, OwnerType, Party, Piece, Settings, Template};

#[derive(Serialize, Deserialize)]
struct StoredParty<'a> {
    /// Its type and id.
    #[serde(borrow)]
    owner: Option<(u8, &'a str)>,
    group: Option<&'a str>,
}

/// A list of pieces that needs nothing else to be read. Pieces in id order take the least room.
#[derive(Default)]
pub(crate) struct PieceWriter {
    /// Those that its pieces use, in the order of their first use.
    pub definitions: Vec<Definition>,
    items: Table,
    parties: Table,
    rows: RowWriter,
}

impl PieceWriter {
    pub fn of(pieces: &mut dyn Iterator<Item = &Piece>) -> Self {
        let mut list = Self::default();
        for piece in pieces {
            let (template, party) = (&*piece.template, &*piece.party);
            let item = list.items.index(std::ptr::from_ref(template).addr(), &|out| {
                put(out, &(template.kind as u8, StoredItem::of(&template.definition())));
            });
            if item as usize == list.definitions.len() {
                list.definitions.push(template.definition());
            }
            let party = list.parties.index(std::ptr::from_ref(party).addr(), &|out| {
                let owner = party.owner.as_ref().map(|owner| (owner.kind as u8, owner.id.as_str()));
                put(out, &StoredParty { owner, group: party.group.as_deref() });
            });
            list.rows.put(piece, item, party);
        }
        list
    }

    /// Whether a reader of version 1 would not understand it.
    pub fn is_extended(&self) -> bool {
        self.rows.has_extras || self.definitions.iter().any(Definition::has_extras)
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        self.items.write(out);
        self.parties.write(out);
        self.rows.write(out);
    }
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

/// What a [`PieceWriter`] wrote, read up to its rows.
pub(crate) struct PieceReader {
    items: Vec<(Definition, Kind)>,
    parties: Vec<Arc<Party>>,
    count: u32,
}

impl PieceReader {
    /// Nothing is reserved on the word of a count. `given` may have the stock items that this build lacks.
    pub fn open(reader: &mut Reader, given: Option<&Catalog>) -> Result<Self, Error> {
        let (mut items, mut parties) = (Vec::new(), Vec::new());
        for _ in 0..reader.take::<u32>()? {
            let (kind, item) = reader.take::<(u8, StoredItem)>()?;
            items.push((item.restore(given)?, variant(kind, Kind::from_byte)?));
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
    pub fn definitions(&self) -> Vec<Definition> {
        self.items.iter().map(|(item, _)| item.clone()).collect()
    }

    /// Reads the rows into a new world.
    pub fn load(self, reader: &mut Reader, loader: &mut Loader) -> Result<(), Error> {
        loader.expect(self.count as usize)?;
        let templates = self.templates(&loader.settings);
        let mut rows = RowReader::new(&templates, &self.parties);
        (0..self.count).try_for_each(|_| loader.add(rows.take(reader)?))
    }

    /// Reads a whole list as checked pieces, for a world that exists.
    pub fn read(reader: &mut Reader, settings: &Settings) -> Result<Vec<Piece>, Error> {
        let list = Self::open(reader, Some(&settings.catalog))?;
        let templates = list.templates(settings);
        let mut rows = RowReader::new(&templates, &list.parties);
        (0..list.count).map(|_| rows.take(reader).and_then(|piece| piece.validate().map(|()| piece))).collect()
    }

    fn templates(&self, settings: &Settings) -> Vec<Arc<Template>> {
        self.items.iter().map(|(definition, kind)| settings.template_of(definition, *kind)).collect()
    }
}
