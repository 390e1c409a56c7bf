use std::sync::Arc;

use glam::Vec3;

use super::Heightmap;
use crate::grid::Ray;
use crate::{Error, validate};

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

    pub(crate) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Flat(height) => validate::finite("terrain.height", (*height).into()).map(drop),
            _ => Ok(()),
        }
    }
}
