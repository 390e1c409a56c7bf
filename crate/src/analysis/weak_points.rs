//! The pieces whose loss brings down the most.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::sorting::highest_first;
use crate::world::store::{IdSet, LinkSearch};
use crate::world::{Piece, PieceId, Rules, World};

const DEFAULT_LIMIT: u32 = 20;

/// A piece that others depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct WeakPoint {
    /// The structure.
    pub id: PieceId,
    /// What goes with it, ascending.
    pub falls: Vec<PieceId>,
}

/// What to look for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct WeakPointOptions {
    /// The pieces to choose from. Default: all.
    pub among: Option<Vec<PieceId>>,
    /// How many to give at most. Default: 20.
    pub limit: Option<u32>,
    /// Whether to answer as if `collapse` and `dropHosted` were on, whatever the world's rules.
    pub assume_collapse: bool,
}

/// The structures that alone hold up other structures, the one that brings down the most pieces first.
/// Where the rules have no collapse there are none.
pub fn find_weak_points(world: &World, options: &WeakPointOptions) -> Result<Vec<WeakPoint>, Error> {
    let mut world = world.fork();
    if options.assume_collapse && !(world.rules().collapse && world.rules().drop_hosted) {
        world.set_rules(Rules { collapse: true, drop_hosted: true, ..world.rules().clone() })?;
    }
    let among = super::chosen(&world, options.among.as_deref())?;
    Ok(weakest(&world, &among, options.limit.unwrap_or(DEFAULT_LIMIT) as usize))
}

pub(super) fn weakest(world: &World, among: &[&Piece], limit: usize) -> Vec<WeakPoint> {
    if !world.rules().collapse {
        return Vec::new();
    }
    if world.rule_extras().stability.is_some() {
        // A piece can be needed although others have a way round it, so each is tried. That only looks nearby.
        let brings_down_structures =
            |falls: &[PieceId]| world.state().store.all(falls.iter().copied()).any(Piece::is_on_grid);
        let falls =
            among.iter().filter(|piece| piece.is_on_grid()).map(|piece| (piece.id, world.would_fall(&[piece.id])));
        let losses =
            falls.filter(|(_, falls)| brings_down_structures(falls)).map(|(id, falls)| (id, falls.len() as u32));
        return worst_of(world, losses.collect(), limit);
    }
    let mut search = Search {
        world,
        links: LinkSearch::new(&world.state().store),
        visits: Vec::new(),
        places: FxHashMap::default(),
    };
    world.pieces().filter(|piece| world.state().support.is_on_ground(piece)).for_each(|floor| search.explore(floor));
    let losses = among.iter().filter_map(|piece| {
        let visit = &search.visits[*search.places.get(&piece.id)?];
        (visit.holds > 0).then(|| (piece.id, visit.holds + weight(world, piece.id)))
    });
    worst_of(world, losses.collect(), limit)
}

fn worst_of(world: &World, losses: Vec<(PieceId, u32)>, limit: usize) -> Vec<WeakPoint> {
    let worst = highest_first(losses, |&(_, loss)| loss as f32);
    let points = worst.into_iter().take(limit).map(|(id, _)| WeakPoint { id, falls: world.would_fall(&[id]) });
    // The search doesn't see every link within a pile, so it can take one of those pieces for a weak point.
    points.filter(|point| !point.falls.is_empty()).collect()
}

/// A piece, and the barricades that go with it.
fn weight(world: &World, id: PieceId) -> u32 {
    let hosts = if world.rules().drop_hosted { vec![id] } else { Vec::new() };
    1 + world.state().store.carried_by(hosts, &mut IdSet::default()).len() as u32
}

/// Finds the cut vertices of the graph of links in one pass (Hopcroft and Tarjan), with all floors tied to the ground.
struct Search<'a> {
    world: &'a World,
    links: LinkSearch<'a>,
    /// In the order of discovery.
    visits: Vec<Visit>,
    places: FxHashMap<PieceId, usize>,
}

struct Visit {
    /// The earliest visit that its subtree is linked to. None, which sorts first, is the ground.
    reaches: Option<usize>,
    /// The pieces in its subtree.
    size: u32,
    /// Those of them that have no other way to the ground.
    holds: u32,
}

impl Search<'_> {
    fn explore(&mut self, floor: &Piece) {
        if self.places.contains_key(&floor.id) {
            return;
        }
        let mut path = vec![self.enter(floor)];
        while let Some((place, neighbours)) = path.last_mut() {
            let place = *place;
            match neighbours.pop().map(|id| (id, self.places.get(&id).copied())) {
                Some((_, Some(seen))) => self.visits[place].reaches = self.visits[place].reaches.min(Some(seen)),
                Some((id, None)) => path.extend(self.world.get(id).map(|piece| self.enter(piece))),
                None => {
                    path.pop();
                    let Visit { reaches, size, .. } = self.visits[place];
                    let Some(&(above, _)) = path.last() else { break };
                    let parent = &mut self.visits[above];
                    parent.reaches = parent.reaches.min(reaches);
                    parent.size += size;
                    parent.holds += if reaches >= Some(above) { size } else { 0 };
                }
            }
        }
    }

    fn enter(&mut self, piece: &Piece) -> (usize, Vec<PieceId>) {
        let place = self.visits.len();
        self.places.insert(piece.id, place);
        let reaches = (!self.world.state().support.is_on_ground(piece)).then_some(place);
        self.visits.push(Visit { reaches, size: weight(self.world, piece.id), holds: 0 });
        let mut neighbours = Vec::new();
        self.links.visit(piece, |_| true, |other| neighbours.push(other.id));
        (place, neighbours)
    }
}
