use crate::catalog::Kind;

/// The files that a world was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// `Structures.dat`, if it was read.
    pub structures: Option<SourceFile>,
    /// `Barricades.dat`, if it was read.
    pub barricades: Option<SourceFile>,
    /// The highest id of a piece that was read. Later pieces are new.
    pub last_id: u32,
    /// The records of region files in file order, each as its piece's id and its health in percent.
    pub region_records: Vec<(u32, u8)>,
}

impl Provenance {
    /// The file that holds pieces of this kind, if it was read.
    pub fn file(&self, kind: Kind) -> Option<&SourceFile> {
        match kind {
            Kind::Structure => self.structures.as_ref(),
            Kind::Barricade => self.barricades.as_ref(),
        }
    }
}

/// The parts of a save file that are not pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceFile {
    /// Its format version.
    pub version: u8,
    /// When it was saved, in Unix seconds.
    pub saved_at: Option<u32>,
    /// The last instance id that the game gave.
    pub counter: Option<u32>,
    /// The barricades on vehicles, as they were in the file. After them come the ids that redirected records had.
    pub vehicles: Vec<u8>,
}
