//! A piece's solid parts in the world.

use glam::Vec3;

use super::Piece;
use crate::grid::{Aabb, Opened, Ray, Solid};

impl Piece {
    /// The box around it in the world, when it is shut.
    pub fn bounds(&self) -> Aabb {
        self.pose().bounds(self.model().bounds)
    }

    /// Like [`Self::bounds`], and also around its corners and where it has swung to.
    #[inline]
    pub(crate) fn reach(&self) -> Aabb {
        let own = self.swung().map_or(self.model().bounds, |opened| opened.bounds);
        if self.rotation.x == 0.0 && self.rotation.z == 0.0 {
            return self.pose().level_bounds(own);
        }
        // The model's box holds its corners, but they leave out a slight tilt.
        self.pose().bounds(own).union(Aabb::of(self.corner_points()))
    }

    /// Its solid parts in the world. Those of an open door have swung.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.own_solids().iter().map(|solid| solid.placed(&self.pose()))
    }

    /// Where its parts are when it is shut. That space is its own, also while it is open.
    pub(crate) fn shut_solids(&self) -> impl Iterator<Item = Solid> {
        self.model().solids.iter().map(|solid| solid.placed(&self.pose()))
    }

    /// Where a ray first enters it within `limit`, and the normal there. `inset` shrinks its parts first.
    pub fn entry(&self, ray: &Ray, limit: f32, inset: f32) -> Option<(f32, Vec3)> {
        let pose = self.pose();
        let local = pose.local_ray(ray);
        let entries = self.own_solids().iter().filter_map(|solid| solid.entry(&local, limit, inset));
        let (distance, normal) = entries.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((distance, pose.normal(normal)))
    }

    /// The point of its solid parts that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        let nearest = self.solids().map(|solid| solid.nearest_point(point));
        nearest.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(self.position)
    }

    #[inline]
    fn swung(&self) -> Option<&Opened> {
        if self.is_open() { self.template.geometry.opened.as_ref() } else { None }
    }

    #[inline]
    fn own_solids(&self) -> &[Solid] {
        self.swung().map_or(&self.model().solids, |opened| &opened.solids)
    }
}
