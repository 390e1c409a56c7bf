//! Questions. None of them scans the world, apart from those that list all of it.

use glam::Vec3;

use super::World;
use crate::grid::Ray;
use crate::world::links::Links;
use crate::world::placing::{Snapper, Validator};
use crate::world::store::IdSet;
use crate::world::{Actor, Arrangement, Counters, Damage, Hit, Link, Outcome, Owner, Piece, PieceId, PieceRecord};
use crate::world::{Failure, RayFilter, Shelter, shelter};
use crate::world::{Placement, Refusal, Slot, Snap, SnapOptions, Support, TypedSlot, layout, removal};
use crate::{Error, validate};

impl World {
    /// The number of pieces.
    pub fn len(&self) -> usize {
        self.state().store.len()
    }

    /// Whether it has no pieces.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The clock, in seconds. Only [`Self::advance`] moves it.
    pub fn time(&self) -> f64 {
        self.state().counters.time
    }

    /// The clock, the last id given and the random state.
    pub fn counters(&self) -> Counters {
        self.state().counters
    }

    /// A piece by its id.
    #[inline]
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.state().get(id)
    }

    /// Every piece, in id order.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.state().store.iter()
    }

    /// Every piece as plain data, in id order.
    pub fn records(&self) -> impl Iterator<Item = PieceRecord> {
        self.pieces().map(|piece| PieceRecord::whole(piece, &self.state().store))
    }

    /// The pieces whose pivot is within the radius, in no set order.
    pub fn within(&self, center: Vec3, radius: f32) -> Result<Vec<PieceId>, Error> {
        validate::non_negative("radius", radius.into())?;
        Ok(self.state().store.pivots.within(validate::point("center", center)?, radius))
    }

    /// The pieces whose pivot is in a region, ascending.
    pub fn in_region(&self, region: [i32; 2]) -> Vec<PieceId> {
        let mut ids = self.state().store.pivots.in_region(region);
        ids.sort_unstable();
        ids
    }

    /// An owner's pieces, ascending.
    pub fn owned_by(&self, owner: &Owner) -> Vec<PieceId> {
        self.state().store.parties.find(&[&owner.id], &|party| party.owner.as_ref() == Some(owner))
    }

    /// The pieces that an actor has access to as owner or through its group, ascending.
    pub fn accessible_to(&self, actor: &Actor) -> Vec<PieceId> {
        self.state().accessible_to(actor)
    }

    /// The first piece, obstacle or ground that a ray meets within `max_distance`.
    pub fn raycast(&self, ray: &Ray, max_distance: f32) -> Result<Option<Hit>, Error> {
        validate::between("maxDistance", max_distance.into(), 0.0, f64::INFINITY)?;
        self.asking(|| Ok(self.state().hit(&ray.normalized()?, max_distance)))
    }

    /// Like [`Self::raycast`], but it passes through some pieces.
    pub fn raycast_through(&self, ray: &Ray, max_distance: f32, filter: &RayFilter) -> Result<Option<Hit>, Error> {
        self.caster(max_distance, filter)?(ray)
    }

    /// [`Self::raycast_through`], for many rays.
    pub(crate) fn caster(
        &self,
        max_distance: f32,
        filter: &RayFilter,
    ) -> Result<impl Fn(&Ray) -> Result<Option<Hit>, Error> + use<'_>, Error> {
        validate::between("maxDistance", max_distance.into(), 0.0, f64::INFINITY)?;
        let (ignored, kind): (IdSet, _) = (filter.ignore.iter().copied().collect(), filter.kind);
        let counts = move |piece: &Piece| !ignored.contains(piece.id) && kind.is_none_or(|kind| kind == piece.kind());
        Ok(move |ray: &Ray| self.asking(|| Ok(self.state().hit_among(&ray.normalized()?, max_distance, &counts))))
    }

    /// How well a point, such as a player's head, is shut in. It looks only nearby.
    pub fn shelter_at(&self, point: Vec3) -> Result<Shelter, Error> {
        self.asking(|| Ok(shelter::shelter_at(self.state(), validate::point("point", point)?)))
    }

    /// The pieces whose pivot is in a claim, itself included, ascending. What is no claim has none.
    pub fn claimed(&self, id: PieceId) -> Vec<PieceId> {
        let within = |claim: &Piece| Some(self.state().store.pivots.within(claim.position, claim.claim_radius()?));
        let mut ids = self.get(id).and_then(within).unwrap_or_default();
        ids.sort_unstable();
        ids
    }

    /// 0 at its material's `min`, and 1 at its `max`. `None` unless the rules have stability and it is on the grid.
    pub fn stability(&self, id: PieceId) -> Option<f64> {
        self.state().stability(self.get(id)?)
    }

    /// The stability that a placement would have.
    pub fn stability_at(&self, placement: &Placement) -> Result<Option<f64>, Error> {
        let (template, pose) = (self.state().settings.template(&placement.item)?, placement.pose()?);
        self.asking(|| Ok(Validator::new(self.state(), None).stability_at(template, &pose)))
    }

    /// Those of a piece's slots that are of the stock types.
    pub fn slots(&self, id: PieceId) -> Vec<Slot> {
        self.typed_slots(id).into_iter().filter_map(TypedSlot::into_stock).collect()
    }

    /// A piece's slots. One that doesn't exist has none.
    pub fn typed_slots(&self, id: PieceId) -> Vec<TypedSlot> {
        self.get(id).map(|piece| Links::complete(&self.state().store).slots(piece)).unwrap_or_default()
    }

    /// Each of a piece's corners, edges and slots, with the other pieces there.
    pub fn links(&self, id: PieceId) -> Vec<Link> {
        self.get(id).map(|piece| Links::complete(&self.state().store).of(piece)).unwrap_or_default()
    }

    /// The structures with no chain of links to a floor, ascending.
    pub fn floating(&self) -> Vec<PieceId> {
        self.state().support.floating().sorted()
    }

    /// Whether a chain of links leads from a piece to a floor.
    pub fn support(&self, piece: &Piece) -> Support {
        self.state().support_of(piece)
    }

    /// A piece and all that is joined to it, by links and by hosting, ascending.
    pub fn connected(&self, id: PieceId) -> Vec<PieceId> {
        let mut found = IdSet::default();
        self.state().add_connected(self.get(id).into_iter().collect(), &mut found);
        found.sorted()
    }

    /// What else would go, under the world's rules, if these pieces were removed. Ascending.
    pub fn would_fall(&self, ids: &[PieceId]) -> Vec<PieceId> {
        removal::would_fall(self.state(), ids)
    }

    /// The health that a blow would take from a piece, hooks aside, if it had enough.
    pub fn damage_to(&self, piece: &Piece, damage: &Damage, by: Option<&Actor>) -> Result<u16, Refusal> {
        damage.total(&self.state().settings, piece, by)
    }

    /// Whether a piece could be placed. It runs the conditions, but no hooks.
    pub fn check(&self, placement: &Placement, by: Option<&Actor>) -> Outcome {
        by.map_or(Ok(()), Actor::validate)?;
        self.asking(|| {
            let template = self.state().settings.template(&placement.item)?;
            self.writer.check_conditions_near(template, &placement.pose()?, by)?;
            Validator::new(self.state(), by).check(placement)
        })
    }

    /// Where an item would go for a player who points along a ray.
    pub fn snap(&self, item: &str, ray: &Ray, options: SnapOptions) -> Result<Option<Snap>, Error> {
        self.snap_with(&Snapper::new(self.state(), item, options.by)?, ray, options)
    }

    /// Like [`Self::snap`], but it gives the spot that is aimed at even if that is taken, with its refusal.
    pub fn snap_aimed(&self, item: &str, ray: &Ray, options: SnapOptions) -> Result<Option<Snap>, Error> {
        self.snap_with(&Snapper::new(self.state(), item, options.by)?.with_taken_spots(), ray, options)
    }

    fn snap_with(&self, snapper: &Snapper, ray: &Ray, options: SnapOptions) -> Result<Option<Snap>, Error> {
        let Some(snap) = self.asking(|| snapper.snap(ray, options.turn, options.lift))? else { return Ok(None) };
        let verdict = Failure::split(self.writer.check_conditions(&snap.placement, options.by))?;
        Ok(Some(Snap { verdict: verdict.and(snap.verdict), ..snap }))
    }

    /// Runs a query that may ask the game's terrain function, and fails if that does.
    pub(crate) fn asking<T, E: From<Error>>(&self, query: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.state().terrain().asking(query)
    }

    /// The free spots and slots for an item whose pivot is within the radius, nearest first. One that only lacks a
    /// pillar counts as free.
    pub fn spots(&self, item: &str, near: Vec3, radius: f32) -> Result<Vec<Placement>, Error> {
        self.asking(|| Snapper::new(self.state(), item, None)?.spots(near, radius))
    }

    /// The placements that would make these pieces again, for those that exist.
    pub fn blueprint(&self, ids: &[PieceId]) -> Vec<Placement> {
        self.state()
            .store
            .all(ids.iter().copied())
            .map(|piece| Placement::at(&piece.item().key, &piece.pose()))
            .collect()
    }

    /// The same placements, mirrored, turned and shifted together.
    pub fn arrange(&self, placements: &[Placement], how: &Arrangement) -> Result<Vec<Placement>, Error> {
        layout::arrange(self.state(), placements, how)
    }

    /// The pillars or posts that a wall or rampart lacks. Anything else lacks none.
    pub fn pillars_for(&self, wall: &Placement, pillar: &str) -> Result<Vec<Placement>, Error> {
        layout::pillars_for(self.state(), wall, pillar)
    }

    /// What a drag from a placement to a point lays: a rectangle of floors, roofs or pillars, or a run or a ring of
    /// walls. They are not validated.
    pub fn fill(&self, from: &Placement, to: Vec3) -> Result<Vec<Placement>, Error> {
        layout::fill(self.state(), from, to)
    }
}
