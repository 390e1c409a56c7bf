//! The workshop items that a server installs.

use rustc_hash::FxHashMap;

use crate::Problem;
use crate::unturned::NamedFile;
use crate::unturned::text::{Node, decode, parse_json};

/// The place of each id in the `File_IDs` of a `WorkshopDownloadConfig.json`.
pub(super) fn read_download_order(file: &NamedFile) -> Result<FxHashMap<String, usize>, Problem> {
    let text = decode(&file.path, &file.bytes).map_err(|error| file.problem(error.message))?;
    let root = parse_json(&text).map_err(|error| error.to_problem(&file.path))?;
    let ids = root.get("File_IDs").map(Node::children).unwrap_or_default();
    // An id that is listed twice is installed the first time.
    Ok(ids
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(place, id)| Some((id.whole_number::<u64>()?.to_string(), place)))
        .collect())
}
