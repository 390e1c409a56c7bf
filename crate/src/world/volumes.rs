//! What the host game has in its level: obstacles and zones.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::store::VolumeIndex;
use crate::grid::{Aabb, Pose, Ray, Solid, upright};
use crate::{Error, ErrorCode, limits, validate};

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "Box"))]
pub struct OrientedBox {
    /// Its middle.
    pub center: Vec3,
    /// Its full length along side, up and forward.
    pub size: Vec3,
    /// Default: 0.
    #[serde(default)]
    pub yaw: f64,
}

impl OrientedBox {
    /// Its shape in the world.
    pub fn solid(&self) -> Solid {
        Solid::centered(Vec3::ZERO, self.size).placed(&Pose::new(self.center, upright(self.yaw)))
    }

    fn validate(&self) -> Result<(), Error> {
        validate::point("center", self.center)?;
        validate::finite("yaw", self.yaw)?;
        self.size
            .to_array()
            .into_iter()
            .try_for_each(|side| validate::between("size", side.into(), 0.001, 1e7).map(drop))
    }
}

/// The space that a zone covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volume {
    /// A box.
    Box(OrientedBox),
    /// A ball.
    Sphere {
        /// Its middle.
        center: Vec3,
        /// Its reach.
        radius: f32,
    },
}

impl Volume {
    fn contains(&self, point: Vec3) -> bool {
        match self {
            Self::Box(area) => area.solid().contains(point, 0.0),
            Self::Sphere { center, radius } => center.distance(point) <= *radius,
        }
    }

    fn bounds(&self) -> Aabb {
        match self {
            Self::Box(area) => area.solid().bounds(),
            Self::Sphere { center, radius } => Aabb::around(*center, *radius),
        }
    }

    fn overlaps(&self, body: &Solid) -> bool {
        match self {
            Self::Box(area) => area.solid().overlaps(body, 0.001),
            Self::Sphere { center, radius } => body.distance(*center) < *radius,
        }
    }
}

/// A part of the world with its own rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    /// Where it is.
    pub volume: Volume,
    /// Actors cannot build or move a body into it.
    pub no_build: bool,
    /// Actors cannot damage a piece whose pivot is in it.
    pub no_damage: bool,
    /// It counts as out of bounds, for everybody.
    pub clip: bool,
}

impl Zone {
    fn validate_all(zones: &[Self]) -> Result<(), Error> {
        validate_list("zones", zones, |zone| match zone.volume {
            Volume::Box(area) => area.validate(),
            Volume::Sphere { center, radius } => {
                validate::point("center", center)?;
                validate::non_negative("radius", radius.into()).map(drop)
            }
        })
    }
}

fn validate_list<T>(field: &str, list: &[T], validate: fn(&T) -> Result<(), Error>) -> Result<(), Error> {
    if list.len() > limits::VOLUMES {
        let message = format!("there are {} {field}; the limit is {}", list.len(), limits::VOLUMES);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    for (index, entry) in list.iter().enumerate() {
        validate(entry).map_err(|error| error.within(&format!("{field}[{index}]")))?;
    }
    Ok(())
}

/// Zones, indexed by where they are.
#[derive(Debug, Default)]
pub(crate) struct Zones {
    pub list: Vec<Zone>,
    index: VolumeIndex,
}

impl Zones {
    pub fn new(list: Vec<Zone>) -> Result<Self, Error> {
        Zone::validate_all(&list)?;
        Ok(Self { index: list.iter().map(|zone| zone.volume.bounds()).collect(), list })
    }

    pub fn clip(&self, pivot: Vec3) -> bool {
        self.near(Aabb::around(pivot, 0.0)).any(|zone| zone.clip && zone.volume.contains(pivot))
    }

    pub fn protect(&self, pivot: Vec3) -> bool {
        self.near(Aabb::around(pivot, 0.0)).any(|zone| zone.no_damage && zone.volume.contains(pivot))
    }

    pub fn forbid(&self, body: &Solid) -> bool {
        !self.list.is_empty() && self.near(body.bounds()).any(|zone| zone.no_build && zone.volume.overlaps(body))
    }

    fn near(&self, area: Aabb) -> impl Iterator<Item = &Zone> {
        self.index.meeting(area).into_iter().map(|number| &self.list[number as usize])
    }
}

/// Rocks, houses and the like, indexed by where they are.
#[derive(Debug, Default)]
pub(crate) struct Obstacles {
    pub boxes: Vec<OrientedBox>,
    pub solids: Vec<Solid>,
    index: VolumeIndex,
}

impl Obstacles {
    pub fn new(boxes: Vec<OrientedBox>) -> Result<Self, Error> {
        validate_list("obstacles", &boxes, OrientedBox::validate)?;
        let solids: Vec<Solid> = boxes.iter().map(OrientedBox::solid).collect();
        let index = solids.iter().map(Solid::bounds).collect();
        Ok(Self { boxes, solids, index })
    }

    pub fn near(&self, area: Aabb) -> impl Iterator<Item = &Solid> {
        self.index.meeting(area).into_iter().map(|number| &self.solids[number as usize])
    }

    pub fn entry(&self, ray: &Ray, limit: f32) -> Option<(f32, Vec3)> {
        let entry = |number: u32, limit: f32| self.solids[number as usize].entry(ray, limit, 0.0);
        self.index.first_hit(ray, limit, &entry).map(|(_, distance, normal)| (distance, normal))
    }
}
