//! How well a point is shut in, judged by a few short rays.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use glam::{DVec3, Vec3};
use serde::Serialize;

use super::{Piece, PieceId, State};
use crate::catalog::SlotKind;
use crate::grid::{Aabb, Opening, Ray};
use crate::sorting::lowest_first;

/// Nothing further off gives shelter.
const RANGE: f32 = 24.0;
/// Doorways and windows this near get a ray of their own, since the fixed ones would mostly miss them.
const OPENINGS: Vec3 = Vec3::new(6.5, 1.0, 6.5);
const MOST_OPENINGS: usize = 8;
/// Past the eaves.
const OUTSIDE: f32 = 1.5;
/// Bodies count as this much larger, so that no ray slips through a seam.
const SEAM: f32 = 0.01;

/// Straight up, and then three rings. They are turned off the axes, where joints lie.
static DIRECTIONS: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let ring = |(count, degrees): (u8, f64)| {
        let (up, out) = libm::sincos(degrees.to_radians());
        let bearings = (0..count).map(move |step| libm::sincos((f64::from(step) + 0.3) * TAU / f64::from(count)));
        bearings.map(move |(x, z)| DVec3::new(x * out, up, z * out).as_vec3())
    };
    [Vec3::Y].into_iter().chain([(12, 0.0), (7, 28.0), (4, 58.0)].into_iter().flat_map(ring)).collect()
});

/// What stands between a point and the weather.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Shelter {
    /// Something is straight above it.
    pub roofed: bool,
    /// No way out was found.
    pub enclosed: bool,
    /// The share of the level and upward directions that are blocked, from 0 to 1.
    pub cover: f64,
}

pub(super) fn shelter_at(state: &State, origin: Vec3) -> Shelter {
    let blocked: Vec<bool> = DIRECTIONS.iter().map(|&direction| is_blocked(state, origin, direction, RANGE)).collect();
    let count = blocked.iter().filter(|&&is_blocked| is_blocked).count();
    let has_leak = count == blocked.len() && has_leak(state, origin);
    let cover = count as f64 / (blocked.len() + usize::from(has_leak)) as f64;
    Shelter { roofed: blocked[0], enclosed: count == blocked.len() && !has_leak, cover }
}

fn is_blocked(state: &State, origin: Vec3, direction: Vec3, range: f32) -> bool {
    let ray = Ray { origin, direction };
    let entry = |id: PieceId, limit: f32| state.get(id)?.entry(&ray, limit, -SEAM);
    state.store.bodies.is_hit(&ray, range, &entry) || state.ground_hit(&ray, range).is_some()
}

/// Whether an opening in sight leads under the open sky.
fn has_leak(state: &State, origin: Vec3) -> bool {
    let near: Vec<&Piece> = state.store.some_near(Aabb { min: origin - OPENINGS, max: origin + OPENINGS }).collect();
    let shut: Vec<&Piece> = near.iter().copied().filter(|piece| piece.fits().is_some() && !piece.is_open()).collect();
    let is_free = |slot: &Opening| slot.frame.kind != SlotKind::Climb && !shut.iter().any(|piece| piece.fills(slot));
    let mut centers: Vec<Vec3> =
        near.iter().flat_map(|piece| piece.openings()).filter(is_free).map(|slot| slot.frame.center).collect();
    // A door that stands by itself, such as a gate in a fence, has no slot.
    let gates = near.iter().filter(|piece| piece.fits().is_none() && piece.is_open());
    centers.extend(gates.map(|gate| gate.bounds().center()));
    lowest_first(centers, |center| center.distance_squared(origin)).into_iter().take(MOST_OPENINGS).any(|center| {
        let (direction, distance) = ((center - origin).normalize_or(Vec3::Y), center.distance(origin) + OUTSIDE);
        let leads_indoors = || {
            is_blocked(state, origin + direction * distance, Vec3::Y, RANGE)
                && is_blocked(state, origin, direction, RANGE)
        };
        !is_blocked(state, origin, direction, distance) && !leads_indoors()
    })
}
