use glam::Vec3;
use serde::Deserialize;

use crate::{Error, validate};

/// A part of the map, in x and z.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields are the usual measures of these shapes")]
pub enum Area {
    Circle { center: [f64; 2], radius: f64 },
    Rectangle { min: [f64; 2], max: [f64; 2] },
}

impl Area {
    pub(super) fn validate(self) -> Result<(), Error> {
        match self {
            Self::Circle { center: [x, z], radius } => {
                validate::finite("area.circle.center", x + z)?;
                validate::non_negative("area.circle.radius", radius)?;
            }
            Self::Rectangle { min, max } => {
                validate::non_negative("the rectangle's width", max[0] - min[0])?;
                validate::non_negative("the rectangle's depth", max[1] - min[1])?;
            }
        }
        Ok(())
    }

    /// At any height.
    pub(super) fn contains(self, point: Vec3) -> bool {
        let (x, z) = (f64::from(point.x), f64::from(point.z));
        match self {
            Self::Circle { center, radius } => {
                let (across, along) = (x - center[0], z - center[1]);
                across * across + along * along <= radius * radius
            }
            Self::Rectangle { min, max } => (min[0]..=max[0]).contains(&x) && (min[1]..=max[1]).contains(&z),
        }
    }
}
