//! Unturned's files: saves, region files, item files and server configs. `formats` exports what is public of it.

mod blobs;
mod bytes;
mod config;
mod export;
mod folder;
mod game;
mod import;
mod items;
mod named_file;
mod percent;
mod records;
mod regions;
mod report;
mod server;
mod sniff;
mod text;
mod upkeep;

pub(crate) use blobs::{is_sound, name_of_game_file};
pub use config::read_game_config;
pub use export::{Export, Loss, LossOption, Losses};
pub use folder::{Difficulty, find_live_save};
pub use game::{GameSave, ReadOptions, WriteOptions, read_game_save, write_game_save};
pub use items::read_item_files;
pub use named_file::NamedFile;
pub use records::record_losses;
pub use regions::{read_region_files, write_region_files};
pub use report::{FileDamage, FileReport, Import, ImportReport};
pub use server::{ServerFiles, ServerOptions, read_server_files};
pub use upkeep::{
    Area, DecayForecast, ItemCount, OwnerCount, PruneFilter, Pruning, SaveInfo, Summary, forecast_decay, prune,
    select_for_pruning, summarize,
};
