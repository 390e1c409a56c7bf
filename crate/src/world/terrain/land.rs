use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;

use super::patch::check_height;
use super::{Heightmap, Run, Terrain, surface};
use crate::Error;
use crate::grid::Ray;

/// How far a ray is followed over ground that has no end.
const HORIZON: f32 = 4096.0;

type Heights = dyn Fn(f32, f32) -> Result<f32, Error> + Send + Sync;

/// A game's own terrain, by x and z.
pub(crate) struct HeightFunction {
    /// A step that panics is rolled back, so nothing is left half changed.
    heights: AssertUnwindSafe<Box<Heights>>,
    /// Its first failure since this was last looked at. Geometry cannot fail, so the error waits here.
    fault: Mutex<Option<Error>>,
}

impl fmt::Debug for HeightFunction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("HeightFunction")
    }
}

impl HeightFunction {
    pub fn new(heights: impl Fn(f32, f32) -> Result<f32, Error> + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self { heights: AssertUnwindSafe(Box::new(heights)), fault: Mutex::default() })
    }

    fn height(&self, x: f32, z: f32) -> f32 {
        let checked =
            (self.heights.0)(x, z).and_then(|it| check_height("the terrain function's height", it).map(|()| it));
        checked.unwrap_or_else(|error| {
            self.fault.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            0.0
        })
    }

    /// The steps grow with the distance, since nothing is known of where the hills end.
    fn entry(&self, ray: &Ray, limit: f32) -> Option<f32> {
        let end = limit.min(HORIZON);
        let distances = std::iter::successors(Some(0.0), |&at: &f32| (at < end).then(|| (at * 1.02 + 0.5).min(end)));
        surface::crossing(|x, z| self.height(x, z), ray, distances)
    }
}

/// A [`Terrain`], which cannot get new variants, and the game's function, which answers where that is unknown.
#[derive(Clone, Debug)]
pub(crate) struct Land {
    pub stored: Terrain,
    /// It is never saved or sent.
    pub function: Option<Arc<HeightFunction>>,
}

/// How the ground differs from an earlier one.
pub(crate) enum LandChange<'a> {
    None,
    Patched { old: &'a Arc<Heightmap>, new: &'a Arc<Heightmap> },
    Replaced,
}

impl From<Terrain> for Land {
    fn from(stored: Terrain) -> Self {
        Self { stored, function: None }
    }
}

impl From<Arc<HeightFunction>> for Land {
    fn from(function: Arc<HeightFunction>) -> Self {
        Self { stored: Terrain::Unknown, function: Some(function) }
    }
}

impl Land {
    #[inline]
    fn asked(&self) -> Option<&HeightFunction> {
        self.function.as_deref().filter(|_| matches!(self.stored, Terrain::Unknown))
    }

    pub fn is_known(&self) -> bool {
        self.function.is_some() || !matches!(self.stored, Terrain::Unknown)
    }

    /// `None` where it is unknown.
    #[inline]
    pub fn height(&self, x: f32, z: f32) -> Option<f32> {
        self.asked().map_or_else(|| self.stored.height(x, z), |function| Some(function.height(x, z)))
    }

    /// How far a point is above it.
    pub fn clearance(&self, point: Vec3) -> Option<f32> {
        Some(point.y - self.height(point.x, point.z)?)
    }

    /// Where a normalized ray comes down on it within `limit`, and the normal there.
    pub fn entry(&self, ray: &Ray, limit: f32) -> Option<(f32, Vec3)> {
        let Some(function) = self.asked() else { return self.stored.entry(ray, limit) };
        function.entry(ray, limit).map(|distance| (distance, self.normal(ray.at(distance))))
    }

    /// Which way it faces under a point.
    pub fn normal(&self, point: Vec3) -> Vec3 {
        let Some(function) = self.asked() else { return self.stored.normal(point) };
        surface::normal(|x, z| function.height(x, z), point, 0.05)
    }

    /// Fails if the function has, since this was last called.
    pub fn check_answers(&self) -> Result<(), Error> {
        let fault = |function: &HeightFunction| function.fault.lock().unwrap_or_else(PoisonError::into_inner).take();
        self.function.as_deref().and_then(fault).map_or(Ok(()), Err)
    }

    /// Runs a query, which fails if the function does.
    pub fn asking<T, E: From<Error>>(&self, query: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        _ = self.check_answers();
        let result = query();
        self.check_answers()?;
        result
    }

    pub fn patched(&self, runs: &[Run]) -> Result<Self, Error> {
        let Terrain::Heightmap(map) = &self.stored else {
            return Err(Error::invalid("only a heightmap can be patched, and this world's terrain is none"));
        };
        Ok(Self { stored: Terrain::Heightmap(Arc::new(map.patched(runs)?)), function: self.function.clone() })
    }

    pub fn change_since<'a>(&'a self, old: &'a Self) -> LandChange<'a> {
        match (&old.stored, &self.stored) {
            (Terrain::Heightmap(old), Terrain::Heightmap(new)) if Arc::ptr_eq(old, new) => LandChange::None,
            (Terrain::Heightmap(old), Terrain::Heightmap(new)) if new.is_kin(old) => LandChange::Patched { old, new },
            (Terrain::Heightmap(_), _) => LandChange::Replaced,
            (a, b) if a == b && old.function.as_ref().map(Arc::as_ptr) == self.function.as_ref().map(Arc::as_ptr) => {
                LandChange::None
            }
            _ => LandChange::Replaced,
        }
    }
}
