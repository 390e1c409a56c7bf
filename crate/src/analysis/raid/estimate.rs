//! What the rest of a raid would cost if each piece in the way had to be broken by itself.

use super::siege::{Attack, Goal, Siege};
use crate::analysis::spaces::{OUTSIDE, Routes, SpaceId};
use crate::analysis::weak_points::weakest;
use crate::world::{Piece, PieceId};

/// So many weak points are looked at for what their fall would open.
const WEAK_POINTS: usize = 32;

/// Pieces are numbered here by their first spot. One number more stands for those that have none.
pub struct Estimator {
    /// For each passage: the pieces in it.
    blockers: Vec<Vec<usize>>,
    /// For each piece: the price of breaking it at the start.
    prices: Vec<f32>,
    /// For each piece: what is left to pay once its loss has brought others down.
    after_collapse: Vec<f32>,
    /// Where the raiders want to be.
    goals: Vec<SpaceId>,
}

/// For each piece: what is left to pay once it is broken.
pub struct Outlook(Vec<f32>);

fn number(siege: &Siege, id: PieceId) -> usize {
    siege.first_spots.get(&id).copied().unwrap_or(siege.spots.len())
}

/// The price of taking so much health at a spot, with the best weapon for it.
fn price_of(siege: &Siege, spot: usize, health: u32) -> f32 {
    let biting = siege.arms.iter().zip(siege.bites(spot)).filter(|(_, bite)| **bite > 0);
    biting.map(|(arm, &bite)| arm.price as f32 * health.div_ceil(bite.into()) as f32).fold(f32::INFINITY, f32::min)
}

impl Estimator {
    pub fn new(siege: &Siege) -> Self {
        let numbers = |ids: &[PieceId]| -> Vec<usize> { ids.iter().map(|&id| number(siege, id)).collect() };
        let price = |spot: usize| price_of(siege, spot, siege.health(siege.spots[spot].piece).unwrap_or(0));
        let mut estimator = Self {
            blockers: siege.layout.passages.iter().map(|passage| numbers(&passage.blockers)).collect(),
            prices: (0..siege.spots.len()).map(price).chain([f32::INFINITY]).collect(),
            after_collapse: vec![f32::INFINITY; siege.spots.len() + 1],
            goals: match siege.goal {
                Goal::Reach(space, _) => vec![space],
                Goal::Destroy(id) => siege.spots.iter().filter(|it| it.piece == id).map(|it| it.space).collect(),
            },
        };
        let base: Vec<&Piece> = siege.world.state().store.all(siege.base.iter().copied()).collect();
        for weak_point in weakest(&siege.world, &base, WEAK_POINTS) {
            let mut prices = estimator.prices.clone();
            numbers(&weak_point.falls).into_iter().for_each(|piece| prices[piece] = 0.0);
            let rest = estimator.routes(siege, &estimator.goals, &prices).costs[OUTSIDE] + last_blow(siege, &prices);
            estimator.after_collapse[number(siege, weak_point.id)] = rest;
        }
        estimator
    }

    fn toll(&self, passage: usize, prices: &[f32]) -> f32 {
        self.blockers[passage].iter().fold(0.0, |toll, &piece| toll + prices[piece])
    }

    fn routes(&self, siege: &Siege, starts: &[SpaceId], prices: &[f32]) -> Routes {
        siege.layout.routes(starts, &|passage| self.toll(passage, prices))
    }

    /// For each space: the price of getting in at the start.
    pub fn space_costs(&self, siege: &Siege) -> Vec<f32> {
        self.routes(siege, &[OUTSIDE], &self.prices).costs
    }

    pub fn outlook(&self, siege: &Siege, changed: &[(PieceId, Option<Piece>)], ways: &Routes) -> Outlook {
        let mut prices = self.prices.clone();
        for (id, _) in changed {
            if let Some(&piece) = siege.first_spots.get(id) {
                prices[piece] = siege.health(*id).map_or(0.0, |health| price_of(siege, piece, health));
            }
        }
        let (to_goal, last) = (self.routes(siege, &self.goals, &prices).costs, last_blow(siege, &prices));
        let mut left: Vec<f32> = self.after_collapse.iter().map(|rest| rest.min(to_goal[OUTSIDE] + last)).collect();
        for (index, passage) in siege.layout.passages.iter().enumerate() {
            let [a, b] = passage.spaces;
            if ways.reaches(a) != ways.reaches(b) {
                let through = self.toll(index, &prices) + to_goal[if ways.reaches(a) { b } else { a }] + last;
                for &piece in self.blockers[index].iter().filter(|_| through.is_finite()) {
                    left[piece] = left[piece].min((through - prices[piece]).max(0.0));
                }
            }
        }
        if let Goal::Destroy(id) = siege.goal {
            left[number(siege, id)] = 0.0;
        }
        Outlook(left)
    }
}

fn last_blow(siege: &Siege, prices: &[f32]) -> f32 {
    if let Goal::Destroy(id) = siege.goal { prices[number(siege, id)] } else { 0.0 }
}

impl Outlook {
    pub fn left_after(&self, siege: &Siege, attack: Attack) -> f32 {
        let id = siege.spots[attack.spot].piece;
        let dealt = attack.count * u32::from(siege.bites(attack.spot)[attack.arm]);
        let health = siege.health(id).unwrap_or(0).saturating_sub(dealt);
        self.0[number(siege, id)] + if health > 0 { price_of(siege, attack.spot, health) } else { 0.0 }
    }
}
