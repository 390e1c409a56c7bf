//! Which files of a folder the game loads, and in which order.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::definition::Definition;
use crate::Problem;
use crate::sorting::sorted_by;
use crate::unturned::NamedFile;
use crate::unturned::folder::{COMMANDS, Entry, Folder, Source, split_folder};
use crate::unturned::text::{Node, decode, lines, parse_dat};

const DISPLAY_NAMES: &str = "english.dat";

/// A file that defines something.
pub(super) struct Loaded<'a> {
    pub file: &'a NamedFile,
    pub source: Source,
    pub definition: Definition,
}

/// The definitions, in the order of loading. `any_name` is that of `ServerOptions`.
pub(super) fn load<'a>(folder: &Folder<'a>, any_name: bool, problems: &mut Vec<Problem>) -> Vec<Loaded<'a>> {
    let (mut loaded, mut unlisted) = (Vec::new(), BTreeSet::new());
    for (source, entries) in by_folder(folder) {
        let path = entries[0].folder.as_str();
        let main = main_file(&entries);
        // A user who hands over a few files doesn't put each in a folder of its own.
        let is_heap = any_name && entries.iter().all(|entry| entry.name.ends_with(".dat"));
        let is_handed_over = is_heap || path.is_empty() || path.ends_with(".zip/") || folder.is_above_save(path);
        let display_name = read_display_name(&entries);
        for entry in entries.iter().filter(|entry| main.is_none_or(|main| main.name == entry.name)) {
            let is_loaded =
                main.is_some() || entry.name.ends_with(".asset") || source == Source::Loose && is_handed_over;
            if main.is_none() && [DISPLAY_NAMES, COMMANDS].contains(&entry.name.as_str()) {
                continue;
            }
            let (file, read) = (entry.file, read_definition(entry.file));
            let is_placeable = read.as_ref().is_ok_and(|it| it.as_ref().is_some_and(|it| it.item.kind().is_some()));
            match read {
                _ if source == Source::Unlisted => unlisted.extend(Folder::download_of(path).filter(|_| is_placeable)),
                _ if !is_loaded => problems.extend(is_placeable.then(|| misnamed(file))),
                Ok(Some(mut definition)) => {
                    problems.extend(definition.slips.iter().map(|slip| slip.to_problem(&file.path)));
                    definition.item.name.clone_from(&display_name);
                    loaded.push(Loaded { file, source, definition });
                }
                Ok(None) => {}
                Err(problem) => problems.push(problem),
            }
        }
    }
    problems.extend(unlisted.into_iter().map(not_listed));
    loaded
}

/// The `.dat` and `.asset` files of each folder. Where the file system's order would decide, that of the paths does.
fn by_folder<'e, 'a>(folder: &'e Folder<'a>) -> Vec<(Source, Vec<&'e Entry<'a>>)> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::new());
    for entry in folder.entries.iter().filter(|entry| entry.name.ends_with(".dat") || entry.name.ends_with(".asset")) {
        let place = *places.entry(&entry.folder).or_insert_with(|| {
            groups.push((folder.source_of(&entry.folder), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(entry);
    }
    // Loose files stay in the order in which they were given.
    for (_, entries) in groups.iter_mut().filter(|(source, _)| *source != Source::Loose) {
        *entries = sorted_by(std::mem::take(entries), |a: &&Entry, b| a.name.cmp(&b.name));
    }
    let rank = |(source, entries): &(Source, Vec<&'e Entry>)| {
        (*source, (*source != Source::Loose).then_some(&entries[0].folder))
    };
    sorted_by(groups, |a, b| rank(a).cmp(&rank(b)))
}

/// With one of these, no other file of the folder is loaded.
fn main_file<'e, 'a>(entries: &[&'e Entry<'a>]) -> Option<&'e Entry<'a>> {
    let name = Some(split_folder(&entries[0].folder).1).filter(|name| !name.is_empty())?;
    let names = [format!("{name}.asset"), format!("{name}.dat"), "asset.dat".into()];
    names.iter().find_map(|name| entries.iter().find(|entry| entry.name == *name)).copied()
}

fn read_display_name(entries: &[&Entry]) -> Option<String> {
    let file = entries.iter().find(|entry| entry.name == DISPLAY_NAMES)?.file;
    Some(parse_dat(&decode(&file.path, &file.bytes).ok()?).ok()?.get("Name").and_then(Node::text)?.into())
}

fn read_definition(file: &NamedFile) -> Result<Option<Definition>, Problem> {
    let text = decode(&file.path, &file.bytes).map_err(|error| file.problem(error.message))?;
    let has_key = |key: &str| {
        lines(&text)
            .any(|(line, _)| line.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(key)))
    };
    let root = match parse_dat(&text) {
        Err(_) if has_key("Type") && !has_key("Construct") && !has_key("Build") => return Ok(None),
        parsed => parsed.map_err(|error| error.to_problem(&file.path))?,
    };
    let definition = Definition::read(asset_name(file), &root).map_err(|error| error.to_problem(&file.path))?;
    if let Some(item) = definition.as_ref().map(|it| &it.item).filter(|item| item.kind().is_some()) {
        item.validate().map_err(|error| file.problem(error.within(&file.path).message))?;
    }
    Ok(definition)
}

/// The file's name without its extension, or its folder's for an `Asset.dat`.
fn asset_name(file: &NamedFile) -> &str {
    let (folder, name) = file.folder_and_name();
    let folder = folder.rsplit(['/', '\\']).next().filter(|folder| !folder.is_empty());
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    folder.filter(|_| stem.eq_ignore_ascii_case("Asset")).unwrap_or(stem)
}

fn misnamed(file: &NamedFile) -> Problem {
    file.problem(format!("{} is left out: the game loads a .dat file only if it is named after its folder", file.path))
}

fn not_listed(download: &str) -> Problem {
    Problem::new(format!(
        "The items of download {download} are left out, since WorkshopDownloadConfig.json doesn't list it. If another \
         mod needs it, the server does load it: then give its folder by itself"
    ))
}
