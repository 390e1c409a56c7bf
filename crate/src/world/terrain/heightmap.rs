use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3};

use super::patch::check_height;
use super::{Run, surface};
use crate::grid::{Aabb, Ray};
use crate::{Error, ErrorCode, limits, validate};

/// A ray that has met no hill this far out never will.
const HORIZON: f32 = 16_384.0;
const MOST_STEPS: f32 = 16_384.0;

/// Heights on a square raster, interpolated between its points and continued level beyond its edges.
#[derive(Debug)]
pub struct Heightmap {
    origin: Vec2,
    cell_size: f32,
    columns: usize,
    /// As it was first given. The maps that patches make of it share this.
    first: Arc<Vec<f32>>,
    /// The rows that patches have changed, so that a patch copies no others.
    rows: Vec<Option<Arc<[f32]>>>,
    /// A patched map in one block, if somebody has asked for that.
    joined: OnceLock<Vec<f32>>,
    /// No point lies outside these two.
    lowest: f32,
    highest: f32,
}

impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        let raster = |map: &Self| (map.origin, map.cell_size, map.columns, map.rows());
        raster(self) == raster(other) && (0..self.rows()).all(|row| self.row(row) == other.row(row))
    }
}

impl Heightmap {
    /// `heights` holds rows of `columns` points: x grows along a row, z from row to row, both from `origin`.
    pub fn new(origin: [f32; 2], cell_size: f32, columns: usize, heights: Vec<f32>) -> Result<Self, Error> {
        validate::finite("terrain.origin", f64::from(origin[0]) + f64::from(origin[1]))?;
        validate::between("terrain.cellSize", cell_size.into(), 0.001, 1e6)?;
        if heights.len() > limits::TERRAIN_POINTS {
            let message =
                format!("terrain.heights has {} points; the limit is {}", heights.len(), limits::TERRAIN_POINTS);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        if columns == 0 || heights.is_empty() || !heights.len().is_multiple_of(columns) {
            let count = heights.len();
            return Err(Error::invalid(format!(
                "terrain.heights must be whole rows of {columns} columns, but has {count}"
            )));
        }
        let (mut lowest, mut highest) = (f32::MAX, f32::MIN);
        for &height in &heights {
            check_height("each of terrain.heights", height)?;
            (lowest, highest) = (lowest.min(height), highest.max(height));
        }
        let (rows, first, joined) = (vec![None; heights.len() / columns], Arc::new(heights), OnceLock::new());
        Ok(Self { origin: origin.into(), cell_size, columns, first, rows, joined, lowest, highest })
    }

    /// The x and z of its first point.
    pub fn origin(&self) -> [f32; 2] {
        self.origin.into()
    }

    /// The distance between neighbouring points.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The points in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every point's height, row by row.
    pub fn heights(&self) -> &[f32] {
        if self.is_patched() { self.joined.get_or_init(|| self.all_heights().into_owned()) } else { &self.first }
    }

    /// Like [`Self::heights`], but it keeps no copy.
    pub(crate) fn all_heights(&self) -> Cow<'_, [f32]> {
        let rows = || (0..self.rows()).map(|row| self.row(row)).collect::<Vec<_>>();
        if self.is_patched() { rows().concat().into() } else { self.first[..].into() }
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows.len()
    }

    fn is_patched(&self) -> bool {
        self.rows.iter().any(Option::is_some)
    }

    #[inline]
    fn row(&self, row: usize) -> &[f32] {
        self.rows[row].as_deref().unwrap_or_else(|| &self.first[row * self.columns..][..self.columns])
    }

    /// A map with other heights at these points.
    pub(crate) fn patched(&self, runs: &[Run]) -> Result<Self, Error> {
        let mut map = Self { first: self.first.clone(), rows: self.rows.clone(), joined: OnceLock::new(), ..*self };
        for run in runs {
            let (row, columns) = run.place_in(self.columns, self.rows())?;
            Arc::make_mut(map.rows[row].get_or_insert_with(|| self.row(row).into()))[columns]
                .copy_from_slice(&run.heights);
            for &height in &run.heights {
                (map.lowest, map.highest) = (map.lowest.min(height), map.highest.max(height));
            }
        }
        Ok(map)
    }

    /// Whether patches alone lead from one to the other.
    pub(crate) fn is_kin(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.first, &other.first)
    }

    /// The points that differ from those of a map that is its kin.
    pub(crate) fn runs_since(&self, old: &Self) -> Vec<Run> {
        let address = |row: &Option<Arc<[f32]>>| row.as_ref().map(|row| row.as_ptr());
        let rows = (0..self.rows()).filter(|&row| address(&self.rows[row]) != address(&old.rows[row]));
        rows.flat_map(|row| Run::between(row, old.row(row), self.row(row))).collect()
    }

    /// The box around all the ground whose height depends on these points.
    pub(crate) fn area_of(&self, runs: &[Run]) -> Aabb {
        // The heights at an edge continue beyond it.
        let far = 2.0 * limits::EXTENT as f32;
        let span = |first: u32, count: usize, points: usize, origin: f32| {
            let (at, end) = (|index: f32| origin + index * self.cell_size, first as usize + count);
            [if first == 0 { -far } else { at(first as f32 - 1.0) }, if end >= points { far } else { at(end as f32) }]
        };
        Aabb::of(runs.iter().flat_map(|run| {
            let x = span(run.column, run.heights.len(), self.columns, self.origin.x);
            let z = span(run.row, 1, self.rows(), self.origin.y);
            [Vec3::new(x[0], self.lowest, z[0]), Vec3::new(x[1], self.highest, z[1])]
        }))
    }

    pub(crate) fn height(&self, x: f32, z: f32) -> f32 {
        let between = |along: f32, points: usize| {
            let at = (along / self.cell_size).max(0.0).min((points - 1) as f32);
            let before = (at as usize).min(points - 1);
            (before, (before + 1).min(points - 1), at - before as f32)
        };
        let (left, right, across) = between(x - self.origin.x, self.columns);
        let (near, far, down) = between(z - self.origin.y, self.rows());
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let along = |row: &[f32]| mix(row[left], row[right], across);
        mix(along(self.row(near)), along(self.row(far)), down)
    }

    pub(super) fn normal(&self, point: Vec3) -> Vec3 {
        surface::normal(|x, z| self.height(x, z), point, self.cell_size / 16.0)
    }

    /// Walks the ray a quarter of a cell at a time.
    pub(super) fn entry(&self, ray: &Ray, limit: f32) -> Option<(f32, Vec3)> {
        let hills = Aabb { min: Vec3::MIN.with_y(self.lowest - 0.01), max: Vec3::MAX.with_y(self.highest + 0.01) };
        let (start, end) = ray.span(hills, limit.min(HORIZON))?;
        let steps = ((end - start) * 4.0 / self.cell_size).ceil().clamp(1.0, MOST_STEPS);
        let distances = (0..=steps as u32).map(|step| start + (end - start) * step as f32 / steps);
        surface::crossing(|x, z| self.height(x, z), ray, distances).map(|at| (at, self.normal(ray.at(at))))
    }
}
