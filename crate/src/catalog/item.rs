use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Build, Construct, Guid, STOCK_CLAIM_RADIUS, Shape};
use crate::names::named_enum;
use crate::{Error, validate};

named_enum! {
    /// How well an item resists damage. The rules give each tier its multiplier.
    Tier {
        Low = "low",
        Medium = "medium",
        High = "high",
        Vault = "vault",
    }
}

named_enum! {
    /// Structures sit on the housing grid; barricades are everything else.
    Kind {
        Structure = "structure",
        Barricade = "barricade",
    }
}

/// The definition of a kind of piece. It has a `construct`, a `build` or a `form`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "BaseItem"))]
#[serde(rename_all = "camelCase")]
pub struct Item {
    /// The name that programs use.
    pub key: String,
    /// The health of a new piece.
    pub health: u16,
    /// The name that players see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its name in recent Unturned saves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "string"))]
    pub guid: Option<Guid>,
    /// Its number in older Unturned saves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legacy_id: Option<u16>,
    /// For a structure: how it sits on the grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub construct: Option<Construct>,
    /// For a structure: its look and slots. Default: the plain shape of its construct.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "Shape | (string & {})"))]
    pub shape: Option<Shape>,
    /// For a barricade: what it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "Build | (string & {})"))]
    pub build: Option<Build>,
    /// What it is made of, for renderers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub material: Option<String>,
    /// Default: `low`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tier: Option<Tier>,
    /// The rules read `vulnerable`, `unrepairable`, `proof_explosion`, `unpickupable`, `unsalvageable`,
    /// `bypass_claim` and `copy_model_position`. Others are kept for the game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// What it costs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Recipe>,
    /// Default: true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub can_be_damaged: Option<bool>,
    /// Whether a wall needs a pillar at both ends. Default: true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub requires_pillars: Option<bool>,
    /// How far above the ground a floor's top may be. Default: 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain_test_height: Option<f32>,
    /// The free space that a barricade needs around its pivot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<f32>,
    /// How far a barricade's pivot is from the surface it is on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<f32>,
    /// The effect to play when it is destroyed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
    /// What salvaging a damaged piece returns. Default: one of its ingredients.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub salvage_item: Option<String>,
    /// What it leaves when it is destroyed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drops: Option<Drops>,
}

/// How something is crafted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct Recipe {
    /// The count of each ingredient, by key.
    pub inputs: BTreeMap<String, u32>,
    /// How many one crafting gives.
    pub makes: u32,
}

/// What a destroyed piece leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Drops {
    /// The key of what is dropped.
    pub item: String,
    /// The lowest count.
    pub min: u32,
    /// The highest count.
    pub max: u32,
}

const UNKNOWN: &str = "unknown:";
/// Keeps a barricade's stand-in, and the search for its surface, to a size that the indexes suit.
const LONGEST_MEASURE: f64 = 1000.0;

impl Item {
    /// How far it reserves around its pivot, unless its extras say otherwise.
    pub(crate) fn usual_claim_radius(&self) -> Option<f64> {
        (self.build == Some(Build::Claim)).then_some(STOCK_CLAIM_RADIUS.into())
    }

    /// The flag of a definition that was worked out from where its pieces sit.
    pub const GUESSED: &str = "guessed";

    /// Stands for an item that a save names by a GUID that no catalog has.
    pub fn unknown_guid(guid: Guid) -> Self {
        Self { key: format!("{UNKNOWN}{guid}"), guid: Some(guid), ..Self::default() }
    }

    /// Stands for an item that a save names by a number that no catalog has.
    pub fn unknown_legacy_id(id: u16) -> Self {
        Self { key: format!("{UNKNOWN}{id}"), legacy_id: Some(id), ..Self::default() }
    }

    /// Stands for an item known only by its key. An `unknown:` key gives back its GUID or number.
    pub fn unknown_key(key: &str) -> Self {
        let name = key.strip_prefix(UNKNOWN).unwrap_or_default();
        let guid = name.parse().ok();
        let legacy_id = if guid.is_none() { name.parse().ok() } else { None };
        Self { key: key.to_owned(), guid, legacy_id, ..Self::default() }
    }

    /// `None` for an unknown item, and for one whose form decides.
    pub fn kind(&self) -> Option<Kind> {
        self.construct.map(|_| Kind::Structure).or(self.build.map(|_| Kind::Barricade))
    }

    /// The name that players see, or else the key.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.key)
    }

    /// Whether `flags` has this one.
    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    /// Whether it has the flag [`Self::GUESSED`].
    pub fn is_guess(&self) -> bool {
        self.has_flag(Self::GUESSED)
    }

    /// Checks a definition that came from outside.
    pub fn validate(&self) -> Result<(), Error> {
        validate::name("key", &self.key)?;
        self.validate_kind()
            .and_then(|()| self.validate_fields())
            .map_err(|error| error.within(&format!("item \"{}\"", self.key)))
    }

    pub(super) fn validate_kind(&self) -> Result<(), Error> {
        if self.construct.is_some() == self.build.is_some() {
            return Err(Error::invalid("give either construct, for a structure, or build, for a barricade, or a form"));
        }
        Ok(())
    }

    pub(super) fn validate_fields(&self) -> Result<(), Error> {
        // A vehicle kit turns into a vehicle in the game, and has no health of its own.
        if self.health == 0 && self.build != Some(Build::Vehicle) {
            return Err(Error::invalid("health must be at least 1"));
        }
        let measures =
            [("terrainTestHeight", self.terrain_test_height), ("radius", self.radius), ("offset", self.offset)];
        for (field, value) in measures {
            validate::between(field, value.unwrap_or(0.0).into(), 0.0, LONGEST_MEASURE)?;
        }
        if self.recipe.as_ref().is_some_and(|recipe| recipe.makes == 0) {
            return Err(Error::invalid("recipe.makes must be at least 1"));
        }
        if self.drops.as_ref().is_some_and(|drops| drops.min > drops.max) {
            return Err(Error::invalid("drops.min must not be above drops.max"));
        }
        Ok(())
    }
}
