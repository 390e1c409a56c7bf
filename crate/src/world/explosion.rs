use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::damage::Wound;
use super::store::work;
use super::{Cause, Damage, Failure, Piece, PieceId, State, Step};
use crate::catalog::Kind;
use crate::grid::{Aabb, Ray};
use crate::sorting::lowest_first;
use crate::{Error, validate};

/// Cover is shrunk by this much, so that a line which only grazes a face is free.
const GRAZE: f32 = 0.01;
/// Shrinking opens a crack where two parts meet. Lines this far to the side tell such a crack from open air.
const SIDESTEP: f32 = 0.04;

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Blast {
    /// Where it goes off.
    pub center: Vec3,
    /// Its damage falls evenly to nothing at this distance.
    pub radius: f32,
    /// The damage to a structure at the centre, before armor.
    pub structure_damage: f64,
    /// The damage to a barricade at the centre, before armor.
    pub barricade_damage: f64,
}

/// What came of an explosion.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Exploded {
    /// The pieces that lost health, nearest first.
    pub damaged: Vec<PieceId>,
    /// Those that were destroyed, and all that fell with them.
    pub removed: Vec<PieceId>,
}

impl Blast {
    fn validate(&self) -> Result<(), Error> {
        validate::point("blast.center", self.center)?;
        validate::non_negative("blast.radius", self.radius.into())?;
        validate::non_negative("blast.structureDamage", self.structure_damage)?;
        validate::non_negative("blast.barricadeDamage", self.barricade_damage).map(drop)
    }

    /// Its blow to a kind of piece whose nearest point is this far away.
    pub fn blow(&self, kind: Kind, distance: f32) -> Damage {
        let full = if kind == Kind::Structure { self.structure_damage } else { self.barricade_damage };
        let falloff = if distance > 0.0 { f64::from(distance) / f64::from(self.radius) } else { 0.0 };
        Damage::of(full * (1.0 - falloff).max(0.0))
    }
}

/// Hurts the pieces in reach of a blast, nearest first, unless something that still stands covers them.
pub(super) fn explode(step: &mut Step, blast: &Blast) -> Result<Exploded, Error> {
    let (origin, mut result) = (&"explosion".into(), Exploded::default());
    for (distance, id, nearest) in in_reach(step, blast)? {
        step.check_limits()?;
        let Some(piece) = step.get(id) else { continue };
        let Ok(total @ 1..) = blast.blow(piece.kind(), distance).total(&step.settings, piece, step.by) else {
            continue;
        };
        if is_covered(step, id, blast.center, nearest) {
            continue;
        }
        let wound =
            Wound { total, origin, direction: (nearest - blast.center).normalize_or_zero(), cause: Cause::Damage };
        if let Ok(hit) = Failure::split(wound.inflict(step, id))? {
            result.damaged.extend((hit.dealt > 0).then_some(id));
            result.removed.extend(hit.removed);
        }
    }
    Ok(result)
}

/// The distance, id and nearest point of each piece that a blast could hurt, nearest first.
pub(super) fn in_reach(state: &State, blast: &Blast) -> Result<Vec<(f32, PieceId, Vec3)>, Error> {
    blast.validate()?;
    let measure = |piece: &Piece| {
        let nearest = piece.nearest_point(blast.center);
        (nearest.distance(blast.center), piece.id, nearest)
    };
    let near = state.store.near(Aabb::around(blast.center, blast.radius));
    let exposed = near.filter(|piece| !piece.item().has_flag("proof_explosion"));
    Ok(lowest_first(exposed.map(measure).filter(|found| found.0 <= blast.radius), |found| found.0))
}

/// Whether the terrain, an obstacle or a piece other than `target` blocks the line between two points.
fn is_covered(state: &State, target: PieceId, from: Vec3, to: Vec3) -> bool {
    let Some(direction) = (to - from).try_normalize() else { return false };
    let is_blocked = |origin: Vec3, length: f32| {
        let ray = Ray { origin, direction };
        let entry = |id: PieceId, limit: f32| state.get(id).filter(|_| id != target)?.entry(&ray, limit, GRAZE);
        state.store.work.add(work::WRITE);
        length > 0.0 && state.store.bodies.is_hit(&ray, length, &entry)
    };
    let length = from.distance(to);
    // A charge that lies on the ground is not covered by it.
    let lifted = Ray { origin: from + Vec3::Y * SIDESTEP, direction };
    if state.ground_hit(&lifted, (length - SIDESTEP).max(0.0)).is_some() {
        return true;
    }
    // Askew, so that no sidestep runs along a crack that is square to the axes.
    let (a, b) = direction.any_orthonormal_pair();
    let (first, second) = (a * 0.8 + b * 0.6, a * 0.6 - b * 0.8);
    is_blocked(from, length)
        || [first, -first, second, -second].iter().all(|side| is_blocked(from + side * SIDESTEP, length - 0.1))
}
