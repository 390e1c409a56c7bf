//! Reads the settings of one file: a server's config, or a map's overrides.

use super::settings::{SECTIONS, Settings, value_of};
use super::slips::{find_slips, ignored, unreadable};
use crate::codec::wrong_format;
use crate::unturned::NamedFile;
use crate::unturned::folder::Difficulty;
use crate::unturned::text::{Node, TextError, decode, lines, parse_dat, parse_json};
use crate::{Error, Problem};

const OTHER_SECTIONS: [&str; 11] = [
    "Animals",
    "Browser",
    "Events",
    "Gameplay",
    "Items",
    "Objects",
    "Players",
    "Server",
    "UnityEvents",
    "Vehicles",
    "Zombies",
];

pub(super) struct ConfigFile<'a> {
    pub path: &'a str,
    root: Node,
    is_json: bool,
}

impl<'a> ConfigFile<'a> {
    /// Reads a file in the syntax that its name calls for, as the game does.
    pub fn found(file: &'a NamedFile) -> Result<Self, Error> {
        Self::parse(file, &decode(&file.path, &file.bytes)?, has_extension(file, ".json"))
    }

    /// Reads a file that a user has chosen, whatever its name, and makes sure that it is a config.
    pub fn chosen(file: &'a NamedFile) -> Result<Self, Error> {
        let text = decode(&file.path, &file.bytes)?;
        let first = lines(&text).map(|(line, _)| line).find(|line| !line.is_empty() && !line.starts_with("//"));
        let looks_like_json = first.is_some_and(|line| line.starts_with(['{', '[']) || line.starts_with("/*"));
        let config = match Self::parse(file, &text, looks_like_json || first.is_none() && has_extension(file, ".json"))
        {
            Err(_) if has_extension(file, ".txt") => Self::parse(file, &text, false)?,
            read => read?,
        };
        if !config.has_sections() {
            let found = config.root.get("GUID").or(config.root.get("ID")).map(|_| "an item file");
            return Err(not_a_config(file, found));
        }
        Ok(config)
    }

    fn parse(file: &'a NamedFile, text: &str, is_json: bool) -> Result<Self, Error> {
        // An empty Config.txt means the defaults, but no program writes JSON so.
        if is_json && text.trim().is_empty() {
            return Err(not_a_config(file, Some("an empty file")));
        }
        let root = if is_json { parse_json(text) } else { parse_dat(text) };
        Ok(Self { path: &file.path, root: root.map_err(|error| error.to_error(&file.path))?, is_json })
    }

    /// Whether it is empty, or has any of the sections of a server's config.
    pub fn has_sections(&self) -> bool {
        let has = |name: &&str| self.root.get(name).is_some();
        let is_meant = !find_slips(&self.root).is_empty();
        self.root.children().is_empty()
            || is_meant
            || self.has_modes()
            || SECTIONS.iter().chain(&OTHER_SECTIONS).any(has)
    }

    pub fn is_json(&self) -> bool {
        self.is_json
    }

    pub fn has_modes(&self) -> bool {
        Difficulty::ALL.iter().any(|mode| self.root.get(mode.name()).is_some())
    }

    /// What a server's config sets: at its top, or in the section of a mode.
    pub fn settings(&self, mode: Option<Difficulty>, problems: &mut Vec<Problem>) -> Settings {
        let parent = mode.map_or(Some(&self.root), |mode| self.root.get(mode.name()));
        let mut slips = parent.map(find_slips).unwrap_or_default();
        if let Some(mode) = mode {
            let cause = format!("the game reads only the one inside {}", mode.name());
            slips.extend(SECTIONS.iter().filter_map(|name| Some(ignored(self.root.get(name)?, name, &cause))));
        }
        self.report(&slips, problems);
        let settings = Settings::collect(|section, key| value_of(key, parent?.get(section)?.get(key)?));
        // The game writes every key into its JSON, so only a changed one was chosen by anybody.
        if self.is_json { settings.without_defaults() } else { settings }
    }

    /// What a map's config sets in a mode.
    pub fn overrides(&self, mode: Difficulty, problems: &mut Vec<Problem>) -> Settings {
        let mut slips = Vec::new();
        let mut read = |list: &str| {
            let entries = self.root.get(list).map(Node::children).unwrap_or_default();
            Settings::collect(|section, key| {
                let name = format!("{section}.{key}");
                let miscased = entries.iter().filter(|node| node.key != name && node.key.eq_ignore_ascii_case(&name));
                slips.extend(miscased.map(|node| ignored(node, &node.key, &format!("it must be spelt {name}"))));
                let node = entries.iter().rfind(|node| node.key == name)?;
                let value = value_of(key, node);
                slips.extend(value.is_none().then(|| unreadable(node, key)));
                value
            })
        };
        let settings = read(&format!("{}Difficulty_Config_Overrides", mode.name())).or(read("Mode_Config_Overrides"));
        self.report(&slips, problems);
        settings
    }

    fn report(&self, slips: &[TextError], problems: &mut Vec<Problem>) {
        problems.extend(slips.iter().map(|slip| slip.to_problem(self.path)));
    }
}

fn has_extension(file: &NamedFile, extension: &str) -> bool {
    file.path.to_ascii_lowercase().ends_with(extension)
}

fn not_a_config(file: &NamedFile, found: Option<&str>) -> Error {
    wrong_format(&file.path, "a server's Config.txt or Config.json", found)
}
