use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode, limits, validate};

/// Every link counts as this much longer, so that even the shortest has a loss.
const LINK: f64 = 0.1;

/// By the name that items give as their `material`.
pub(crate) type Materials = BTreeMap<String, Material>;

/// How a material bears load.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Material {
    /// Its support on the ground, and the most that it can have.
    pub max: f64,
    /// With less, it is unstable.
    pub min: f64,
    /// The share of support that it loses for each metre straight up or down.
    pub vertical: f64,
    /// The share that it loses for each metre sideways.
    pub horizontal: f64,
}

impl Material {
    /// Any that the rule doesn't name.
    pub(super) const LOSSLESS: Self = Self { max: f64::INFINITY, min: 0.0, vertical: 0.0, horizontal: 0.0 };

    /// What a piece of it gets from a neighbour with this support, whose centre is at this offset.
    pub(super) fn takes(&self, support: f64, offset: DVec3) -> f64 {
        let steepness = libm::atan2(offset.y.abs(), offset.with_y(0.0).length()) / FRAC_PI_2;
        let loss = self.horizontal + (self.vertical - self.horizontal) * steepness;
        let factor = 1.0 - loss * (offset.length() + LINK);
        if factor > 0.0 { (support * factor).min(self.max) } else { 0.0 }
    }

    /// 0 at `min` and 1 at `max`.
    pub(super) fn stability(&self, support: f64) -> f64 {
        if *self == Self::LOSSLESS {
            return f64::from(support > 0.0);
        }
        ((support - self.min) / (self.max - self.min)).clamp(0.0, 1.0)
    }

    pub(in crate::world) fn validate_all(materials: &Materials) -> Result<(), Error> {
        if materials.len() > limits::MATERIALS {
            let message =
                format!("rules.stability has {} materials; the limit is {}", materials.len(), limits::MATERIALS);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        for (name, &Self { max, min, vertical, horizontal }) in materials {
            validate::name("each material of rules.stability", name)?;
            for (field, value) in [("max", max), ("min", min), ("vertical", vertical), ("horizontal", horizontal)] {
                validate::non_negative(&format!("rules.stability.{name}.{field}"), value)?;
            }
            if min >= max {
                return Err(Error::invalid(format!("rules.stability.{name}.min must be below its max")));
            }
        }
        Ok(())
    }
}
