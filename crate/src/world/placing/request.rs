use glam::{Quat, Vec3};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::grid::{Pose, upright, yaw_of};
use crate::rotation::dot;
use crate::world::{Owner, Refusal};
use crate::{Error, validate};

/// An item, and where it is to go.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Placement {
    /// Its key or GUID.
    pub item: String,
    /// Its pivot.
    pub position: Vec3,
    /// Upright, facing this way. Default: 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub yaw: Option<f64>,
    /// Instead of `yaw`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Quat>,
}

/// People are not shown the turn that it doesn't have. postcard cannot leave a field out.
impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [has_yaw, has_rotation] =
            [self.yaw.is_some(), self.rotation.is_some()].map(|has| has || !serializer.is_human_readable());
        let mut fields =
            serializer.serialize_struct("Placement", 2 + usize::from(has_yaw) + usize::from(has_rotation))?;
        fields.serialize_field("item", &self.item)?;
        fields.serialize_field("position", &self.position)?;
        if has_yaw {
            fields.serialize_field("yaw", &self.yaw)?;
        }
        if has_rotation {
            fields.serialize_field("rotation", &self.rotation)?;
        }
        fields.end()
    }
}

/// A placement that a partial `placeAll` left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Skipped {
    /// As it was given.
    pub placement: Placement,
    /// Why it doesn't fit.
    pub refusal: Refusal,
}

/// A piece to be put into the world as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Spawn {
    /// Its key or GUID.
    pub item: String,
    /// Its pivot.
    pub position: Vec3,
    /// Upright, facing this way. Default: 0.
    #[serde(default)]
    pub yaw: Option<f64>,
    /// Instead of `yaw`.
    #[serde(default)]
    pub rotation: Option<Quat>,
    /// A scaled structure is off the grid.
    #[serde(default)]
    pub scale: Option<Vec3>,
    /// Default: nobody.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "Owner | null"))]
    pub owner: Option<Owner>,
    /// Default: none.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "string | null"))]
    pub group: Option<String>,
    /// Default: full.
    #[serde(default)]
    pub health: Option<u16>,
}

/// Both may be given, as a piece has both, if they agree.
pub fn rotation_from(yaw: Option<f64>, rotation: Option<Quat>) -> Result<Option<Quat>, Error> {
    let by_yaw = yaw.map(|yaw| validate::finite("yaw", yaw).map(upright)).transpose()?;
    let rotation = rotation.map(|rotation| validate::rotation("rotation", rotation)).transpose()?;
    if by_yaw.zip(rotation).is_some_and(|(a, b)| dot(a, b).abs() < 0.9999) {
        return Err(Error::invalid("give yaw or rotation, not both"));
    }
    Ok(rotation.or(by_yaw))
}

fn pose_from(position: Vec3, yaw: Option<f64>, rotation: Option<Quat>) -> Result<Pose, Error> {
    Ok(Pose::new(validate::point("position", position)?, rotation_from(yaw, rotation)?.unwrap_or_default()))
}

impl Placement {
    /// An upright placement.
    pub fn new(item: &str, position: Vec3, yaw: f64) -> Self {
        Self { item: item.to_owned(), position, yaw: Some(yaw), rotation: None }
    }

    /// A placement with a yaw or, if the pose is tilted, a rotation.
    pub fn at(item: &str, pose: &Pose) -> Self {
        if pose.rotation.x.abs().max(pose.rotation.z.abs()) < 1e-6 {
            return Self::new(item, pose.position, yaw_of(pose.rotation) + 0.0);
        }
        Self { item: item.to_owned(), position: pose.position, yaw: None, rotation: Some(pose.rotation) }
    }

    /// Its position and rotation, checked.
    pub fn pose(&self) -> Result<Pose, Error> {
        pose_from(self.position, self.yaw, self.rotation)
    }
}

impl Spawn {
    pub(super) fn pose(&self) -> Result<Pose, Error> {
        let scale = validate::scale("scale", self.scale.unwrap_or(Vec3::ONE))?;
        Ok(Pose { scale, ..pose_from(self.position, self.yaw, self.rotation)? })
    }
}

impl From<Placement> for Spawn {
    fn from(Placement { item, position, yaw, rotation }: Placement) -> Self {
        Self { item, position, yaw, rotation, ..Self::default() }
    }
}
