//! How barricades sit on surfaces.

use glam::Vec3;

use super::{Land, Rules, Template};
use crate::catalog::{Build, Kind, Mount};
use crate::grid::{Plane, Solid};

/// Under `vanilla`, furniture goes on any face whose normal rises this much.
const LEAST_RISE: f32 = 0.01;
/// On a face whose normal rises no more than this, its pivot is straight up from where it touches.
const STEEP: f32 = 0.75;

/// One way in which an item sits on a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mounting {
    pub mount: Mount,
    /// From the surface to the pivot.
    pub offset: f32,
    takes_slopes: bool,
    /// Whether a barricade's surface will do.
    pub on_barricades: bool,
}

/// Where a barricade would touch a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The face, through the point that it would touch.
    pub plane: Plane,
    /// How far its pivot is from where it should be.
    pub error: f32,
}

impl Mounting {
    /// For a barricade of which nothing is known.
    pub const UNKNOWN: Self = Self { mount: Mount::Any, offset: 0.0, takes_slopes: false, on_barricades: true };

    /// None for what is not a known barricade, or only goes in a slot.
    pub fn all(template: &Template, rules: &Rules) -> Vec<Self> {
        let (build, is_vanilla) = (template.build(), rules.is_vanilla());
        let goes_on_surfaces =
            template.kind == Kind::Barricade && template.is_known() && template.extras.fits.is_none();
        let Some(mount) = build.map_or(Some(Mount::Level), Build::mount).filter(|_| goes_on_surfaces) else {
            return Vec::new();
        };
        // A form's own back or underside touches the surface.
        let body = template.model.body.bounds();
        let to_surface = if mount == Mount::Upright { -body.min.z } else { -body.min.y };
        let offset = template.item.offset.unwrap_or(if template.geometry.has_form { to_surface } else { 0.0 });
        let usual = Self { mount, offset, ..Self::UNKNOWN };
        let standing_ladder = Self { offset: rules.grid.storey as f32 / 2.0, on_barricades: !is_vanilla, ..usual };
        match build {
            _ if template.geometry.has_form => vec![usual],
            Some(Build::Ladder) if is_vanilla => {
                vec![standing_ladder, Self { mount: Mount::Upright, on_barricades: false, ..usual }]
            }
            Some(Build::Ladder) => vec![standing_ladder],
            Some(Build::Wire | Build::SentryFreeform) if is_vanilla => vec![Self { mount: Mount::Any, ..usual }],
            _ => vec![Self { takes_slopes: is_vanilla && mount == Mount::Level, ..usual }],
        }
    }

    pub fn takes(&self, normal: Vec3) -> bool {
        if self.takes_slopes { normal.y >= LEAST_RISE } else { self.mount.takes(normal) }
    }

    fn rises_straight_up(&self, normal: Vec3) -> bool {
        self.takes_slopes && normal.y <= STEEP
    }

    /// Where the pivot goes on a face.
    pub fn pivot(&self, face: &Plane) -> Vec3 {
        face.point + if self.rises_straight_up(face.normal) { Vec3::Y } else { face.normal } * self.offset
    }

    /// The face of a solid that suits a pivot best, if one is within `leeway` of the right distance.
    pub fn contact(&self, solid: &Solid, pivot: Vec3, leeway: f32) -> Option<Contact> {
        let contact = |face: &Plane| {
            let height = face.height(pivot);
            let (distance, from) = match self.rises_straight_up(face.normal) {
                true => (height / face.normal.y, pivot - Vec3::Y * height / face.normal.y),
                false => (height, pivot),
            };
            let error = (distance - self.offset).abs();
            let point = (error <= leeway && self.takes(face.normal)).then(|| solid.foot(face, from))??;
            Some(Contact { plane: Plane { normal: face.normal, point }, error })
        };
        solid.planes().iter().filter_map(contact).min_by(|a, b| a.error.total_cmp(&b.error))
    }

    /// Where a pivot would touch ground that is known, however far off it is.
    pub fn ground_contact(&self, terrain: &Land, pivot: Vec3) -> Option<Contact> {
        let point = pivot.with_y(terrain.height(pivot.x, pivot.z).filter(|_| self.takes(Vec3::Y))?);
        let upright =
            Contact { plane: Plane { normal: Vec3::Y, point }, error: (pivot.y - point.y - self.offset).abs() };
        let leaning = self.ground_normal(terrain, pivot).map(|normal| {
            let height = (pivot.y - point.y) * normal.y;
            Contact { plane: Plane { normal, point: pivot - normal * height }, error: (height - self.offset).abs() }
        });
        Some(leaning.filter(|leaning| leaning.error < upright.error).unwrap_or(upright))
    }

    /// Where the pivot goes on a point of the ground.
    pub fn ground_pivot(&self, terrain: &Land, point: Vec3) -> Vec3 {
        let pivot = self.pivot(&Plane { normal: self.ground_normal(terrain, point).unwrap_or(Vec3::Y), point });
        // The slope under the pivot may not be the one that was pointed at.
        let contact = self.ground_contact(terrain, pivot).filter(|contact| self.takes_slopes && contact.error > 0.01);
        contact.map_or(pivot, |contact| self.pivot(&contact.plane))
    }

    /// `None` where the pivot is straight up from a hillside, as it is unless the rules take slopes.
    fn ground_normal(&self, terrain: &Land, point: Vec3) -> Option<Vec3> {
        self.takes_slopes.then(|| terrain.normal(point)).filter(|&normal| !self.rises_straight_up(normal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Preset;
    use crate::world::samples::piece;

    fn pivot_on(preset: Preset, rise: f32) -> Option<Vec3> {
        let mounting = Mounting::all(&piece("locker", Vec3::ZERO).template, &preset.into())[0];
        let normal = Vec3::new((1.0 - rise * rise).sqrt(), rise, 0.0);
        mounting.takes(normal).then(|| mounting.pivot(&Plane { normal, point: Vec3::ZERO }) / mounting.offset)
    }

    #[test]
    fn vanilla_furniture_leans_out_of_gentle_slopes_and_stands_over_steep_ones() {
        assert!(pivot_on(Preset::Vanilla, 0.8).unwrap().abs_diff_eq(Vec3::new(0.6, 0.8, 0.0), 1e-5));
        assert_eq!(pivot_on(Preset::Vanilla, 0.6), Some(Vec3::Y));
        assert_eq!((pivot_on(Preset::Vanilla, 0.0), pivot_on(Preset::Survival, 0.8)), (None, None));
    }
}
