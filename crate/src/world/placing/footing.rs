use glam::Vec3;

use crate::catalog::{Build, Mount};
use crate::grid::{Grid, Plane, Solid};
use crate::world::Archetype;

/// How a barricade sits on a surface.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub mount: Mount,
    /// From the surface to the pivot.
    pub offset: f32,
}

/// A place on a face where a barricade could sit.
#[derive(Clone, Copy, Debug)]
pub struct Rest {
    /// The face, through the point that it would touch.
    pub plane: Plane,
    /// How far its pivot is from where it should be.
    pub misfit: f32,
}

impl Footing {
    /// `None` for what is not a known barricade, or only goes in a slot.
    pub fn of(archetype: &Archetype, grid: Grid) -> Option<Self> {
        let build = archetype.build()?;
        let offset =
            if build == Build::Ladder { grid.storey as f32 / 2.0 } else { archetype.item.offset.unwrap_or(0.0) };
        Some(Self { mount: build.mount()?, offset })
    }

    /// The face of a solid that suits a pivot best, if one is within `leeway` of the right distance.
    pub fn rest(&self, solid: &Solid, pivot: Vec3, leeway: f32) -> Option<Rest> {
        let rest_on = |face: &Plane| {
            let misfit = (face.height(pivot) - self.offset).abs();
            let point = (misfit <= leeway && self.mount.takes(face.normal)).then(|| solid.foot(face, pivot))??;
            Some(Rest { plane: Plane { normal: face.normal, point }, misfit })
        };
        solid.planes().iter().filter_map(rest_on).min_by(|a, b| a.misfit.total_cmp(&b.misfit))
    }

    /// Where the pivot goes on a face.
    pub fn pivot(&self, face: &Plane) -> Vec3 {
        face.point + face.normal * self.offset
    }
}
