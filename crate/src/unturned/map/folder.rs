//! The files of one map.

use crate::unturned::NamedFile;
use crate::unturned::folder::{Entry, split_folder};
use crate::{Error, ErrorCode};

/// A decoded PNG file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Its `bytes` are the red, green, blue and alpha of each pixel, row by row from the top.
    pub pixels: NamedFile,
    /// The pixels in a row.
    pub width: u32,
}

pub(super) struct MapFolder<'a> {
    /// By their paths from the map's folder, in lower case.
    files: Vec<(String, &'a NamedFile)>,
    pictures: Vec<(String, &'a Picture)>,
}

impl<'a> MapFolder<'a> {
    /// Also gives its `Level.dat`.
    pub fn choose(
        files: &'a [NamedFile],
        pictures: &'a [Picture],
        name: Option<&str>,
    ) -> Result<(Self, &'a NamedFile), Error> {
        let levels: Vec<Entry> = files.iter().map(Entry::new).filter(|entry| entry.name == "level.dat").collect();
        let name_of = |level: &'_ Entry| split_folder(&level.folder).1.to_owned();
        let named = levels.iter().find(|level| name.is_some_and(|name| name.to_lowercase() == name_of(level)));
        let level = match (named, &levels[..]) {
            (Some(level), _) | (None, [level]) => level,
            (None, []) => {
                return Err(Error::new(ErrorCode::WrongFormat, "there is no map: a map's folder has a Level.dat"));
            }
            (None, _) => {
                let wanted =
                    name.map_or("there are several maps".into(), |name| format!("no map is called \"{name}\""));
                let names: Vec<_> = levels.iter().map(name_of).collect();
                return Err(Error::invalid(format!("{wanted}. Give the folder of one of: {}", names.join(", "))));
            }
        };
        let inner_path = |file: &NamedFile| {
            let entry = Entry::new(file);
            Some(entry.folder.strip_prefix(&level.folder)?.to_owned() + &entry.name)
        };
        let files = files.iter().filter_map(|file| Some((inner_path(file)?, file))).collect();
        let pictures = pictures.iter().filter_map(|it| Some((inner_path(&it.pixels)?, it))).collect();
        Ok((Self { files, pictures }, level.file))
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &'a NamedFile)> {
        self.files.iter().map(|(path, file)| (path.as_str(), *file))
    }

    pub fn file(&self, path: &str) -> Option<&'a NamedFile> {
        self.files().find(|it| it.0 == path).map(|it| it.1)
    }

    pub fn picture(&self, path: &str) -> Option<&'a Picture> {
        self.pictures.iter().find(|it| it.0 == path).map(|it| it.1)
    }
}
