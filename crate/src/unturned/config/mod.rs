//! The building rules in a server's `Config.txt` or `Config.json`. Nothing else is kept: they can hold a login token.

mod file;
mod settings;
mod slips;

use self::file::ConfigFile;
use self::settings::Settings;
use super::NamedFile;
use super::folder::{Difficulty, Entry, Folder};
use crate::world::Rules;
use crate::{Error, Problem};

/// The `vanilla` rules, with the config's decay times and multipliers. A value that cannot be read counts as absent.
pub fn read_game_config(file: &NamedFile, difficulty: Difficulty) -> Result<Rules, Error> {
    Ok(read_chosen(file, difficulty, &mut Vec::new())?.rules())
}

/// The rules that a server plays by, and the path of the first file that has a say in them.
///
/// It fails only if the config that was `chosen` over the server's own cannot be read.
pub(super) fn read_rules(
    folder: &Folder,
    chosen: Option<&NamedFile>,
    problems: &mut Vec<Problem>,
) -> Result<Option<(Rules, String)>, Error> {
    let own = match (chosen, &folder.entries[..]) {
        (Some(file), _) => Some((read_chosen(file, folder.mode, problems)?, file)),
        (None, [entry @ Entry { file, .. }]) if is_config(entry) && !folder.has_save() => {
            let settings = read_chosen(file, folder.mode, problems);
            reported(settings, file, problems).map(|settings| (settings, *file))
        }
        (None, _) => read_own(folder, problems),
    };
    let map = folder.map_config().and_then(|file| {
        let overrides = reported(ConfigFile::found(file), file, problems)?.overrides(folder.mode, problems);
        (overrides != Settings::default()).then_some((overrides, file))
    });
    let all = own.into_iter().chain(map).reduce(|(own, file), (overrides, _)| (own.or(overrides), file));
    Ok(all.map(|(settings, file)| (settings.rules(), file.path.clone())))
}

fn read_chosen(file: &NamedFile, mode: Difficulty, problems: &mut Vec<Problem>) -> Result<Settings, Error> {
    let config = ConfigFile::chosen(file)?;
    Ok(config.settings(config.has_modes().then_some(mode), problems))
}

/// Reads the one config that the server does.
fn read_own<'a>(folder: &Folder<'a>, problems: &mut Vec<Problem>) -> Option<(Settings, &'a NamedFile)> {
    let configs = || folder.entries.iter().filter(|entry| is_config(entry) && !folder.is_content(&entry.folder));
    let own = folder.own_among(configs().map(|entry| entry.folder.as_str()))?;
    let named = |name: &str| {
        let matching = configs().filter(|entry| entry.folder == own && without_copy_number(&entry.name) == name);
        matching.min_by_key(|entry| entry.name.len()).map(|entry| entry.file)
    };
    let (json, of_mode) =
        (named("config.json"), named(&format!("config_{}difficulty.txt", folder.mode.name()).to_lowercase()));
    let Some(file) = named("config.txt").or(json.and(of_mode)).or(json) else {
        let advice = "is ignored: the game reads it only while there is a Config.json beside it";
        problems.extend(of_mode.map(|file| file.problem(format!("{} {advice}", file.path))));
        return None;
    };
    // A map has a Config.json too, about other things.
    let config = reported(ConfigFile::found(file), file, problems).filter(|it| !it.is_json() || it.has_sections())?;
    Some((config.settings(config.is_json().then_some(folder.mode), problems), file))
}

fn is_config(Entry { name, .. }: &Entry) -> bool {
    name.starts_with("config") && [".txt", ".json"].iter().any(|extension| name.ends_with(extension))
}

/// A browser adds " (1)" to the name of a second download.
fn without_copy_number(name: &str) -> String {
    let parts = name.split_once('(').and_then(|(stem, rest)| Some((stem, rest.split_once(')')?)));
    match parts {
        Some((stem, (number, extension))) if number.parse::<u32>().is_ok() => format!("{}{extension}", stem.trim_end()),
        _ => name.into(),
    }
}

fn reported<T>(result: Result<T, Error>, file: &NamedFile, problems: &mut Vec<Problem>) -> Option<T> {
    result.map_err(|error| problems.push(file.problem(error.message))).ok()
}
