//! All that a world is at one moment, and the questions that it answers.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::decay::Schedule;
use super::stability::Levels;
use super::store::{IdSet, LinkSearch, Slab, Store};
use super::support::SupportIndex;
use super::terrain::Land;
use super::{Actor, Counters, Piece, PieceId, Provenance, Reason, Refusal, Rules, Settings, SourceFile, Terrain};
use crate::catalog::Kind;
use crate::grid::Ray;

/// Where a ray meets something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Hit {
    /// The piece, or none for the terrain or an obstacle.
    pub id: Option<PieceId>,
    /// Where it is met.
    pub point: Vec3,
    /// Out of the face that is met.
    pub normal: Vec3,
    /// Metres from the ray's origin.
    pub distance: f32,
}

/// What a ray passes through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct RayFilter {
    /// These pieces.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly PieceId[] | Uint32Array"))]
    pub ignore: Vec<PieceId>,
    /// The pieces that are not of this kind.
    pub kind: Option<Kind>,
}

/// Whether a chain of links leads from a piece to a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// A barricade, or a structure that is tilted, scaled or unknown.
    OffGrid,
    /// One does.
    Grounded,
    /// None does.
    Floating,
}

#[derive(Clone)]
pub(crate) struct State {
    pub settings: Arc<Settings>,
    pub store: Store,
    pub support: SupportIndex,
    /// Empty unless the rules have graded stability.
    pub levels: Levels,
    pub counters: Counters,
    pub schedule: Schedule,
    pub provenance: Arc<Provenance>,
    /// What a journal makes of the pieces, if that has been worked out since they last changed.
    pub checksum: Option<u64>,
}

impl State {
    pub fn new(settings: Settings, pieces: Slab, counters: Counters, provenance: Provenance) -> Self {
        let (settings, provenance, store) = (Arc::new(settings), Arc::new(provenance), Store::from(pieces));
        let (support, levels, schedule) = Default::default();
        let mut state = Self { settings, store, support, levels, counters, schedule, provenance, checksum: None };
        state.find_support();
        state
    }

    #[inline]
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.store.get(id)
    }

    pub fn find(&self, id: PieceId) -> Result<&Piece, Refusal> {
        self.get(id).ok_or_else(|| Refusal::new(Reason::NotFound, "That piece is gone."))
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.settings.rules
    }

    #[inline]
    pub fn terrain(&self) -> &Land {
        &self.settings.terrain
    }

    pub fn support_of(&self, piece: &Piece) -> Support {
        match (piece.is_on_grid(), self.support.is_grounded(piece)) {
            (false, _) => Support::OffGrid,
            (true, true) => Support::Grounded,
            (true, false) => Support::Floating,
        }
    }

    /// The pieces that an actor has access to as owner or through its group, ascending.
    pub fn accessible_to(&self, actor: &Actor) -> Vec<PieceId> {
        let names: Vec<&String> = [&actor.id].into_iter().chain(&actor.group).collect();
        let member = Actor { editor: false, ..actor.clone() };
        self.store.parties.find(&names, &|party| member.has_access(party))
    }

    /// The first piece, obstacle or ground that a normalized ray meets.
    pub fn hit(&self, ray: &Ray, limit: f32) -> Option<Hit> {
        self.hit_among(ray, limit, |_| true)
    }

    /// Like [`Self::hit`], through the pieces that don't count.
    pub fn hit_among(&self, ray: &Ray, limit: f32, counts: impl Fn(&Piece) -> bool) -> Option<Hit> {
        let ground = self.ground_hit(ray, limit);
        let entry = |id: PieceId, limit: f32| self.get(id).filter(|piece| counts(piece))?.entry(ray, limit, 0.0);
        let piece = self.store.bodies.first_hit(ray, ground.map_or(limit, |hit| hit.distance), &entry);
        piece.map(|(id, distance, normal)| Hit { id: Some(id), point: ray.at(distance), normal, distance }).or(ground)
    }

    /// Where a normalized ray meets the terrain or an obstacle.
    pub fn ground_hit(&self, ray: &Ray, limit: f32) -> Option<Hit> {
        let terrain = self.terrain().entry(ray, limit);
        let obstacle = self.settings.obstacles.entry(ray, terrain.map_or(limit, |(distance, _)| distance));
        obstacle.or(terrain).map(|(distance, normal)| Hit { id: None, point: ray.at(distance), normal, distance })
    }

    /// Adds these pieces, and all that is joined to them by links and by hosting, to `found`.
    /// It doesn't pass through what is there already.
    pub fn add_connected<'a>(&'a self, mut waiting: Vec<&'a Piece>, found: &mut IdSet) {
        let mut links = LinkSearch::new(&self.store);
        while let Some(piece) = waiting.pop() {
            if found.insert(piece.id) {
                links.visit(piece, |id| !found.contains(id), |other| waiting.push(other));
                waiting.extend(self.store.all(self.store.hosted_by(piece.id).chain(piece.host)));
            }
        }
    }

    /// At least the size of its blob. It is kept count of, so it costs the same in any world.
    pub fn most_stored_bytes(&self) -> u64 {
        /// The header, counters, rules, bounds and checksum.
        const FIXED: usize = 1024;
        /// An obstacle or a zone.
        const VOLUME: usize = 36;
        let Settings { terrain, obstacles, zones, catalog, rule_extras, .. } = &*self.settings;
        let heights = if let Terrain::Heightmap(map) = &terrain.stored { 4 * map.columns() * map.rows() } else { 0 };
        let Provenance { structures, barricades, region_records, .. } = &*self.provenance;
        let vehicles = |file: &Option<SourceFile>| file.as_ref().map_or(0, |file| file.vehicles.len());
        let imported = vehicles(structures) + vehicles(barricades) + 6 * region_records.len();
        let materials = rule_extras.stability.iter().flatten().map(|(name, _)| name.len() + 36).sum::<usize>();
        let others = FIXED + materials + heights + VOLUME * (obstacles.boxes.len() + zones.list.len()) + imported;
        others as u64 + catalog.most_stored_bytes() + self.store.most_stored_bytes()
    }
}
