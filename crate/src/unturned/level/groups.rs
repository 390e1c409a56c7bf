use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::unturned::NamedFile;
use crate::unturned::bytes::Cursor;

/// A group that players made in the game. Steam's groups have no name there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct GameGroup {
    /// As pieces have it.
    pub id: String,
    /// A player's text, which by default holds the founder's name.
    pub name: String,
    /// How many members it has.
    pub members: u32,
}

/// Reads `Groups.dat`, and skips the entries that the game does.
pub fn read_groups(file: &NamedFile) -> Result<Vec<GameGroup>, Error> {
    super::read_whole(file, 1..=3, |cursor, version| {
        let (_next_id, count) = (cursor.u64()?, cursor.when(version >= 2, Cursor::u32)?);
        let (mut groups, mut seen) = (Vec::new(), FxHashSet::default());
        for _ in 0..count.unwrap_or(0) {
            let (id, name, members) = (cursor.u64()?, cursor.short()?, cursor.u32()?);
            if !name.is_empty() && members > 0 && seen.insert(id) {
                groups.push(GameGroup { id: id.to_string(), name: String::from_utf8_lossy(name).into(), members });
            }
        }
        Some(groups)
    })
}
