//! The stock catalog. `source.json` is for people; the test below packs it, so that no build needs a JSON parser.
//!
//! A blob names a stock item by its key alone. `basewright/core` has only their fingerprints, which is enough to write
//! the same blobs.

use std::sync::LazyLock;

use xxhash_rust::xxh64::xxh64;

use super::{Catalog, Definition, Fields, Item, StoredSupply, StoredWeapon};
use crate::encoding::{Reader, encode};
use crate::{Error, ErrorCode};

pub(crate) const IS_BUILT_IN: bool = cfg!(any(feature = "wasm", not(feature = "wasm-core")));

const PACKED: &[u8] = include_bytes!("packed.bin");
const FINGERPRINTS: &[u8] = include_bytes!("fingerprints.bin");

static STOCK: LazyLock<Catalog> = LazyLock::new(|| unpack(PACKED).expect("the stock catalog is well formed"));

impl Catalog {
    /// The stock structures and barricades, with their ingredients and the weapons that raids use.
    pub fn stock() -> Self {
        if IS_BUILT_IN { STOCK.clone() } else { Self::empty() }
    }
}

fn unpack(packed: &[u8]) -> Result<Catalog, Error> {
    let (items, supplies, weapons): (Vec<Fields>, Vec<StoredSupply>, Vec<StoredWeapon>) = Reader::new(packed).take()?;
    let items = items.into_iter().map(Fields::restore).collect::<Result<Vec<_>, _>>()?;
    let supplies = supplies.into_iter().map(Into::into).collect();
    Ok(Catalog::empty().with(items)?.with_only(supplies, weapons.into_iter().map(Into::into).collect()))
}

fn fingerprint(item: &Item) -> [u8; 8] {
    xxh64(&encode(&Fields::of(item)), 0).to_le_bytes()
}

/// Whether it is a stock item, unchanged.
pub(crate) fn includes(definition: &Definition) -> bool {
    if IS_BUILT_IN {
        STOCK.definition(&definition.item.key).as_ref() == Some(definition)
    } else {
        !definition.has_extras() && FINGERPRINTS.as_chunks().0.contains(&fingerprint(&definition.item))
    }
}

/// The stock item of this key, or `None` if only a later release has it.
pub(crate) fn find(key: &str, given: Option<&Catalog>) -> Result<Option<Definition>, Error> {
    if IS_BUILT_IN {
        return Ok(STOCK.definition(key));
    }
    let found = given.and_then(|catalog| catalog.definition(key)).filter(includes);
    found.map(Some).ok_or_else(|| lacking(&format!("the stock item \"{key}\"")))
}

/// Refuses what builds on the whole stock catalog, where there is none.
pub(crate) fn require() -> Result<(), Error> {
    if IS_BUILT_IN { Ok(()) } else { Err(lacking("the stock catalog")) }
}

fn lacking(what: &str) -> Error {
    Error::new(ErrorCode::UnknownItem, format!("the world needs {what}, which basewright/core does not have"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::{Supply, Weapon};

    #[derive(serde::Deserialize)]
    struct Source {
        items: Vec<Item>,
        supplies: Vec<Supply>,
        weapons: Vec<Weapon>,
    }

    fn source() -> Source {
        serde_json::from_str(include_str!("source.json")).unwrap()
    }

    #[test]
    fn the_packed_files_hold_the_source() {
        let (Source { items, supplies, weapons }, stock) = (source(), Catalog::stock());
        assert!(stock.items().iter().map(|item| &**item).eq(&items));
        assert_eq!((stock.supplies(), stock.weapons()), (&supplies[..], &weapons[..]));
        assert_eq!(items.iter().flat_map(fingerprint).collect::<Vec<_>>(), FINGERPRINTS);
    }

    #[test]
    #[ignore = "it rewrites the packed files, for scripts/make-stock-catalog.mjs"]
    fn pack() {
        let Source { items, supplies, weapons } = source();
        let packed = encode(&(
            items.iter().map(Fields::of).collect::<Vec<_>>(),
            supplies.into_iter().map(StoredSupply::from).collect::<Vec<_>>(),
            weapons.into_iter().map(StoredWeapon::from).collect::<Vec<_>>(),
        ));
        std::fs::write("src/catalog/stock/packed.bin", packed).unwrap();
        std::fs::write("src/catalog/stock/fingerprints.bin", items.iter().flat_map(fingerprint).collect::<Vec<_>>())
            .unwrap();
    }
}
