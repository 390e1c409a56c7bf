//! Working out what a change does to stability, after Ramalingam and Reps's dynamic shortest paths.

use std::collections::BinaryHeap;

use glam::DVec3;

use super::{Level, Levels, Material, Materials};
use crate::grid::{Corner, Pose};
use crate::world::store::IdSet;
use crate::world::{Piece, PieceId, State, Template};

/// A world's levels, with changes that it has not taken over yet.
pub(crate) struct Trial<'a> {
    state: &'a State,
    materials: &'a Materials,
    /// Less support than this is of no use to any material. It counts as none, which ends every search early.
    least: f64,
    gone: IdSet,
    changes: Levels,
}

/// All that decides how much a structure takes from its neighbours.
#[derive(Clone, Copy)]
struct Taker<'a> {
    material: &'a Material,
    center: DVec3,
}

fn center_of(template: &Template, pose: &Pose) -> DVec3 {
    pose.point(template.geometry.center).as_dvec3()
}

impl<'a> Trial<'a> {
    /// `None` where the rule is off.
    pub fn of(state: &'a State) -> Option<Self> {
        let materials = state.settings.rule_extras.stability.as_ref()?;
        let least = materials.values().map(|material| material.min).reduce(f64::min).unwrap_or(0.0);
        Some(Self { state, materials, least, gone: IdSet::default(), changes: Levels::default() })
    }

    pub fn into_changes(self) -> Levels {
        self.changes
    }

    pub fn stability(&self, piece: &Piece) -> f64 {
        self.material(&piece.template).stability(self.level(piece.id).support)
    }

    pub fn is_stable(&self, piece: &Piece) -> bool {
        self.is_enough(piece, self.level(piece.id))
    }

    /// The stability that a new structure would have, and whether that is enough.
    pub fn ghost(&self, template: &Template, pose: &Pose, is_on_ground: bool) -> (f64, bool) {
        let (material, center) = (self.material(template), center_of(template, pose));
        let support = if is_on_ground {
            material.max
        } else {
            let neighbours = self.state.store.with_any_corner(Corner::all_placed(&template.geometry.corners, pose));
            self.best_offer(Taker { material, center }, neighbours).support
        };
        (material.stability(support), support >= material.min)
    }

    /// Gives back the structures that were stable, and are not without these.
    pub fn take_away(&mut self, ids: impl IntoIterator<Item = PieceId>) -> Vec<PieceId> {
        let mut doubted = Vec::new();
        for piece in self.state.store.all(ids).filter(|piece| piece.is_on_grid()) {
            self.gone.insert(piece.id);
            doubted.push((piece, self.set(piece.id, Level::default())));
        }
        let (leaving, mut next) = (doubted.len(), 0);
        while let Some(&(giver, had)) = doubted.get(next) {
            next += 1;
            for piece in self.neighbours(giver) {
                if self.is_held_by(piece, giver, had) && !self.is_held(piece) {
                    doubted.push((piece, self.set(piece.id, Level::default())));
                }
            }
        }
        self.raise(doubted[leaving..].iter().map(|&(piece, _)| piece));
        let has_failed = |&&(piece, had): &&(&Piece, Level)| self.is_enough(piece, had) && !self.is_stable(piece);
        doubted[leaving..].iter().filter(has_failed).map(|(piece, _)| piece.id).collect()
    }

    /// Gives these structures the best that they can get, and passes it on. Gives back the others that this made stable.
    pub fn raise(&mut self, pieces: impl Iterator<Item = &'a Piece>) -> Vec<PieceId> {
        // The bits of a number that is not negative sort as the number does.
        let (mut waiting, mut rescued) = (BinaryHeap::new(), Vec::new());
        for piece in pieces {
            let taker = self.taker(piece);
            let level = if self.state.support.is_on_ground(piece) {
                Level { support: taker.material.max, rank: 0 }
            } else {
                self.best_offer(taker, self.neighbours(piece))
            };
            self.set(piece.id, level);
            waiting.extend((level.support > 0.0).then_some((level.support.to_bits(), !level.rank, piece.id)));
        }
        while let Some((bits, _, id)) = waiting.pop() {
            let level = self.level(id);
            let Some(giver) = self.state.get(id).filter(|_| level.support.to_bits() == bits) else { continue };
            for piece in self.neighbours(giver) {
                let had = self.level(piece.id);
                let offer = if had.support < level.support { self.offer(giver, level, self.taker(piece)) } else { had };
                if offer.support > had.support {
                    self.set(piece.id, offer);
                    waiting.push((offer.support.to_bits(), !offer.rank, piece.id));
                    rescued.extend((!self.is_enough(piece, had) && self.is_enough(piece, offer)).then_some(piece.id));
                }
            }
        }
        rescued
    }

    fn level(&self, id: PieceId) -> Level {
        self.changes.0.get(&id).or_else(|| self.state.levels.0.get(&id)).copied().unwrap_or_default()
    }

    /// Gives back the level that it had.
    fn set(&mut self, id: PieceId, level: Level) -> Level {
        let had = self.level(id);
        self.changes.0.insert(id, level);
        had
    }

    fn material(&self, template: &Template) -> &'a Material {
        template.item.material.as_ref().and_then(|name| self.materials.get(name)).unwrap_or(&Material::LOSSLESS)
    }

    fn is_enough(&self, piece: &Piece, level: Level) -> bool {
        level.support >= self.material(&piece.template).min
    }

    fn taker(&self, piece: &Piece) -> Taker<'a> {
        Taker { material: self.material(&piece.template), center: center_of(&piece.template, &piece.pose()) }
    }

    fn neighbours(&self, piece: &Piece) -> Vec<&'a Piece> {
        let mut found = self.state.store.with_any_corner(piece.typed_corners());
        found.retain(|other| other.id != piece.id && !self.gone.contains(other.id));
        found
    }

    fn offer(&self, giver: &Piece, level: Level, taker: Taker) -> Level {
        let support = taker.material.takes(level.support, center_of(&giver.template, &giver.pose()) - taker.center);
        let rank = if support == level.support { level.rank.saturating_add(1) } else { 0 };
        if support > 0.0 && support >= self.least { Level { support, rank } } else { Level::default() }
    }

    fn best_offer(&self, taker: Taker, givers: Vec<&Piece>) -> Level {
        givers.into_iter().fold(Level::default(), |best, giver| {
            let level = self.level(giver.id);
            let offer = if level.is_above(best) { self.offer(giver, level, taker) } else { best };
            if offer.is_above(best) { offer } else { best }
        })
    }

    /// Whether a neighbour at this level accounts for all the support that a structure has.
    fn is_held_by(&self, piece: &Piece, giver: &Piece, level: Level) -> bool {
        let own = self.level(piece.id);
        own.support > 0.0 && level.is_above(own) && self.offer(giver, level, self.taker(piece)).support >= own.support
    }

    fn is_held(&self, piece: &Piece) -> bool {
        let holds = |giver: &Piece| self.is_held_by(piece, giver, self.level(giver.id));
        self.state.support.is_on_ground(piece) || self.neighbours(piece).into_iter().any(holds)
    }
}
