//! Unturned's files: saves, region files, item files and server configs. `formats` exports what is public of it.

mod area;
mod base_numbers;
mod blobs;
mod bytes;
mod compare;
mod config;
mod export;
mod folder;
mod game;
mod import;
mod inside;
mod items;
mod level;
mod map;
mod named_file;
mod party;
mod percent;
mod records;
mod regions;
mod report;
mod server;
mod sniff;
mod stored_item;
mod text;
mod upkeep;

pub use area::Area;
pub(crate) use blobs::{is_sound, name_of_game_file};
pub use compare::{
    BaseChanges, ChangeCounts, ChangeKind, Collision, Copied, CopyOptions, Diff, Difference, OwnerChanges, copy_base,
    diff_worlds,
};
pub use config::read_game_config;
pub use export::{Export, Loss, LossOption, Losses};
pub use folder::{Difficulty, find_live_save};
pub use game::{GameSave, ReadOptions, WriteOptions, read_game_save, write_game_save};
pub use inside::{
    Contents, ContentsCount, Found, Holder, Inside, InsideOptions, Match, Search, Stash, Thing, count_contents,
    look_inside, search_world,
};
pub use items::read_item_files;
pub use level::{GameGroup, GameVehicle, read_groups, read_vehicles};
pub use map::{GameMap, MapFrame, Picture, read_map};
pub use named_file::NamedFile;
pub use records::record_losses;
pub use regions::{read_region_files, write_region_files};
pub use report::{FileDamage, FileReport, Import, ImportReport};
pub use server::{ServerFiles, ServerOptions, read_server_files};
pub use stored_item::StoredItem;
pub use upkeep::{
    BaseSurvey, CleanUpOptions, Cleaned, DecayForecast, HandOverOptions, HandedOver, ItemCount, OwnerCount,
    PruneFilter, Pruning, SaveInfo, SkyBridge, Summary, clean_up, forecast_decay, hand_over, prune, read_keep_list,
    select_for_pruning, summarize, survey_bases,
};
