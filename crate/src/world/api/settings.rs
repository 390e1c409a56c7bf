//! What a world is set up with. Undo leaves all of this alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::World;
use crate::catalog::Catalog;
use crate::grid::Aabb;
use crate::world::volumes::{Obstacles, Zones};
use crate::world::{HeightFunction, Land, patching};
use crate::world::{OrientedBox, PieceId, Provenance, RuleExtras, Rules, Settings, Terrain, Zone, configuring};
use crate::{Error, Problem};

impl World {
    /// Its rules.
    pub fn rules(&self) -> &Rules {
        self.state().rules()
    }

    /// The rest of its rules.
    pub fn rule_extras(&self) -> &RuleExtras {
        &self.state().settings.rule_extras
    }

    /// What can be built in it.
    pub fn catalog(&self) -> &Catalog {
        &self.state().settings.catalog
    }

    /// Its ground, as it is saved. With a [function](Self::set_terrain_function), that is unknown.
    pub fn terrain(&self) -> &Terrain {
        &self.state().terrain().stored
    }

    /// The height of its ground at a point, if that is known.
    pub fn ground_height(&self, x: f32, z: f32) -> Result<Option<f32>, Error> {
        let terrain = self.state().terrain();
        terrain.asking(|| Ok(terrain.height(x, z)))
    }

    /// What the host game has in its level.
    pub fn obstacles(&self) -> &[OrientedBox] {
        &self.state().settings.obstacles.boxes
    }

    /// The parts of it that have their own rules.
    pub fn zones(&self) -> &[Zone] {
        &self.state().settings.zones.list
    }

    /// Where pivots may be.
    pub fn bounds(&self) -> Aabb {
        self.state().settings.bounds
    }

    /// The game save that it was read from, if any.
    pub fn provenance(&self) -> &Provenance {
        &self.state().provenance
    }

    /// What is wrong with it now: pieces whose item has changed kind.
    pub fn problems(&self) -> Vec<Problem> {
        let (store, mut by_item) = (&self.state().store, BTreeMap::<_, Vec<PieceId>>::new());
        for piece in store.all(store.changed_kind.sorted()) {
            by_item.entry((&piece.item().key, piece.kind().name())).or_default().push(piece.id);
        }
        let describe = |((key, kind), pieces): ((&String, &str), Vec<PieceId>)| Problem {
            pieces,
            ..Problem::new(format!("\"{key}\" is no longer a {kind}, so its pieces are kept off the grid"))
        };
        by_item.into_iter().map(describe).collect()
    }

    /// Replaces the rules, and keeps their extras. Nothing falls, but another grid gives every structure other corners.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        self.set_rules_with_extras(rules, self.rule_extras().clone())
    }

    /// Replaces the rules and their extras.
    pub fn set_rules_with_extras(&mut self, rules: Rules, extras: RuleExtras) -> Result<(), Error> {
        rules.validate()?;
        let extras = extras.checked()?;
        self.writer.forbid_in_transaction("setRules")?;
        self.step(None, |step| configuring::set_rules(step, rules, extras))
    }

    /// Adds definitions, which win over the old ones. They resolve unknown items, and put those pieces on the grid.
    pub fn set_catalog(&mut self, catalog: &Catalog) -> Result<(), Error> {
        self.writer.forbid_in_transaction("setCatalog")?;
        self.step(None, |step| configuring::set_catalog(step, catalog))
    }

    /// Replaces the ground. Pieces stay where they are.
    pub fn set_terrain(&mut self, terrain: Terrain) -> Result<(), Error> {
        terrain.validate()?;
        self.set_land(terrain.into())
    }

    /// Makes the ground a function of x and z, which must always give the same height for the same point.
    /// It is not saved or sent, so give it again to a loaded world, and to each replica's.
    pub fn set_terrain_function(
        &mut self,
        height_at: impl Fn(f32, f32) -> f32 + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.set_land(HeightFunction::new(move |x, z| Ok(height_at(x, z))).into())
    }

    pub(crate) fn set_land(&mut self, terrain: Land) -> Result<(), Error> {
        self.step(None, |step| {
            patching::set_terrain(step, terrain);
            Ok(())
        })
    }

    /// Replaces the obstacles.
    pub fn set_obstacles(&mut self, obstacles: Vec<OrientedBox>) -> Result<(), Error> {
        let obstacles = Arc::new(Obstacles::new(obstacles)?);
        self.configure(|settings| settings.obstacles = obstacles)
    }

    /// Replaces the zones.
    pub fn set_zones(&mut self, zones: Vec<Zone>) -> Result<(), Error> {
        let zones = Arc::new(Zones::new(zones)?);
        self.configure(|settings| settings.zones = zones)
    }

    fn configure(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Error> {
        self.step(None, |step| {
            configuring::configure(step, change);
            Ok(())
        })
    }
}
