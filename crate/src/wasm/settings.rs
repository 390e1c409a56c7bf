//! Getting and setting what a world is set up with.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::options::read_rules;
use super::terrain::{read_patch, read_terrain, write_terrain};
use super::{CatalogHandle, WorldHandle, read, write};
use crate::sections::WithExtras;
use crate::world::{OrientedBox, Preset, Volume, Zone};
use crate::{Error, grid, validate};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ZoneFields {
    center: Vec3,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yaw: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<f32>,
    #[serde(default)]
    no_build: bool,
    #[serde(default)]
    no_damage: bool,
    #[serde(default)]
    clip: bool,
}

impl TryFrom<ZoneFields> for Zone {
    type Error = Error;

    fn try_from(
        ZoneFields { center, size, yaw, radius, no_build, no_damage, clip }: ZoneFields,
    ) -> Result<Self, Error> {
        let volume = match (size, radius) {
            (Some(size), None) => Volume::Box(OrientedBox { center, size, yaw: yaw.unwrap_or(0.0) }),
            (None, Some(radius)) => Volume::Sphere { center, radius },
            _ => return Err(Error::invalid("each zone needs either size, for a box, or radius, for a sphere")),
        };
        Ok(Self { volume, no_build, no_damage, clip })
    }
}

impl From<&Zone> for ZoneFields {
    fn from(&Zone { volume, no_build, no_damage, clip }: &Zone) -> Self {
        let flags = Self { no_build, no_damage, clip, ..Self::default() };
        match volume {
            Volume::Box(OrientedBox { center, size, yaw }) => {
                Self { center, size: Some(size), yaw: Some(yaw), ..flags }
            }
            Volume::Sphere { center, radius } => Self { center, radius: Some(radius), ..flags },
        }
    }
}

#[wasm_bindgen(js_name = snapToGrid)]
pub fn snap_to_grid(position: &JsValue) -> Result<JsValue, Error> {
    Ok(write(&grid::snap_to_grid(validate::point("position", read(position, "position")?)?)))
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn rules(&self) -> Result<JsValue, Error> {
        let world = self.world()?;
        Ok(write(&WithExtras(world.rules(), world.rule_extras())))
    }

    pub fn catalog(&self) -> Result<CatalogHandle, Error> {
        Ok(CatalogHandle(self.world()?.catalog().clone()))
    }

    #[wasm_bindgen(js_name = hasCatalog)]
    pub fn has_catalog(&self, catalog: &CatalogHandle) -> Result<bool, Error> {
        Ok(self.world()?.catalog().is_same(&catalog.0))
    }

    pub fn bounds(&self) -> Result<JsValue, Error> {
        Ok(write(&self.world()?.bounds()))
    }

    pub fn terrain(&self) -> Result<JsValue, Error> {
        Ok(write_terrain(self.world()?.terrain()))
    }

    /// `is_own` is for the package's own calls, which may give a replica its terrain.
    #[wasm_bindgen(js_name = setTerrain)]
    pub fn set_terrain(&self, terrain: &JsValue, is_own: bool) -> Result<(), Error> {
        if terrain.is_undefined() {
            return Err(Error::invalid("terrain must be an object, or null for unknown terrain, not undefined"));
        }
        let terrain = read_terrain(terrain, "terrain")?;
        terrain.stored.validate()?;
        if is_own { self.world_mut_even_if_read_only() } else { self.world_mut() }?.set_land(terrain)
    }

    #[wasm_bindgen(js_name = patchTerrain)]
    pub fn patch_terrain(&self, patch: &JsValue) -> Result<(), Error> {
        let patch = read_patch(patch)?;
        self.world_mut()?.patch_terrain(&patch)
    }

    pub fn obstacles(&self) -> Result<JsValue, Error> {
        Ok(write(self.world()?.obstacles()))
    }

    pub fn zones(&self) -> Result<JsValue, Error> {
        Ok(write(&self.world()?.zones().iter().map(ZoneFields::from).collect::<Vec<_>>()))
    }

    #[wasm_bindgen(js_name = setRules)]
    pub fn set_rules(&self, rules: &JsValue) -> Result<(), Error> {
        let (rules, extras) = read_rules(rules, "rules", Preset::Survival)?;
        self.world_mut()?.set_rules_with_extras(rules, extras)
    }

    #[wasm_bindgen(js_name = setCatalog)]
    pub fn set_catalog(&self, catalog: &CatalogHandle) -> Result<(), Error> {
        self.world_mut()?.set_catalog(&catalog.0)
    }

    #[wasm_bindgen(js_name = setObstacles)]
    pub fn set_obstacles(&self, obstacles: &JsValue) -> Result<(), Error> {
        let obstacles = read(obstacles, "obstacles")?;
        self.world_mut()?.set_obstacles(obstacles)
    }

    #[wasm_bindgen(js_name = setZones)]
    pub fn set_zones(&self, zones: &JsValue) -> Result<(), Error> {
        let zones =
            read::<Vec<ZoneFields>>(zones, "zones")?.into_iter().map(Zone::try_from).collect::<Result<_, _>>()?;
        self.world_mut()?.set_zones(zones)
    }
}
