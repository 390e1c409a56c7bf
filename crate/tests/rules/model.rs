//! What the indexes should say, worked out by looking at every piece.

use std::collections::BTreeSet;

use basewright::catalog::Build;
use basewright::glam::Vec3;
use basewright::grid::Ray;
use basewright::world::{LinkKind, Piece, PieceId, World};

fn has_corner(piece: &Piece, corner: Vec3) -> bool {
    piece.corners().iter().any(|own| (*own - corner).abs().max_element() <= 0.02)
}

pub fn select(world: &World, wanted: impl Fn(&Piece) -> bool) -> Vec<PieceId> {
    world.pieces().filter(|piece| wanted(piece)).map(|piece| piece.id).collect()
}

pub fn grounded(world: &World) -> BTreeSet<PieceId> {
    let (mut waiting, mut rest): (Vec<&Piece>, Vec<&Piece>) = world.pieces().partition(|piece| piece.is_floor());
    let mut found = BTreeSet::new();
    while let Some(piece) = waiting.pop() {
        found.insert(piece.id);
        let corners = piece.corners();
        let is_linked = |other: &mut &Piece| {
            other.position.distance(piece.position) < 12.0 && corners.iter().any(|&corner| has_corner(other, corner))
        };
        waiting.extend(rest.extract_if(.., is_linked));
    }
    found
}

pub fn floating(world: &World) -> Vec<PieceId> {
    let grounded = grounded(world);
    select(world, |piece| piece.construct().is_some() && !grounded.contains(&piece.id))
}

/// These pieces, what they host, what those host, and so on.
pub fn with_tenants(world: &World, mut ids: BTreeSet<PieceId>) -> BTreeSet<PieceId> {
    loop {
        let more = select(world, |piece| !ids.contains(&piece.id) && piece.host.is_some_and(|it| ids.contains(&it)));
        if more.is_empty() {
            return ids;
        }
        ids.extend(more);
    }
}

pub fn links(world: &World, piece: &Piece) -> Vec<(LinkKind, Vec<PieceId>)> {
    let corners = piece.corners();
    let at = |points: &[Vec3]| select(world, |it| it.id != piece.id && points.iter().all(|&at| has_corner(it, at)));
    let mut links: Vec<_> = corners.iter().map(|&corner| (LinkKind::Corner, at(&[corner]))).collect();
    if !corners.is_empty() {
        links.extend(piece.model().edges().iter().map(|edge| (LinkKind::Edge, at(&edge.map(|end| corners[end])))));
    }
    for slot in piece.slots() {
        let fills = |it: &Piece| {
            let is_nailed_on = it.build() == Some(Build::Fortification) && slot.frames(it.position, 0.4);
            it.build().and_then(Build::slot) == Some(slot.kind)
                && (it.position.distance(slot.center) <= 0.4 || is_nailed_on)
        };
        links.push((LinkKind::Slot, select(world, fills)));
    }
    links
}

/// The distance to the first piece that a normalized ray enters.
pub fn first_hit(world: &World, ray: &Ray) -> Option<f32> {
    world.pieces().filter_map(|piece| piece.entry(ray, f32::INFINITY, 0.0)).map(|hit| hit.0).min_by(f32::total_cmp)
}
