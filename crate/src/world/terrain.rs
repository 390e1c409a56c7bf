use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::grid::{Aabb, Ray};
use crate::{Error, ErrorCode, limits, validate};

/// A ray that has met no hill this far out never will.
const HORIZON: f32 = 16_384.0;
const MOST_STEPS: f32 = 16_384.0;
const BISECTIONS: u32 = 24;

/// The ground.
#[derive(Clone, Debug, PartialEq)]
pub enum Terrain {
    /// As in an imported save. The ground tests pass, and rays never hit it.
    Unknown,
    /// Level, at this height.
    Flat(f32),
    /// Hills.
    Heightmap(Arc<Heightmap>),
}

impl Default for Terrain {
    fn default() -> Self {
        Self::Flat(0.0)
    }
}

/// Heights on a square raster, interpolated between its points and continued level beyond its edges.
#[derive(Debug, PartialEq)]
pub struct Heightmap {
    origin: Vec2,
    cell_size: f32,
    columns: usize,
    heights: Vec<f32>,
    lowest: f32,
    highest: f32,
}

impl Terrain {
    /// `None` where the terrain is unknown.
    pub fn height(&self, x: f32, z: f32) -> Option<f32> {
        match self {
            Self::Unknown => None,
            Self::Flat(height) => Some(*height),
            Self::Heightmap(map) => Some(map.height(x, z)),
        }
    }

    /// How far a point is above the ground.
    pub fn clearance(&self, point: Vec3) -> Option<f32> {
        Some(point.y - self.height(point.x, point.z)?)
    }

    /// Where a normalized ray comes down on the ground within `limit`, and the normal there.
    pub fn entry(&self, ray: &Ray, limit: f32) -> Option<(f32, Vec3)> {
        match self {
            Self::Unknown => None,
            Self::Flat(height) => {
                let distance = (height - ray.origin.y) / ray.direction.y + 0.0;
                let hits = ray.direction.y < 0.0 && (0.0..=limit.min(f32::MAX)).contains(&distance);
                hits.then_some((distance, Vec3::Y))
            }
            Self::Heightmap(map) => map.entry(ray, limit),
        }
    }

    /// Which way the ground faces under a point.
    pub(super) fn normal(&self, point: Vec3) -> Vec3 {
        if let Self::Heightmap(map) = self { map.normal(point) } else { Vec3::Y }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Flat(height) => validate::finite("terrain.height", (*height).into()).map(drop),
            _ => Ok(()),
        }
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
            if !(-1e6..=1e6).contains(&height) {
                validate::between("each of terrain.heights", height.into(), -1e6, 1e6)?;
            }
            (lowest, highest) = (lowest.min(height), highest.max(height));
        }
        Ok(Self { origin: origin.into(), cell_size, columns, heights, lowest, highest })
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
        &self.heights
    }

    fn height(&self, x: f32, z: f32) -> f32 {
        let between = |along: f32, points: usize| {
            let at = (along / self.cell_size).max(0.0).min((points - 1) as f32);
            let before = (at as usize).min(points - 1);
            (before, (before + 1).min(points - 1), at - before as f32)
        };
        let (left, right, across) = between(x - self.origin.x, self.columns);
        let (near, far, down) = between(z - self.origin.y, self.heights.len() / self.columns);
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let row =
            |row: usize| mix(self.heights[row * self.columns + left], self.heights[row * self.columns + right], across);
        mix(row(near), row(far), down)
    }

    fn normal(&self, point: Vec3) -> Vec3 {
        let step = self.cell_size / 16.0;
        let rise = |x: f32, z: f32| self.height(point.x + x, point.z + z) - self.height(point.x - x, point.z - z);
        Vec3::new(-rise(step, 0.0), 2.0 * step, -rise(0.0, step)).normalize_or(Vec3::Y)
    }

    /// Walks the ray a quarter of a cell at a time, then narrows down the step in which it went under.
    fn entry(&self, ray: &Ray, limit: f32) -> Option<(f32, Vec3)> {
        let hills = Aabb { min: Vec3::MIN.with_y(self.lowest - 0.01), max: Vec3::MAX.with_y(self.highest + 0.01) };
        let (start, end) = ray.span(hills, limit.min(HORIZON))?;
        let is_above = |distance: f32| {
            let point = ray.at(distance);
            point.y >= self.height(point.x, point.z)
        };
        let steps = ((end - start) * 4.0 / self.cell_size).ceil().clamp(1.0, MOST_STEPS);
        let at = |step: u32| start + (end - start) * step as f32 / steps;
        let crossing = (0..steps as u32).find(|&step| !is_above(at(step + 1)) && is_above(at(step)))?;
        let (mut above, mut below) = (at(crossing), at(crossing + 1));
        for _ in 0..BISECTIONS {
            let middle = (above + below) / 2.0;
            *(if is_above(middle) { &mut above } else { &mut below }) = middle;
        }
        Some((above, self.normal(ray.at(above))))
    }
}
