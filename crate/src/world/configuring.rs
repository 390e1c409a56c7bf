//! Changing what an open world is set up with. Undo leaves all of this alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::store::Slab;
use super::volumes::Obstacles;
use super::{Archetype, OrientedBox, Piece, Rules, Settings, Terrain, World, Zone};
use crate::Error;
use crate::catalog::{Build, Catalog, Kind};

impl World {
    /// Replaces the ground. Pieces stay where they are.
    pub fn set_terrain(&mut self, terrain: Terrain) -> Result<(), Error> {
        terrain.validate()?;
        self.configure(|settings| settings.terrain = terrain);
        Ok(())
    }

    /// Replaces the obstacles.
    pub fn set_obstacles(&mut self, obstacles: Vec<OrientedBox>) -> Result<(), Error> {
        let obstacles = Arc::new(Obstacles::new(obstacles)?);
        self.configure(|settings| settings.obstacles = obstacles);
        Ok(())
    }

    /// Replaces the zones.
    pub fn set_zones(&mut self, zones: Vec<Zone>) -> Result<(), Error> {
        Zone::validate_all(&zones)?;
        self.configure(|settings| settings.zones = zones.into());
        Ok(())
    }

    /// Replaces the rules. Nothing falls, but another grid gives every structure other corners.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        rules.validate()?;
        self.forbid_in_transaction("setRules")?;
        if rules.grid == self.rules().grid {
            self.configure(|settings| settings.rules = rules);
        } else {
            self.redefine(self.settings().redefined(rules, self.catalog().clone()), &Catalog::empty());
        }
        Ok(())
    }

    /// Adds definitions, which win over the old ones. They resolve unknown items, and put those pieces on the grid.
    pub fn set_catalog(&mut self, catalog: &Catalog) -> Result<(), Error> {
        self.forbid_in_transaction("setCatalog")?;
        self.redefine(self.settings().redefined(self.rules().clone(), self.catalog().merged(catalog)), catalog);
        Ok(())
    }

    fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings().clone();
        change(&mut settings);
        self.begin(None);
        self.set_settings(Arc::new(settings));
        self.end(true);
    }

    /// Makes every piece anew with the archetype that it has under other settings, those in the history too.
    fn redefine(&mut self, settings: Settings, newer: &Catalog) {
        // The old archetype is kept in the table, so that its address stays its own.
        let mut successors = FxHashMap::<*const Archetype, (Arc<Archetype>, Arc<Archetype>, bool)>::default();
        let mut update = |piece: &mut Piece| {
            let (_, successor, differs) = successors.entry(Arc::as_ptr(&piece.archetype)).or_insert_with(|| {
                let old = piece.archetype.clone();
                let new = settings.archetype_of(newer.counterpart(&old.item).unwrap_or(&old.item), old.kind);
                let differs = old != new;
                (old, new, differs)
            });
            piece.archetype = successor.clone();
            // Which way up the game stores a barricade depends on its build, which may only now be known.
            if let Some(angles) = piece.stored_angles.filter(|_| *differs) {
                piece.rotation = angles.rotation(piece.build().is_some_and(Build::is_hinged));
            }
            *differs
        };
        self.history.edit_pieces(&mut |piece| _ = update(piece));

        let (mut pieces, mut changed, mut to_host) = (Slab::default(), Vec::new(), Vec::new());
        for old in self.pieces() {
            let mut piece = old.clone();
            let differs = update(&mut piece);
            let needs_host = piece.kind() == Kind::Barricade && (differs || piece.host.is_none());
            to_host.extend(needs_host.then_some(piece.id));
            changed.extend(differs.then(|| old.clone()));
            pieces.insert(piece);
        }

        self.begin(None);
        self.set_settings(Arc::new(settings));
        self.state_mut().store = pieces.into();
        if !changed.is_empty() {
            changed.into_iter().for_each(|old| self.note_replaced(old));
            to_host.into_iter().for_each(|id| self.rehost(id));
        }
        self.commit(false);
    }
}
