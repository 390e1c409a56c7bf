//! The cheapest ways through a layout.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::{Layout, OUTSIDE, SpaceId};

/// How far out from the first opening a way in is drawn.
const APPROACH: f32 = 3.0;

pub struct Routes {
    /// For each space. Infinite where no way leads.
    pub costs: Vec<f32>,
    /// For each space: the passage that it is entered by.
    entrances: Vec<Option<usize>>,
}

impl Layout {
    /// Dijkstra's search, given the cost of each passage by its number.
    pub fn routes(&self, starts: &[SpaceId], toll: &dyn Fn(usize) -> f32) -> Routes {
        let count = self.spaces.len();
        let mut routes = Routes { costs: vec![f32::INFINITY; count], entrances: vec![None; count] };
        // The bits of a cost that is not negative sort as the cost does.
        let entry = |cost: f32, space: SpaceId| Reverse(u64::from(cost.to_bits()) << 32 | space as u64);
        let mut waiting = BinaryHeap::new();
        for &start in starts {
            routes.costs[start] = 0.0;
            waiting.push(entry(0.0, start));
        }
        while let Some(next) = waiting.pop() {
            let space = next.0 as u32 as SpaceId;
            if next != entry(routes.costs[space], space) {
                continue;
            }
            for &passage in &self.spaces[space].passages {
                let (beyond, cost) = (self.passages[passage].other(space), routes.costs[space] + toll(passage));
                if cost < routes.costs[beyond] {
                    (routes.costs[beyond], routes.entrances[beyond]) = (cost, Some(passage));
                    waiting.push(entry(cost, beyond));
                }
            }
        }
        routes
    }

    /// The shortest ways from outside through the passages that are open.
    pub fn ways_in(&self, is_open: &dyn Fn(usize) -> bool) -> Routes {
        self.routes(&[OUTSIDE], &|passage| if is_open(passage) { 1.0 } else { f32::INFINITY })
    }

    /// The line from outside to a point in a space.
    pub fn path(&self, routes: &Routes, mut space: SpaceId, end: Vec3) -> Vec<Vec3> {
        let mut points = vec![end];
        while let Some(passage) = routes.entrances[space].map(|passage| &self.passages[passage]) {
            space = passage.other(space);
            points.push(passage.middle());
            if space == OUTSIDE {
                points.push(passage.middle() + (passage.ends[1] - passage.ends[0]).normalize_or_zero() * APPROACH);
            }
        }
        points.reverse();
        points
    }
}

impl Routes {
    pub fn reaches(&self, space: SpaceId) -> bool {
        self.costs[space].is_finite()
    }
}
