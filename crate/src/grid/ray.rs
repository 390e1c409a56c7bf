use glam::Vec3;
use serde::Deserialize;

use super::Aabb;
use crate::{Error, validate};

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it points. Any length but zero.
    pub direction: Vec3,
}

impl Ray {
    /// The same ray with a direction of length 1.
    pub fn normalized(&self) -> Result<Self, Error> {
        let origin = validate::point("ray.origin", self.origin)?;
        let direction = validate::point("ray.direction", self.direction)?.as_dvec3().try_normalize();
        let direction = direction.ok_or_else(|| Error::invalid("ray.direction must not be zero"))?;
        Ok(Self { origin, direction: direction.as_vec3() })
    }

    /// The point at this distance along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The stretch of the ray, up to `limit`, that is inside a box.
    pub fn span(&self, area: Aabb, limit: f32) -> Option<(f32, f32)> {
        let (mut enter, mut exit) = (0f32, limit);
        for axis in 0..3 {
            let (origin, direction) = (self.origin[axis], self.direction[axis]);
            if direction == 0.0 {
                if origin < area.min[axis] || origin > area.max[axis] {
                    return None;
                }
                continue;
            }
            let (low, high) = ((area.min[axis] - origin) / direction, (area.max[axis] - origin) / direction);
            let (near, far) = if direction > 0.0 { (low, high) } else { (high, low) };
            enter = enter.max(near);
            exit = exit.min(far);
        }
        (enter <= exit && enter.is_finite()).then_some((enter, exit))
    }

    /// How far a point is from the first `length` of a normalized ray.
    pub fn distance_to(&self, point: Vec3, length: f32) -> f32 {
        point.distance(self.at((point - self.origin).dot(self.direction).max(0.0).min(length)))
    }
}
