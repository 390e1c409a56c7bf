use crate::Problem;

/// A file's bytes, and the path by which messages call it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFile {
    /// With either kind of slash.
    pub path: String,
    /// The whole file.
    pub bytes: Vec<u8>,
}

impl NamedFile {
    /// A file from its path and contents.
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    pub(super) fn problem(&self, message: String) -> Problem {
        Problem { path: Some(self.path.clone()), ..Problem::new(message) }
    }

    pub(super) fn folder_and_name(&self) -> (&str, &str) {
        self.path.rsplit_once(['/', '\\']).unwrap_or(("", &self.path))
    }
}
