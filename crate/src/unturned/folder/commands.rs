//! The map and the mode in a server's `Commands.dat`. Nothing else is kept: it can hold passwords.

use crate::Problem;
use crate::names::named_enum;
use crate::unturned::NamedFile;
use crate::unturned::text::{TextError, decode, lines};

named_enum! {
    /// A server's mode, which chooses among its settings.
    Difficulty {
        Easy = "Easy",
        Normal = "Normal",
        Hard = "Hard",
    }
}

/// What a server runs when it is told no map, or one that it doesn't have.
pub(super) const DEFAULT_MAP: &str = "PEI";

pub(super) struct Commands {
    pub map: String,
    pub mode: Difficulty,
}

impl Default for Commands {
    fn default() -> Self {
        Self { map: DEFAULT_MAP.into(), mode: Difficulty::Normal }
    }
}

impl Commands {
    pub fn read(file: &NamedFile, problems: &mut Vec<Problem>) -> Self {
        let mut commands = Self::default();
        let text = decode(&file.path, &file.bytes).map_err(|error| problems.push(file.problem(error.message)));
        for (content, line) in lines(&text.unwrap_or_default()) {
            let (name, rest) = content.split_at(content.find([' ', '\t', '=', ':']).unwrap_or(content.len()));
            let value = rest.strip_prefix(' ').map(str::trim).filter(|value| !value.starts_with('='));
            match (name.to_ascii_lowercase().as_str(), value, value.and_then(Difficulty::from_name)) {
                ("map", Some(map), _) => commands.map = map.into(),
                ("map", ..) => problems.push(ignored(file, line, "Map, a space and the map's name")),
                ("mode", _, Some(mode)) => commands.mode = mode,
                ("mode", ..) => problems.push(ignored(file, line, "Mode, a space and Easy, Normal or Hard")),
                _ => {}
            }
        }
        commands
    }
}

fn ignored(file: &NamedFile, line: u32, form: &str) -> Problem {
    TextError::at(line, format!("the game ignores this line. Write {form}")).to_problem(&file.path)
}
