//! Trying each construct for each item, and counting the corners that then meet those of its neighbours.

use glam::Vec3;

use super::family::Family;
use crate::catalog::{Construct, Item, Kind};
use crate::grid::{Corners, Grid, Model};
use crate::world::PieceId;
use crate::world::store::PointIndex;

/// Floors have the corners of roofs, so they get no vote of their own.
const FORMS: [Construct; 6] =
    [Construct::Roof, Construct::RoofPoly, Construct::Wall, Construct::Rampart, Construct::Pillar, Construct::Post];
/// Old saves round their angles, which moves corners by about this much.
pub const DRIFT: f32 = 0.12;
const MOST_ROUNDS: usize = 12;
/// A corner in a pile of copies says no more than one in a real base.
const MOST_MEETINGS: usize = 64;

/// For each form: how likely it is, or how well it fits.
type Scores = [f32; FORMS.len()];

/// A corner that a sampled piece would have in one form.
struct Probe {
    piece: PieceId,
    family: usize,
    form: usize,
    at: Vec3,
    /// The family and form of each other piece that could have a corner here.
    meets: Vec<(usize, usize)>,
}

pub fn corners_of(construct: Construct, grid: Grid) -> Corners {
    Model::new(&Item { construct: Some(construct), ..Item::default() }, Kind::Structure, grid).corners
}

/// Gives each unknown family a construct. Gives back the confidence for each family.
pub fn settle(families: &mut [Family], grid: Grid) -> Vec<f32> {
    let corners = FORMS.map(|form| corners_of(form, grid));
    let belief = |family: &Family| match family.construct {
        Some(known) => FORMS.map(|it| f32::from(it.cell() == known.cell() && is_same_form(it, known))),
        None => [1.0 / FORMS.len() as f32; FORMS.len()],
    };
    let mut beliefs: Vec<Scores> = families.iter().map(belief).collect();
    let probes = probes(families, &corners, &beliefs);

    let mut fits = Vec::new();
    for _ in 0..MOST_ROUNDS {
        fits = vec![Scores::default(); families.len()];
        for probe in &probes {
            fits[probe.family][probe.form] += probe.support(&beliefs) / corners[probe.form].len() as f32;
        }
        for (belief, fit) in beliefs.iter_mut().zip(&fits).filter(|(_, fit)| fit.iter().any(|&it| it > 0.0)) {
            *belief = sharpened(*fit);
        }
    }
    let mut confidences = Vec::new();
    for (family, fit) in families.iter_mut().zip(fits) {
        let best = (0..FORMS.len()).fold(0, |best, form| if fit[form] > fit[best] { form } else { best });
        let second = (0..FORMS.len()).filter(|&form| form != best).map(|form| fit[form]).fold(0.0, f32::max);
        family.construct = family.construct.or(Some(FORMS[best]));
        // The lead over the next form, made less sure by a small sample.
        confidences.push(((fit[best] - second) / (fit[best] / 2.0 + 1.0)).min(1.0));
    }
    confidences
}

fn is_same_form(form: Construct, known: Construct) -> bool {
    form == known || (known.is_floor() && form.is_triangle() == known.is_triangle())
}

/// Shares that add up to 1, and favour the best fit.
fn sharpened(fits: Scores) -> Scores {
    let best = fits.into_iter().fold(0.0, f32::max);
    let powers = fits.map(|fit| (fit / best) * (fit / best)).map(|square| square * square);
    let sum: f32 = powers.iter().sum();
    powers.map(|power| power / sum)
}

fn probes(families: &[Family], corners: &[Corners], beliefs: &[Scores]) -> Vec<Probe> {
    let (mut probes, mut index) = (Vec::new(), PointIndex::default());
    for (family, unknown) in families.iter().enumerate().filter(|(_, family)| !family.is_known) {
        for piece in unknown.sample() {
            for (form, corners) in corners.iter().enumerate() {
                for &at in corners.placed(&piece.pose()).iter() {
                    index.insert(probes.len() as u32, at);
                    probes.push(Probe { piece: piece.id, family, form, at, meets: Vec::new() });
                }
            }
        }
    }
    for (family, Family { pieces, .. }) in families.iter().enumerate() {
        for (form, corners) in corners.iter().enumerate().filter(|(form, _)| beliefs[family][*form] > 0.0) {
            for piece in pieces {
                for &corner in corners.placed(&piece.pose()).iter() {
                    index.visit(corner, DRIFT, |probe| probes[probe as usize].meet(piece.id, corner, family, form));
                }
            }
        }
    }
    probes
}

impl Probe {
    fn meet(&mut self, piece: PieceId, corner: Vec3, family: usize, form: usize) {
        // One item has one construct, and a copy in the same place proves nothing.
        let is_possible = piece != self.piece && (family != self.family || form == self.form);
        let is_new = self.meets.len() < MOST_MEETINGS && !self.meets.contains(&(family, form));
        if is_possible && corner.distance(self.at) <= DRIFT && is_new {
            self.meets.push((family, form));
        }
    }

    /// A true corner is shared by slabs, walls and pillars. A false one mostly meets others of its own sort, which are
    /// wrong in the same way, so each sort counts once, and its own counts less.
    fn support(&self, beliefs: &[Scores]) -> f32 {
        let mut by_cell = [0.0f32; 3];
        for &(family, form) in &self.meets {
            by_cell[FORMS[form].cell() as usize] += if family == self.family { 1.0 } else { beliefs[family][form] };
        }
        by_cell = by_cell.map(|sum| sum.min(1.0));
        by_cell[FORMS[self.form].cell() as usize] /= 2.0;
        by_cell.iter().sum()
    }
}
