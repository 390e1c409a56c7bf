//! The ways in which a form attaches to corners that are there.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec3, Vec3Swizzles};

use super::{CORNER_TOLERANCE, Corner};
use crate::catalog::Form;
use crate::rotation::wrapped;
use crate::sorting::sorted_by;

/// Two corners of a join, from which a pose follows. They are one above the other, or the same corner, where the join
/// leaves the yaw open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pair {
    pub corners: [usize; 2],
    /// The level distance between them.
    pub span: f32,
    /// The middle of the whole join.
    pub middle: DVec3,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Joins {
    /// The corners, without the rounding of an f32.
    pub points: Vec<DVec3>,
    /// `None` is any two.
    sets: Option<Vec<Vec<usize>>>,
    /// One for each join, by ascending span.
    pairs: Vec<Pair>,
    turn: f64,
    /// How far above the ground its lowest corner may be, if it can stand alone.
    pub ground: Option<f32>,
}

impl Joins {
    pub fn of(form: &Form) -> Self {
        let points: Vec<DVec3> = form.corners().iter().map(|corner| corner.at).collect();
        let indexes = |join: &Vec<u32>| join.iter().map(|&index| index as usize).collect();
        let sets: Option<Vec<Vec<usize>>> = form.joins.as_ref().map(|joins| joins.iter().map(indexes).collect());
        let pair_of = |set: &[usize]| {
            let span = |other: usize| points[other].xz().distance(points[set[0]].xz());
            let far = set.iter().copied().max_by(|&a, &b| span(a).total_cmp(&span(b))).unwrap_or(set[0]);
            let middle = set.iter().map(|&index| points[index]).sum::<DVec3>() / set.len() as f64;
            Pair { corners: [set[0], far], span: span(far) as f32, middle }
        };
        let pairs: Vec<Pair> = match &sets {
            Some(sets) => sets.iter().map(|set| pair_of(set)).collect(),
            None => (0..points.len())
                .flat_map(|second| (0..second).map(move |first| [first, second]))
                .map(|set| pair_of(&set))
                .collect(),
        };
        let pairs = sorted_by(pairs, |a, b| a.span.total_cmp(&b.span));
        Self {
            points,
            sets,
            pairs,
            turn: form.turn.unwrap_or(FRAC_PI_2),
            ground: form.ground.map(|ground| ground as f32),
        }
    }

    /// The pairs that could meet two corners which are this far apart on the level.
    pub fn pairs_spanning(&self, span: f32) -> &[Pair] {
        let after = |limit: f32| self.pairs.partition_point(|pair| pair.span < limit);
        &self.pairs[after(span - 2.0 * CORNER_TOLERANCE)..after(span + 2.0 * CORNER_TOLERANCE)]
    }

    /// The longest span of a pair.
    pub fn widest(&self) -> f32 {
        self.pairs.last().map_or(0.0, |pair| pair.span)
    }

    /// The yaw nearest to `wanted` that is a whole number of steps from a neighbour's.
    pub fn turned_from(&self, neighbour: f64, wanted: f64) -> f64 {
        if self.turn < 1e-3 {
            return wanted;
        }
        neighbour + (wrapped(wanted - neighbour) / self.turn).round() * self.turn
    }

    /// Every yaw that a neighbour allows, or some of them where the steps are small. The nearest to `wanted` is first.
    pub fn turns_from(&self, neighbour: f64, wanted: f64) -> impl Iterator<Item = f64> {
        let step = self.turn.max(FRAC_PI_2 / 3.0);
        let count = (4.0 * FRAC_PI_2 / step).ceil().min(12.0) as u8;
        (0..count).map(move |turn| self.turned_from(neighbour, wanted + f64::from(turn) * step))
    }

    /// Whether one join is met. `met` says which corners meet another, and `is_in_step` whether the yaw suits a
    /// neighbour at one of them.
    pub fn is_joined(&self, corners: &[Corner], met: &[bool], is_in_step: &dyn Fn(usize) -> bool) -> bool {
        let holds = |set: &[usize]| {
            let fixes_yaw = set.iter().any(|&index| !is_above(corners[index], corners[set[0]]));
            fixes_yaw || set.iter().any(|&index| is_in_step(index))
        };
        match &self.sets {
            Some(sets) => sets.iter().any(|set| set.iter().all(|&index| met[index]) && holds(set)),
            None => {
                let all: Vec<usize> = (0..met.len()).filter(|&index| met[index]).collect();
                all.len() >= 2 && holds(&all)
            }
        }
    }
}

/// Whether two corners are on one vertical line.
pub(crate) fn is_above(a: Corner, b: Corner) -> bool {
    a.at.xz().distance(b.at.xz()) < 2.0 * CORNER_TOLERANCE
}
