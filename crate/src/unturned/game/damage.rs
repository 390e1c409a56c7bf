//! Recovers one damaged file, and says what was lost.

use super::file::{SaveFile, Section};
use super::identify::{Found, examine};
use super::layout::{Layout, file_name};
use super::recover::{Gap, fill_from_backup, recover, recover_any_version};
use crate::catalog::Kind;
use crate::unturned::export::{counted, report_pieces};
use crate::unturned::{FileDamage, ImportReport};
use crate::world::PieceId;
use crate::{Error, Problem};

pub(super) struct Damaged<'a> {
    pub bytes: &'a [u8],
    pub kind: Kind,
    /// `None` when the version is lost too.
    pub layout: Option<Layout>,
    pub error: Error,
}

impl<'a> Damaged<'a> {
    /// What is left of the file. Its records will become the pieces from `first_id` on.
    pub fn recover(self, backup: Option<&'a [u8]>, first_id: PieceId, report: &mut ImportReport) -> SaveFile<'a> {
        let Self { bytes, kind, layout, error } = self;
        let (name, first_problem) = (file_name(kind), report.problems.len());
        let backup = backup.map(|backup| match examine(backup, kind) {
            Ok(Found::Sound(file)) if layout.is_none_or(|layout| layout == file.layout) => Ok(file),
            Ok(Found::Sound(_)) => Err("it has another version"),
            _ => Err("it cannot be read either"),
        });
        let layout = layout.or(backup.as_ref().and_then(|backup| Some(backup.as_ref().ok()?.layout)));
        let mut found = layout.map_or_else(|| recover_any_version(bytes, kind), |layout| recover(bytes, layout));
        let (layout, recovered) = (found.file.layout, found.file.records.len());
        let offset = found.gaps.first().map(|gap| gap.bytes.start as u32);

        let problems = &mut report.problems;
        problems.push(Problem { offset, ..Problem::new(&error.message) });
        problems.extend(found.gaps.iter().map(|gap| describe(gap, layout, matches!(backup, Some(Ok(_))))));
        let ids = |indexes: &[usize]| indexes.iter().map(|&index| first_id + index as PieceId).collect();
        let mut from_backup = 0;
        match backup {
            Some(Ok(backup)) => {
                let (taken, on_vehicles) = fill_from_backup(&mut found, backup);
                from_backup = taken.len() + on_vehicles;
                report_pieces(problems, ids(&taken), kind.name(), "came from the backup, as they were then");
            }
            Some(Err(cause)) => problems.push(Problem::new(format!("The backup of {name} was not used: {cause}"))),
            None => {}
        }
        let suspect = "kept but suspect: zeros begin at the end of the record, and may have wiped its last fields";
        report_pieces(problems, ids(&found.suspects), kind.name(), suspect);
        problems[first_problem..].iter_mut().for_each(|problem| problem.path = Some(name.into()));

        report.damage.push(FileDamage {
            path: name.into(),
            message: error.message,
            recovered: recovered as u32,
            from_backup: from_backup as u32,
            lost_bytes: found.gaps.iter().map(|gap| gap.bytes.len() as u32).sum(),
        });
        found.file
    }
}

fn describe(Gap { bytes, from, to, .. }: &Gap, layout: Layout, has_backup: bool) -> Problem {
    let fate = if has_backup { "unreadable" } else { "lost" };
    let (name, offset, size) = (layout.file_name(), bytes.start, counted(bytes.len(), "byte"));
    let (first, last) = (from.describe(layout), to.describe(layout));
    let message = match (from, to) {
        (Section::End, _) => format!("{name}: the {size} after its end, from offset {offset}, are left out"),
        (_, Section::End) => format!("{name}: all that came after offset {offset} is {fate}, from {first} on"),
        _ if from == to => format!("{name}: {size} from offset {offset} are {fate}, in {first}"),
        _ => format!("{name}: {size} from offset {offset} are {fate}, between {first} and {last}"),
    };
    Problem { offset: Some(offset as u32), ..Problem::new(message) }
}
