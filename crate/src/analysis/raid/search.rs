//! A beam search that is run again, wider each time, until nothing cheaper was left out or the effort is spent.
//!
//! Splash and collapse can make any attack the right one, so no estimate is safe to prune by. Estimates only say which
//! attacks to try first; what is ruled out for good is what costs as much as the best plan so far.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

use super::estimate::Estimator;
use super::siege::{Attack, Siege};
use crate::analysis::spaces::Routes;
use crate::grid::Aabb;
use crate::sorting::lowest_first;
use crate::world::{Piece, PieceId};

/// Work is counted, not timed, so that every machine finds the same plan. A unit is one piece near one blast.
const USUAL_WORK: f64 = 120_000.0;
/// A search that has found no plan at all goes on for this much, whatever the effort.
const WORK_FOR_A_FIRST_PLAN: f64 = 20.0 * USUAL_WORK;
/// So many passages or choices take about one unit to go through.
const LOOKS_A_UNIT: usize = 40;
const WIDENING: usize = 4;

pub struct Found {
    pub attacks: Vec<Attack>,
    pub cost: f64,
    pub is_exact: bool,
    /// For each space: the least that any way into it was seen to cost.
    pub space_costs: Vec<f32>,
}

/// The base after some attacks.
#[derive(Default)]
struct State {
    attacks: Vec<Attack>,
    changed: Vec<(PieceId, Option<Piece>)>,
}

struct Candidate {
    from: Rc<State>,
    attack: Attack,
    /// Of all attacks so far, this one included.
    cost: f64,
    /// Of the whole raid.
    estimate: f32,
}

struct Search<'a> {
    siege: &'a mut Siege,
    estimator: Estimator,
    best: Option<Vec<Attack>>,
    best_cost: f64,
    space_costs: Vec<f32>,
    work: usize,
    width: usize,
    /// The lowest cost among the candidates that this pass had no room for.
    cheapest_left_out: f64,
    /// The lowest cost at which this pass has met each state, by its hash.
    seen: FxHashMap<u64, f64>,
}

pub fn cheapest(siege: &mut Siege, effort: f64) -> Option<Found> {
    let estimator = Estimator::new(siege);
    let mut search = Search {
        space_costs: estimator.space_costs(siege),
        siege,
        estimator,
        best: None,
        best_cost: f64::INFINITY,
        work: 0,
        width: 1,
        cheapest_left_out: 0.0,
        seen: FxHashMap::default(),
    };
    let mut is_exact = false;
    while !is_exact && search.pass(effort * USUAL_WORK) {
        is_exact = search.cheapest_left_out >= search.best_cost;
        search.width = search.width.saturating_mul(WIDENING);
    }
    Some(Found { attacks: search.best?, cost: search.best_cost, is_exact, space_costs: search.space_costs })
}

impl Search<'_> {
    /// False if the effort ran out on the way.
    fn pass(&mut self, allowance: f64) -> bool {
        self.seen.clear();
        self.cheapest_left_out = f64::INFINITY;
        let mut layer = self.review(State::default(), 0.0);
        while !layer.is_empty() {
            for candidate in self.narrowed(std::mem::take(&mut layer)) {
                if candidate.cost >= self.best_cost {
                    continue;
                }
                if self.work as f64 > if self.best.is_some() { allowance } else { WORK_FOR_A_FIRST_PLAN } {
                    return false;
                }
                layer.append(&mut self.try_out(&candidate));
            }
        }
        true
    }

    /// The most promising candidates that the beam has room for.
    fn narrowed(&mut self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        candidates.retain(|candidate| candidate.cost < self.best_cost);
        let mut candidates = lowest_first(candidates, |candidate| candidate.estimate);
        for left_out in candidates.drain(self.width.min(candidates.len())..) {
            self.cheapest_left_out = self.cheapest_left_out.min(left_out.cost);
        }
        candidates
    }

    /// Carries out one attack, and takes it back. Gives the attacks that could follow it.
    fn try_out(&mut self, Candidate { from, attack, cost, .. }: &Candidate) -> Vec<Candidate> {
        self.siege.world.writer.begin(None);
        self.siege.world.writer.put_all(from.changed.clone());
        self.work += from.changed.len() + self.work_of(*attack);
        self.siege.strike(*attack);

        let changed: Vec<_> =
            self.siege.world.writer.pending_changes().into_iter().map(|it| (it.id, it.after)).collect();
        let lowest = self.seen.entry(hash_of(&changed)).or_insert(f64::INFINITY);
        let next = if *cost < *lowest {
            *lowest = *cost;
            self.review(State { attacks: [&from.attacks[..], &[*attack]].concat(), changed }, *cost)
        } else {
            Vec::new()
        };
        self.siege.world.writer.end(0, false);
        next
    }

    fn work_of(&self, attack: Attack) -> usize {
        let at = self.siege.spots[attack.spot].at;
        match self.siege.arms[attack.arm].weapon.radius {
            Some(radius) => {
                self.siege.world.state().store.bodies.meeting(Aabb::around(at, radius)).len() * attack.count as usize
            }
            None => 1 + attack.count as usize / 4,
        }
    }

    /// Looks at the state that the world is in: it is a plan, or else has candidates.
    fn review(&mut self, state: State, cost: f64) -> Vec<Candidate> {
        let ways = self.siege.ways_in();
        self.work += 1 + self.siege.layout.passages.len() / LOOKS_A_UNIT;
        for (_, lowest) in self.space_costs.iter_mut().enumerate().filter(|(space, _)| ways.reaches(*space)) {
            *lowest = lowest.min(cost as f32);
        }
        if self.siege.is_won(&ways) {
            (self.best, self.best_cost) = (Some(state.attacks), cost);
            return Vec::new();
        }
        if self.siege.arms.iter().all(|arm| cost + arm.price >= self.best_cost) {
            return Vec::new();
        }
        let candidates = self.candidates(&Rc::new(state), cost, &ways);
        self.narrowed(candidates)
    }

    fn candidates(&mut self, from: &Rc<State>, spent: f64, ways: &Routes) -> Vec<Candidate> {
        let siege = &*self.siege;
        let (outlook, choices) = (self.estimator.outlook(siege, &from.changed, ways), siege.choices(ways));
        self.work += (3 * siege.layout.passages.len() + choices.len()) / LOOKS_A_UNIT;
        let priced = choices.into_iter().map(|attack| (attack, spent + siege.price(attack)));
        let candidate = |(attack, cost): (Attack, f64)| {
            // Of two equal estimates, the one that leaves less to do comes first.
            let estimate = cost as f32 + 1.001 * outlook.left_after(siege, attack);
            Candidate { from: from.clone(), attack, cost, estimate }
        };
        priced.filter(|(_, cost)| *cost < self.best_cost).map(candidate).collect()
    }
}

fn hash_of(changed: &[(PieceId, Option<Piece>)]) -> u64 {
    changed.iter().fold(0, |hash, (id, piece)| {
        let health = piece.as_ref().map_or(u32::MAX, |piece| piece.health.unwrap_or(0).into());
        xxh64(&(u64::from(*id) << 32 | u64::from(health)).to_le_bytes(), hash)
    })
}
