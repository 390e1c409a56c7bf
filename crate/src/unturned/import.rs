//! What game saves and region files have in common when they are read.

use std::sync::Arc;

use glam::Quat;
use rustc_hash::FxHashMap;

use super::game::Asset;
use super::party::party_of;
use super::upkeep::Oddities;
use super::{Import, ImportReport};
use crate::Error;
use crate::catalog::Kind;
use crate::grid::Pose;
use crate::world::{Loader, Party, Piece, PieceId, Template, World, WorldOptions};

pub(super) struct Importer {
    pub loader: Loader,
    templates: FxHashMap<(Asset, Kind), Arc<Template>>,
    parties: FxHashMap<(u64, u64), Arc<Party>>,
}

impl Importer {
    pub fn new(mut options: WorldOptions, saved_at: Option<u32>) -> Result<Self, Error> {
        if options.time == 0.0 {
            options.time = saved_at.unwrap_or(0).into();
        }
        Ok(Self { loader: Loader::new(options)?, templates: FxHashMap::default(), parties: FxHashMap::default() })
    }

    /// An upright piece at full health. In `party`, which is an owner and a group, 0 is none.
    pub fn piece(&mut self, id: PieceId, asset: Asset, kind: Kind, position: [f32; 3], party: (u64, u64)) -> Piece {
        let template = self.templates.entry((asset, kind)).or_insert_with(|| {
            let known = self.loader.settings.catalog.by_id(asset.id()).cloned();
            self.loader.template(&known.unwrap_or_else(|| Arc::new(asset.id().unknown())), kind)
        });
        let party = self.parties.entry(party).or_insert_with(|| party_of(party));
        Piece::new(id, template.clone(), Pose::new(position.into(), Quat::IDENTITY), party.clone())
    }

    pub fn finish(mut self, mut report: ImportReport) -> Result<Import, Error> {
        self.loader.provenance.last_id = self.loader.counters.last_id;
        let world = World::from(self.loader.finish()?);
        Oddities::of(&world).report(&mut report.problems);
        report.problems.extend(world.problems());
        Ok(Import { world, report })
    }
}
