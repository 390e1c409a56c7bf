//! What a server's files are to the game, going by where they lie.

mod commands;
mod downloads;
mod path;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::commands::Difficulty;
use self::commands::{Commands, DEFAULT_MAP};
use self::downloads::read_download_order;
pub(super) use self::path::{Entry, split_folder};
use self::path::{folders_to, normal_folder, server_and_map};
use super::NamedFile;
use crate::Problem;

pub(super) const COMMANDS: &str = "commands.dat";
const DOWNLOAD_LIST: &str = "workshopdownloadconfig.json";
/// Steam keeps Unturned's downloads in a folder with the game's number.
const DOWNLOADS: &str = "304930";

/// How a file came to a server, in the order of loading. Stock items come just before the live map's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// A download that the server doesn't ask for, and so doesn't load.
    Unlisted,
    /// In none of the places that a server searches, so the path doesn't tell.
    Loose,
    /// Installed by hand, or part of another map.
    ByHand,
    LiveMap,
    /// With its place in the server's list.
    Download(usize),
}

/// One server's files.
pub(super) struct Folder<'a> {
    pub entries: Vec<Entry<'a>>,
    pub mode: Difficulty,
    /// In lower case.
    map: String,
    /// The folder of the save that is being opened.
    save: Option<String>,
    /// The save's folder, or else the server's. The folders on the way to it can be called anything.
    home: String,
    /// The folders that have a `Level.dat`.
    maps: FxHashSet<String>,
    /// `None` where it is not known which downloads are installed.
    download_order: Option<FxHashMap<String, usize>>,
}

impl<'a> Folder<'a> {
    /// Takes the files of the server that has the save in `save_folder`, whose map then counts as the live one.
    pub fn new(files: &'a [NamedFile], save_folder: Option<&str>, problems: &mut Vec<Problem>) -> Self {
        let save = save_folder.map(normal_folder);
        let mut entries: Vec<_> = files.iter().map(Entry::new).collect();
        let level = save.as_deref().and_then(server_and_map);
        if let Some((own, _)) = level {
            let servers = entries.iter().filter_map(server_of).filter(|server| !own.starts_with(server));
            let others: FxHashSet<String> = servers.map(String::from).collect();
            entries.retain(|entry| !folders_to(&entry.folder).any(|folder| others.contains(folder)));
        }
        let outermost = entries.iter().filter_map(server_of).min_by_key(|server| server.len());
        let home = save.as_deref().or(outermost).unwrap_or_default().to_owned();
        let saved_map = level.map(|(_, map)| map.to_owned());
        let maps = entries.iter().filter(|entry| entry.name == "level.dat").map(|entry| entry.folder.clone()).collect();
        let mut folder =
            Self { entries, mode: Difficulty::Normal, map: String::new(), save, home, maps, download_order: None };

        let file = folder.own_file(COMMANDS);
        let Commands { map, mode } = file.map(|file| Commands::read(file, problems)).unwrap_or_default();
        (folder.map, folder.mode) = (saved_map.unwrap_or_else(|| map.to_lowercase()), mode);
        if let Some(file) = file.filter(|_| folder.map != map.to_lowercase()) {
            let message = format!("By {}, the server's map is {map}, so this save may be a leftover", file.path);
            problems.push(file.problem(message));
        }
        let order = folder.own_file(DOWNLOAD_LIST).map(read_download_order);
        folder.download_order = order.and_then(|order| order.map_err(|problem| problems.push(problem)).ok());
        folder
    }

    pub fn source_of(&self, folder: &str) -> Source {
        folders_to(folder).filter(|folder| !self.home.starts_with(folder)).fold(Source::Loose, |source, folder| {
            let (parent, name) = split_folder(folder);
            match (source, split_folder(parent).1, name) {
                (_, DOWNLOADS, id) => match &self.download_order {
                    Some(order) => order.get(id).map_or(Source::Unlisted, |&place| Source::Download(place)),
                    None => Source::Download(0),
                },
                (Source::Unlisted, ..) => source,
                (_, parent, _) if parent == "maps" && source == Source::Loose || self.maps.contains(folder) => {
                    if name == self.map { Source::LiveMap } else { Source::ByHand }
                }
                (Source::Loose, _, "bundles") | (Source::Loose, "workshop", "content") => Source::ByHand,
                _ => source,
            }
        })
    }

    /// The id of the download that a folder is part of.
    pub fn download_of(folder: &str) -> Option<&str> {
        folder.split('/').skip_while(|&name| name != DOWNLOADS).nth(1)
    }

    pub fn has_save(&self) -> bool {
        self.save.is_some()
    }

    /// Whether the save is in this folder, or below it.
    pub fn is_above_save(&self, folder: &str) -> bool {
        self.save.as_ref().is_some_and(|save| save.starts_with(folder))
    }

    /// Whether a file there belongs to a map or a mod, and not to the server itself.
    pub fn is_content(&self, folder: &str) -> bool {
        self.source_of(folder) != Source::Loose
    }

    /// Of the folders that might be the server's: the nearest above the save, or else the only one.
    pub fn own_among<'f>(&self, folders: impl Iterator<Item = &'f str>) -> Option<&'f str> {
        let folders: Vec<_> = folders.collect();
        if self.save.is_none() {
            return folders.into_iter().min_by_key(|folder| folder.matches('/').count());
        }
        let above = folders.iter().filter(|folder| self.is_above_save(folder)).max_by_key(|folder| folder.len());
        above.or(folders.first().filter(|&first| folders.iter().all(|folder| folder == first))).copied()
    }

    /// The live map's `Config.json`.
    pub fn map_config(&self) -> Option<&'a NamedFile> {
        let is_live = |folder: &str| split_folder(folder).1 == self.map && self.source_of(folder) == Source::LiveMap;
        let configs = self.entries.iter().filter(|entry| entry.name == "config.json" && is_live(&entry.folder));
        configs.min_by_key(|entry| (!self.maps.contains(&entry.folder), &entry.folder)).map(|entry| entry.file)
    }

    fn own_file(&self, name: &str) -> Option<&'a NamedFile> {
        let named = || self.entries.iter().filter(|entry| entry.name == name);
        let own = self.own_among(named().filter_map(server_of))?;
        named().find(|entry| server_of(entry) == Some(own)).map(|entry| entry.file)
    }
}

/// The server's folder, if this is a file that only a server has.
fn server_of<'e>(entry: &'e Entry) -> Option<&'e str> {
    match (split_folder(&entry.folder), entry.name.as_str()) {
        ((server, "server" | ""), COMMANDS) => Some(server),
        (_, DOWNLOAD_LIST) => Some(&entry.folder),
        _ => None,
    }
}

/// Which of these folders of saves the server runs, going by its `Server/Commands.dat` among the files.
///
/// `None` if there is no such file, if that map has no save, or if the saves are not all in one server's folder.
pub fn find_live_save(save_folders: &[&str], files: &[NamedFile]) -> Option<usize> {
    let saves: Vec<_> = save_folders.iter().copied().map(normal_folder).collect();
    let entries: Vec<_> = files.iter().map(Entry::new).collect();
    let commands = entries.iter().filter(|entry| entry.name == COMMANDS);
    let (server, file) = commands
        .filter_map(|entry| Some((server_of(entry)?, entry.file)))
        .filter(|(server, _)| saves.iter().all(|save| save.starts_with(server)))
        .max_by_key(|(server, _)| server.len())?;
    let map = Commands::read(file, &mut Vec::new()).map.to_lowercase();
    let save_of = |map: &str| saves.iter().position(|save| server_and_map(save) == Some((server, map)));
    let is_installed = entries.iter().any(|entry| entry.name == "level.dat" && split_folder(&entry.folder).1 == map);
    save_of(&map).or_else(|| save_of(&DEFAULT_MAP.to_lowercase()).filter(|_| !is_installed))
}
