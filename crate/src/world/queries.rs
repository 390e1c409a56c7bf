//! Finding pieces. None of these scans the world, apart from those that list all of it.

use glam::Vec3;
use serde::Serialize;

use super::store::IdSet;
use super::{Actor, Owner, Piece, PieceId, Reason, Refusal, World};
use crate::grid::Ray;
use crate::{Error, validate};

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

impl World {
    /// A piece by its id.
    #[inline]
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.store().get(id)
    }

    pub(crate) fn find(&self, id: PieceId) -> Result<&Piece, Refusal> {
        self.get(id).ok_or_else(|| Refusal::new(Reason::NotFound, "That piece is gone."))
    }

    /// Every piece, in id order.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.store().iter()
    }

    /// The pieces whose pivot is within the radius, in no set order.
    pub fn within(&self, center: Vec3, radius: f32) -> Result<Vec<PieceId>, Error> {
        validate::non_negative("radius", radius.into())?;
        Ok(self.store().pivots.within(validate::point("center", center)?, radius))
    }

    /// The pieces whose pivot is in a region, ascending.
    pub fn in_region(&self, region: [i32; 2]) -> Vec<PieceId> {
        let mut ids = self.store().pivots.in_region(region);
        ids.sort_unstable();
        ids
    }

    /// An owner's pieces, ascending.
    pub fn owned_by(&self, owner: &Owner) -> Vec<PieceId> {
        self.store().parties.find(&[&owner.id], &|party| party.owner.as_ref() == Some(owner))
    }

    /// The pieces that an actor has access to as owner or through its group, ascending.
    pub fn accessible_to(&self, actor: &Actor) -> Vec<PieceId> {
        let names: Vec<&String> = [&actor.id].into_iter().chain(&actor.group).collect();
        let member = Actor { editor: false, ..actor.clone() };
        self.store().parties.find(&names, &|party| member.has_access(party))
    }

    /// The first piece, obstacle or ground that a ray meets within `max_distance`.
    pub fn raycast(&self, ray: &Ray, max_distance: f32) -> Result<Option<Hit>, Error> {
        validate::between("maxDistance", max_distance.into(), 0.0, f64::INFINITY)?;
        let ray = ray.normalized()?;
        let ground = self.ground_hit(&ray, max_distance);
        let entry = |id: PieceId, limit: f32| self.get(id)?.entry(&ray, limit, 0.0);
        let piece = self.store().bodies.first_hit(&ray, ground.map_or(max_distance, |hit| hit.distance), &entry);
        let hit = |(id, distance, normal)| Hit { id: Some(id), point: ray.at(distance), normal, distance };
        Ok(piece.map(hit).or(ground))
    }

    /// Where a normalized ray meets the terrain or an obstacle.
    pub(super) fn ground_hit(&self, ray: &Ray, limit: f32) -> Option<Hit> {
        let terrain = self.terrain().entry(ray, limit);
        let obstacle = self.settings().obstacles.entry(ray, terrain.map_or(limit, |(distance, _)| distance));
        obstacle.or(terrain).map(|(distance, normal)| Hit { id: None, point: ray.at(distance), normal, distance })
    }

    /// The structures with no chain of links to a floor, ascending.
    pub fn floating(&self) -> Vec<PieceId> {
        self.store().floating().sorted()
    }

    /// Whether a chain of links leads from a piece to a floor.
    pub fn support(&self, piece: &Piece) -> Support {
        match piece.construct() {
            None => Support::OffGrid,
            Some(_) if self.store().is_grounded(piece) => Support::Grounded,
            Some(_) => Support::Floating,
        }
    }

    /// A piece and all that is joined to it, by links and by hosting, ascending.
    pub fn connected(&self, id: PieceId) -> Vec<PieceId> {
        let mut found = IdSet::default();
        self.flood(self.get(id).into_iter().collect(), &mut found);
        found.sorted()
    }

    /// Adds these pieces, and all that is joined to them, to `found`. It doesn't pass through what is there already.
    pub(crate) fn flood<'a>(&'a self, mut waiting: Vec<&'a Piece>, found: &mut IdSet) {
        let store = self.store();
        while let Some(piece) = waiting.pop() {
            if found.insert(piece.id) {
                store.visit_linked(piece, |id| !found.contains(id), |other| waiting.push(other));
                waiting.extend(store.all(store.hosted_by(piece.id).iter().copied().chain(piece.host)));
            }
        }
    }

    /// What else would go, under the world's rules, if these pieces were removed. Ascending.
    pub fn would_fall(&self, ids: &[PieceId]) -> Vec<PieceId> {
        let mut gone: IdSet = ids.iter().copied().collect();
        let mut fallen = if self.rules().collapse { self.store().held_only_by(&gone) } else { Vec::new() };
        gone.extend(fallen.iter().copied());
        let mut hosts: Vec<PieceId> = gone.iter().filter(|_| self.rules().drop_hosted).collect();
        while let Some(host) = hosts.pop() {
            for &tenant in self.store().hosted_by(host).iter().filter(|&&tenant| gone.insert(tenant)) {
                fallen.push(tenant);
                hosts.push(tenant);
            }
        }
        fallen.sort_unstable();
        fallen
    }
}
