use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Error, validate};

pub(super) fn check_height(name: &str, height: f32) -> Result<(), Error> {
    if (-1e6..=1e6).contains(&height) { Ok(()) } else { validate::between(name, height.into(), -1e6, 1e6).map(drop) }
}

/// New heights for a rectangle of a heightmap's points.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainPatch {
    /// The column of its first point, from 0.
    pub column: u32,
    /// The row of its first point, from 0.
    pub row: u32,
    /// The points in each of its rows.
    pub columns: u32,
    /// Row by row.
    pub heights: Vec<f32>,
}

impl TerrainPatch {
    pub(in crate::world) fn runs(&self) -> Result<Vec<Run>, Error> {
        let (columns, count) = (self.columns as usize, self.heights.len());
        if columns == 0 || count == 0 || !count.is_multiple_of(columns) {
            return Err(Error::invalid(format!(
                "patch.heights must be whole rows of {columns} columns, but has {count}"
            )));
        }
        let run = |(heights, row): (&[f32], u32)| Run {
            row: self.row.saturating_add(row),
            column: self.column,
            heights: heights.into(),
        };
        Ok(self.heights.chunks(columns).zip(0..).map(run).collect())
    }
}

/// New heights for points side by side in one row. Journals and messages hold a patch in this form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) heights: Vec<f32>,
}

impl Run {
    /// Where two versions of a row differ.
    pub(super) fn between(row: usize, old: &[f32], new: &[f32]) -> Vec<Self> {
        let mut runs: Vec<Self> = Vec::new();
        // A digest tells −0 from 0, although they compare equal.
        for (column, (_, &height)) in (0..).zip(old.iter().zip(new)).filter(|(_, (a, b))| a.to_bits() != b.to_bits()) {
            match runs.last_mut().filter(|run| run.column + run.heights.len() as u32 == column) {
                Some(run) => run.heights.push(height),
                None => runs.push(Self { row: row as u32, column, heights: vec![height] }),
            }
        }
        runs
    }

    /// Its row and columns, if it is sound and fits.
    pub(super) fn place_in(&self, columns: usize, rows: usize) -> Result<(usize, Range<usize>), Error> {
        let (row, column) = (self.row as usize, self.column as usize);
        if row >= rows || column.saturating_add(self.heights.len()) > columns {
            return Err(Error::invalid(format!(
                "the patch reaches beyond the terrain's {columns} columns and {rows} rows"
            )));
        }
        self.heights.iter().try_for_each(|&height| check_height("each of patch.heights", height))?;
        Ok((row, column..column + self.heights.len()))
    }
}
