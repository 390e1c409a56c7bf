//! Unturned's `Structures.dat` and `Barricades.dat`.

mod angles;
mod damage;
mod file;
mod identify;
mod instance_ids;
mod layout;
mod read;
mod record;
mod recover;
mod redirects;
mod state;
mod storage;
mod vehicles;
mod write;

pub(crate) use self::file::is_sound_source;
pub(crate) use self::identify::name_of_save;
pub(super) use self::layout::{Layout, region_of};
pub use self::read::{ReadOptions, read_game_save};
pub(super) use self::record::{Asset, NEVER_INACTIVE};
pub(super) use self::recover::is_likely_date;
pub(super) use self::state::{convert_state, holds_items, upgrade_if_old};
pub(super) use self::storage::{PARTY_SIZE, Storage, Stored};
pub(super) use self::vehicles::{Aboard, count_on_vehicles, edit_on_vehicles, on_vehicles};
pub use self::write::{WriteOptions, write_game_save};

/// The two files of a level. Either can be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameSave<Bytes> {
    /// `Structures.dat`.
    pub structures: Option<Bytes>,
    /// `Barricades.dat`.
    pub barricades: Option<Bytes>,
}
