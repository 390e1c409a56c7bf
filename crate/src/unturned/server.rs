//! The items and the rules that a server's files give.

use super::NamedFile;
use super::config::read_rules;
use super::folder::{Difficulty, Folder};
use super::items::read_items;
use crate::catalog::Catalog;
use crate::world::Rules;
use crate::{Error, Problem};

/// How to read a server's files.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ServerOptions<'a> {
    /// The folder of the save that they are for. It tells which server and map are meant.
    pub save_folder: Option<&'a str>,
    /// Default: the one in `Commands.dat`, or else `Normal`.
    pub mode: Option<Difficulty>,
    /// The config to read instead of the server's own.
    pub config: Option<&'a NamedFile>,
    /// Outside the folders that a server searches, also takes a folder of `.dat` files that are not named after it.
    pub any_name: bool,
}

/// What a server's files say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerFiles {
    /// The catalog that was given, with the mods' items.
    pub catalog: Catalog,
    /// `None` if no file has a say in them.
    pub rules: Option<Rules>,
    /// The path of the server's config, or else of the map's.
    pub config: Option<String>,
    /// Files that cannot be read, lines that the game ignores, and items that share an id.
    pub problems: Vec<Problem>,
}

/// Reads the item files and settings among a server's files, as the game does. A bad file is reported, and doesn't
/// stop the rest: the only error is that of `options.config`.
pub fn read_server_files(catalog: &Catalog, files: &[NamedFile], options: ServerOptions) -> Result<ServerFiles, Error> {
    let mut problems = Vec::new();
    let mut folder = Folder::new(files, options.save_folder, &mut problems);
    folder.mode = options.mode.unwrap_or(folder.mode);
    let (rules, config) = read_rules(&folder, options.config, &mut problems)?.unzip();
    let catalog = read_items(catalog, &folder, options.any_name, &mut problems);
    Ok(ServerFiles { catalog, rules, config, problems })
}
