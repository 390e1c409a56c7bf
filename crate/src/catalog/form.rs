//! A piece's shape and snap points, as a game's kit describes them.
//!
//! These types are stored as they are, so their fields never change. What is new goes into [`ItemExtras`](super::ItemExtras).

use std::fmt;

use glam::DVec3;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The type of the housing grid's corners, which a bare point has too.
pub const GRID_CORNER: &str = "grid";

/// A piece's body, snap points and openings, in metres and in its own frame. The rules' grid doesn't stretch it.
///
/// ```
/// use basewright::catalog::{Catalog, KitItem};
/// use basewright::glam::Vec3;
/// use basewright::world::{Placement, World, WorldOptions};
///
/// let deck: KitItem = serde_json::from_str(r#"{ "key": "deck", "health": 100, "form": {
///     "solids": [{ "center": [0, -0.1, 0], "size": [2, 0.2, 2] }],
///     "corners": [[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]],
///     "ground": 0.5
/// } }"#)?;
/// let catalog = Catalog::empty().with_extras([deck.into()])?;
/// let mut world = World::new(WorldOptions { catalog, ..WorldOptions::default() })?;
/// let first = world.place(&Placement::new("deck", Vec3::Y * 0.2, 0.0), None)?;
/// world.place(&Placement::new("deck", Vec3::new(2.0, 0.2, 0.0), 0.0), None)?;
/// assert_eq!(world.connected(first).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Form {
    /// The body, for collisions, rays, rooms and the default look. Each part is convex, in either winding.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly (Box | { profile: readonly Vec3[]; extrusion: Vec3 })[]"))]
    pub solids: Vec<FormSolid>,
    /// Snap points. A corner meets only corners of its type. A bare point has the housing grid's type.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "readonly (Vec3 | { at: Vec3; type: string })[]"))]
    pub corners: Option<Vec<FormCorner>>,
    /// Sets of corners, by index. It can be placed where all of one set meet existing corners. Default: any two.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "readonly (readonly number[])[]"))]
    pub joins: Option<Vec<Vec<u32>>>,
    /// The step of yaw from its neighbour's, where the join doesn't fix the yaw. 0 is any yaw. Default: a quarter turn.
    #[serde(default)]
    pub turn: Option<f64>,
    /// It may also stand alone, with its lowest corner at most so far above the ground or an obstacle.
    #[serde(default)]
    pub ground: Option<f64>,
    /// Its openings for barricades.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "readonly FormSlot[]"))]
    pub slots: Option<Vec<FormSlot>>,
    /// How it swings when it is opened.
    #[serde(default)]
    pub opens: Option<Swing>,
}

/// A convex part of a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SolidFields", into = "SolidFields")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum FormSolid {
    /// An upright box, by its middle and its full lengths.
    Box { center: DVec3, size: DVec3, yaw: Option<f64> },
    /// A flat outline, swept along a vector.
    Prism { profile: Vec<DVec3>, extrusion: DVec3 },
}

/// A snap point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FormCorner {
    /// Where it is.
    pub at: DVec3,
    /// `None` is the housing grid's type.
    pub kind: Option<String>,
}

/// An opening. The centre of a barricade's bounds goes at its centre, wherever that barricade's pivot is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FormSlot {
    /// It takes the items that `fits` this.
    #[serde(rename = "type")]
    pub kind: String,
    /// Its middle.
    #[cfg_attr(feature = "wasm", tsify(type = "Vec3"))]
    pub center: DVec3,
    /// Its width and height.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly [width: number, height: number]"))]
    pub size: [f64; 2],
    /// The ways that a barricade can face in it. Default: forward and back.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "readonly number[]"))]
    pub yaws: Option<Vec<f64>>,
}

/// How a piece opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Swing {
    /// A point of the line that it swings about.
    #[cfg_attr(feature = "wasm", tsify(type = "Vec3"))]
    pub hinge: DVec3,
    /// That line's direction. Default: up.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "Vec3"))]
    pub axis: Option<DVec3>,
    /// It turns as yaw does.
    pub angle: f64,
}

impl Form {
    /// Its corners, if it has any.
    pub fn corners(&self) -> &[FormCorner] {
        self.corners.as_deref().unwrap_or_default()
    }

    /// Its slots, if it has any.
    pub fn slots(&self) -> &[FormSlot] {
        self.slots.as_deref().unwrap_or_default()
    }
}

impl FormCorner {
    /// A corner of the housing grid's type.
    pub fn new(at: DVec3) -> Self {
        Self { at, kind: None }
    }

    /// The name of its type.
    pub fn kind(&self) -> &str {
        self.kind.as_deref().unwrap_or(GRID_CORNER)
    }
}

/// The fields tell the two kinds of solid apart.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SolidFields {
    center: Option<DVec3>,
    size: Option<DVec3>,
    yaw: Option<f64>,
    profile: Option<Vec<DVec3>>,
    extrusion: Option<DVec3>,
}

/// People are not shown the fields of the other kind. postcard cannot leave a field out.
impl Serialize for SolidFields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { center, size, yaw, profile, extrusion } = self;
        if !serializer.is_human_readable() {
            return (center, size, yaw, profile, extrusion).serialize(serializer);
        }
        let mut fields = serializer.serialize_map(None)?;
        profile.iter().try_for_each(|profile| fields.serialize_entry("profile", profile))?;
        for (name, vector) in [("center", center), ("size", size), ("extrusion", extrusion)] {
            vector.iter().try_for_each(|vector| fields.serialize_entry(name, vector))?;
        }
        yaw.iter().try_for_each(|yaw| fields.serialize_entry("yaw", yaw))?;
        fields.end()
    }
}

impl TryFrom<SolidFields> for FormSolid {
    type Error = &'static str;

    fn try_from(SolidFields { center, size, yaw, profile, extrusion }: SolidFields) -> Result<Self, Self::Error> {
        match (center, size, profile, extrusion) {
            (Some(center), Some(size), None, None) => Ok(Self::Box { center, size, yaw }),
            (None, None, Some(profile), Some(extrusion)) if yaw.is_none() => Ok(Self::Prism { profile, extrusion }),
            _ => Err("a solid needs either center and size, or profile and extrusion"),
        }
    }
}

impl From<FormSolid> for SolidFields {
    fn from(solid: FormSolid) -> Self {
        match solid {
            FormSolid::Box { center, size, yaw } => {
                Self { center: Some(center), size: Some(size), yaw, ..Self::default() }
            }
            FormSolid::Prism { profile, extrusion } => {
                Self { profile: Some(profile), extrusion: Some(extrusion), ..Self::default() }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedCorner {
    at: DVec3,
    #[serde(rename = "type")]
    kind: Option<String>,
}

/// People write a corner of the grid's type as a bare point.
impl Serialize for FormCorner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.kind {
            None if serializer.is_human_readable() => self.at.serialize(serializer),
            kind => TypedCorner { at: self.at, kind: kind.clone() }.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for FormCorner {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let corner = if deserializer.is_human_readable() {
            deserializer.deserialize_any(CornerVisitor)
        } else {
            TypedCorner::deserialize(deserializer)
        };
        corner.map(|TypedCorner { at, kind }| Self { at, kind })
    }
}

struct CornerVisitor;

impl<'de> Visitor<'de> for CornerVisitor {
    type Value = TypedCorner;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a point, or an object with at and type")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<TypedCorner, A::Error> {
        let point = <[f64; 3]>::try_from(Vec::deserialize(SeqAccessDeserializer::new(list))?);
        let point = point.map_err(|_| serde::de::Error::custom("a point must be three numbers"))?;
        Ok(TypedCorner { at: point.into(), kind: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<TypedCorner, A::Error> {
        TypedCorner::deserialize(MapAccessDeserializer::new(fields))
    }
}
