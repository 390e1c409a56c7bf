use glam::{Mat3, Quat, Vec3};
use serde::Serialize;

use super::{Aabb, Ray};
use crate::rotation::{compose, difference, normalized, rotate, upright, yaw_of};

/// sin²(0.25°): a quaternion's x² + z² at a tilt of 0.5°.
const MOST_TILT: f32 = 1.903_846_5e-5;

/// Where something is, how it is turned, and how it is scaled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Pose {
    /// The pivot.
    pub position: Vec3,
    /// The identity is upright.
    pub rotation: Quat,
    /// Along side, up and forward.
    pub scale: Vec3,
}

impl Pose {
    /// An unscaled pose.
    pub fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation, scale: Vec3::ONE }
    }

    /// Whether it is tilted by at most 0.5°.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.rotation.x * self.rotation.x + self.rotation.z * self.rotation.z <= MOST_TILT
    }

    /// `None` when tilted.
    pub fn yaw(&self) -> Option<f64> {
        self.is_upright().then(|| yaw_of(self.rotation))
    }

    /// The same pose without its tilt.
    #[must_use]
    pub fn levelled(&self) -> Self {
        let is_level = self.rotation.x == 0.0 && self.rotation.z == 0.0;
        Self { rotation: if is_level { self.rotation } else { upright(yaw_of(self.rotation)) }, ..*self }
    }

    /// Whether the two rotations differ by at most a small angle.
    pub fn is_turned_like(&self, other: &Self, angle: f32) -> bool {
        difference(self.rotation, other.rotation) <= angle / 2.0
    }

    /// Where it ends up when what carries it goes from one pose to another.
    #[must_use]
    pub fn carried(&self, from: &Self, to: &Self) -> Self {
        if (from.rotation, from.scale) == (to.rotation, to.scale) {
            return Self { position: self.position + (to.position - from.position), ..*self };
        }
        let rotation = normalized(compose(compose(to.rotation, from.rotation.conjugate()), self.rotation));
        Self { position: to.point(from.local_point(self.position)), rotation, scale: self.scale }
    }

    /// A point of the piece's own frame, in the world.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.vector(local)
    }

    /// A direction of the piece's own frame, in the world.
    pub fn vector(&self, local: Vec3) -> Vec3 {
        rotate(self.rotation, local * self.scale)
    }

    /// A point of the world, in the piece's own frame.
    pub fn local_point(&self, point: Vec3) -> Vec3 {
        rotate(self.rotation.conjugate(), point - self.position) / self.scale
    }

    /// A ray in the piece's own frame. Distances along it stay those of the world.
    pub fn local_ray(&self, ray: &Ray) -> Ray {
        Ray {
            origin: self.local_point(ray.origin),
            direction: rotate(self.rotation.conjugate(), ray.direction) / self.scale,
        }
    }

    /// A face's normal in the piece's own frame, in the world.
    pub fn normal(&self, local: Vec3) -> Vec3 {
        rotate(self.rotation, local / self.scale).normalize_or_zero()
    }

    /// The box around a box of the piece's own frame.
    pub fn bounds(&self, local: Aabb) -> Aabb {
        let center = self.point(local.center());
        let half = Mat3::from_quat(self.rotation).abs() * (local.size() * self.scale / 2.0);
        Aabb { min: center - half, max: center + half }
    }

    /// [`Self::bounds`] up to rounding, and quicker, for a pose with no tilt at all.
    #[inline(always)]
    pub(crate) fn level_bounds(&self, local: Aabb) -> Aabb {
        let [_, y, _, w] = self.rotation.to_array();
        let (sin, cos, scale) = (2.0 * y * w, w * w - y * y, self.scale * 0.5);
        let (middle, half) = ((local.min + local.max) * scale, (local.max - local.min) * scale);
        let center =
            self.position + Vec3::new(middle.x * cos + middle.z * sin, middle.y, middle.z * cos - middle.x * sin);
        let (sin, cos) = (sin.abs(), cos.abs());
        let half = Vec3::new(half.x * cos + half.z * sin, half.y, half.z * cos + half.x * sin);
        Aabb { min: center - half, max: center + half }
    }

    /// Like [`Self::point`] for an upright, unscaled pose, leaving out its slight tilt, as the grid does.
    #[inline]
    pub fn level_point(&self, local: Vec3) -> Vec3 {
        self.level_frame()(local)
    }

    /// [`Self::level_point`], for many points.
    #[inline]
    pub(crate) fn level_frame(&self) -> impl Fn(Vec3) -> Vec3 + Copy + use<> {
        let (position, [_, y, _, w]) = (self.position, self.rotation.to_array());
        let norm = 1.0 / (y * y + w * w);
        let (sin, cos) = (2.0 * y * w * norm, (w * w - y * y) * norm);
        move |local| position + Vec3::new(local.x * cos + local.z * sin, local.y, local.z * cos - local.x * sin)
    }
}
