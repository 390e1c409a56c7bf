//! Rays and normals on ground that is only known by its height at each point.

use glam::Vec3;

use crate::grid::Ray;

const BISECTIONS: u32 = 24;

/// Which way the ground faces, measured over this distance each way.
pub fn normal(height: impl Fn(f32, f32) -> f32, point: Vec3, step: f32) -> Vec3 {
    let rise = |x: f32, z: f32| height(point.x + x, point.z + z) - height(point.x - x, point.z - z);
    Vec3::new(-rise(step, 0.0), 2.0 * step, -rise(0.0, step)).normalize_or(Vec3::Y)
}

/// Tries a ray at each of these distances, then narrows down the first step in which it went under.
pub fn crossing(height: impl Fn(f32, f32) -> f32, ray: &Ray, distances: impl Iterator<Item = f32>) -> Option<f32> {
    let is_above = |distance: f32| {
        let point = ray.at(distance);
        point.y >= height(point.x, point.z)
    };
    let mut last_above = None;
    let (mut above, mut below) = distances.into_iter().find_map(|distance| {
        let before = std::mem::replace(&mut last_above, is_above(distance).then_some(distance));
        before.filter(|_| last_above.is_none()).map(|before| (before, distance))
    })?;
    for _ in 0..BISECTIONS {
        let middle = (above + below) / 2.0;
        *(if is_above(middle) { &mut above } else { &mut below }) = middle;
    }
    Some(above)
}
