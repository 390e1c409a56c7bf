//! Paths as Windows compares them: in any letter case, and with either kind of slash.

use crate::unturned::NamedFile;

/// A file, with its folder and name in lower case.
pub(in crate::unturned) struct Entry<'a> {
    pub file: &'a NamedFile,
    /// With its last slash, or empty.
    pub folder: String,
    pub name: String,
}

impl<'a> Entry<'a> {
    pub fn new(file: &'a NamedFile) -> Self {
        let (folder, name) = file.folder_and_name();
        Self { file, folder: normal_folder(folder), name: name.to_lowercase() }
    }
}

pub(super) fn normal_folder(folder: &str) -> String {
    let names = folder.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."));
    names.map(|name| name.to_lowercase() + "/").collect()
}

/// The folder that this one is in, and its own name.
pub(in crate::unturned) fn split_folder(folder: &str) -> (&str, &str) {
    let path = folder.trim_end_matches('/');
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// Each folder on the way to this one, the outermost first.
pub(super) fn folders_to(folder: &str) -> impl Iterator<Item = &str> {
    folder.match_indices('/').map(|(slash, _)| &folder[..=slash])
}

/// For `<server>/Level/<map>/`: the server's folder and the map.
pub(super) fn server_and_map(save_folder: &str) -> Option<(&str, &str)> {
    let (levels, map) = split_folder(save_folder);
    let (server, name) = split_folder(levels);
    (name == "level").then_some((server, map))
}
