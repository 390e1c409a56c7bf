//! Grouping pieces into bases: those that are linked to each other, or stand near each other.

use super::store::{IdSet, LinkSearch, PivotIndex};
use super::{Piece, World};
use crate::sorting::highest_first;
use crate::{Error, validate};

/// Every base, the largest first. A base's number is its place here, from 1.
pub(crate) fn all(world: &World, gap: Option<f64>) -> Result<Vec<Vec<&Piece>>, Error> {
    let gap = gap.map(|gap| validate::between("gap", gap, 0.0, 1000.0)).transpose()?;
    Ok(highest_first(group(world, &world.pieces().collect::<Vec<_>>(), gap), |pieces| pieces.len() as f32))
}

/// The bases that these pieces are in, each in id order.
pub(crate) fn group<'a>(world: &'a World, seeds: &[&'a Piece], gap: Option<f64>) -> Vec<Vec<&'a Piece>> {
    let store = &world.state().store;
    let gap = gap.unwrap_or(2.0 * world.rules().grid.edge) as f32;
    // At this scale a search looks into eight of the index's cells at most, however wide the gap.
    let scale = (16.0 / gap).min(1.0);
    let mut unclaimed = PivotIndex::default();
    world.pieces().for_each(|piece| unclaimed.insert(piece.id, piece.position * scale));

    let (mut groups, mut found, mut links) = (Vec::new(), IdSet::default(), LinkSearch::new(store));
    for seed in seeds {
        let (mut ids, mut waiting) = (Vec::new(), vec![seed.id]);
        while let Some(id) = waiting.pop() {
            let Some(piece) = world.get(id).filter(|_| found.insert(id)) else { continue };
            ids.push(id);
            for near in store.all(unclaimed.within(piece.position * scale, gap * scale)) {
                unclaimed.remove(near.id, near.position * scale);
                waiting.push(near.id);
            }
            links.visit(piece, |id| !found.contains(id), |other| waiting.push(other.id));
            waiting.extend(store.hosted_by(id).chain(piece.host));
        }
        if !ids.is_empty() {
            ids.sort_unstable();
            groups.push(store.all(ids).collect());
        }
    }
    groups
}
