//! A base under attack: what the raiders can do next, and what comes of it.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::spots::{Spot, spots_on};
use super::{RaidStep, RaidTarget};
use crate::analysis::piece;
use crate::analysis::spaces::{Layout, OUTSIDE, Routes, SpaceId, is_barrier, place_of};
use crate::catalog::{Kind, Weapon};
use crate::grid::Aabb;
use crate::world::store::IdSet;
use crate::world::{Actor, Blast, Damage, Piece, PieceId, WeaponClass, World, bases};
use crate::{Error, validate};

/// A weapon at hand.
pub struct Arm {
    pub weapon: Weapon,
    pub price: f64,
}

impl Arm {
    pub fn is_as_good_as(&self, other: &Self) -> bool {
        let (own, its) = (&self.weapon, &other.weapon);
        // Some pieces are proof against blasts, so a blast never stands in for a gun.
        own.radius.is_some() == its.radius.is_some()
            && own.radius >= its.radius
            && own.structure_damage >= its.structure_damage
            && own.barricade_damage >= its.barricade_damage
            && self.price <= other.price
    }

    fn blast(&self, center: Vec3) -> Option<Blast> {
        let Weapon { radius, structure_damage, barricade_damage, .. } = self.weapon;
        Some(Blast { center, radius: radius?, structure_damage, barricade_damage })
    }

    /// What one use at a point does to a piece that is this far from it.
    fn blow(&self, kind: Kind, distance: f32) -> Damage {
        let amount = if kind == Kind::Structure { self.weapon.structure_damage } else { self.weapon.barricade_damage };
        let shot = Damage { weapon: Some(WeaponClass::Heavy), ..Damage::of(amount) };
        self.blast(Vec3::ZERO).map_or(shot, |blast| blast.blow(kind, distance))
    }
}

/// One choice: a weapon, used at a spot until its piece breaks, or one time fewer.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub spot: usize,
    pub arm: usize,
    pub count: u32,
}

#[derive(Clone, Copy)]
pub enum Goal {
    Reach(SpaceId, Vec3),
    Destroy(PieceId),
}

pub struct Siege {
    /// A copy, to try things in.
    pub world: World,
    pub base: Vec<PieceId>,
    pub layout: Layout,
    pub goal: Goal,
    pub arms: Vec<Arm>,
    pub spots: Vec<Spot>,
    /// For each spot, and then each arm: the health that one use takes.
    bites: Vec<u16>,
    /// For each piece that has spots: the first of them.
    pub first_spots: FxHashMap<PieceId, usize>,
    /// Zones protect only against an actor.
    raider: Actor,
}

impl Siege {
    pub fn new(world: &World, target: RaidTarget, destroy: bool, arms: Vec<Arm>) -> Result<Self, Error> {
        let (place, doomed, seeds) = match target {
            RaidTarget::Piece(id) => {
                let piece = piece(world, id)?;
                let doomed = destroy || piece.kind() == Kind::Structure || is_barrier(piece);
                (place_of(piece), doomed.then_some(id), vec![piece])
            }
            RaidTarget::Point(point) => {
                let shaft = Aabb { min: validate::point("target", point)?, max: point.with_y(f32::MAX) };
                (point, None, world.state().store.near(shaft).collect())
            }
        };
        let bases = bases::group(world, &seeds, None);
        let (layout, base) = (Layout::of(world, &bases)?, bases.concat());

        let mut worth_attacking: IdSet = layout.passages.iter().flat_map(|it| &it.blockers).copied().collect();
        let supports = base.iter().filter(|piece| world.rules().collapse && piece.is_on_grid());
        worth_attacking.extend(supports.map(|piece| piece.id).chain(doomed));
        let mut siege = Self {
            world: at_its_strongest(world, &base),
            base: base.iter().map(|piece| piece.id).collect(),
            goal: doomed.map_or(Goal::Reach(layout.locate(place), place), Goal::Destroy),
            layout,
            arms,
            spots: Vec::new(),
            bites: Vec::new(),
            first_spots: FxHashMap::default(),
            raider: Actor::player("raider"),
        };
        world.state().store.all(worth_attacking.sorted()).for_each(|piece| siege.add_spots(world, piece));
        Ok(siege)
    }

    fn add_spots(&mut self, world: &World, piece: &Piece) {
        let is_blast_proof = piece.item().has_flag("proof_explosion");
        for spot in spots_on(world, &self.layout, piece) {
            let distance = self.world.get(piece.id).unwrap_or(piece).nearest_point(spot.at).distance(spot.at);
            for arm in &self.arms {
                let bite = world.damage_to(piece, &arm.blow(piece.kind(), distance), Some(&self.raider));
                self.bites.push(if is_blast_proof && arm.weapon.radius.is_some() { 0 } else { bite.unwrap_or(0) });
            }
            self.first_spots.entry(piece.id).or_insert(self.spots.len());
            self.spots.push(spot);
        }
    }

    /// None for a piece that is gone. One at 0 health still takes a blow.
    pub fn health(&self, id: PieceId) -> Option<u32> {
        Some(self.world.get(id)?.health.unwrap_or(0).max(1).into())
    }

    pub fn bites(&self, spot: usize) -> &[u16] {
        &self.bites[spot * self.arms.len()..][..self.arms.len()]
    }

    pub fn price(&self, attack: Attack) -> f64 {
        self.arms[attack.arm].price * f64::from(attack.count)
    }

    fn are_gone(&self, ids: &[PieceId]) -> bool {
        ids.iter().all(|&id| self.world.get(id).is_none())
    }

    /// Where the raiders can go now.
    pub fn ways_in(&self) -> Routes {
        self.layout.ways_in(&|passage| self.are_gone(&self.layout.passages[passage].blockers))
    }

    pub fn is_won(&self, ways: &Routes) -> bool {
        match self.goal {
            Goal::Reach(space, _) => ways.reaches(space),
            Goal::Destroy(id) => self.are_gone(&[id]),
        }
    }

    /// All that the raiders can do now.
    pub fn choices(&self, ways: &Routes) -> Vec<Attack> {
        let mut choices = Vec::new();
        for (spot, Spot { piece, space, behind, .. }) in self.spots.iter().enumerate() {
            let is_at_hand = ways.reaches(*space) && self.are_gone(behind);
            let Some(health) = is_at_hand.then(|| self.health(*piece)).flatten() else { continue };
            for (arm, &bite) in self.bites(spot).iter().enumerate().filter(|(_, bite)| **bite > 0) {
                let count = health.div_ceil(bite.into());
                choices.push(Attack { spot, arm, count });
                choices.extend((count > 1).then_some(Attack { spot, arm, count: count - 1 }));
            }
        }
        choices
    }

    /// Carries out an attack in the copy.
    pub fn strike(&mut self, attack: Attack) -> RaidStep {
        let (Spot { piece: id, at, .. }, arm) = (&self.spots[attack.spot], &self.arms[attack.arm]);
        let blast = arm.blast(*at);
        let shot = self.world.get(*id).filter(|_| blast.is_none()).map(|piece| arm.blow(piece.kind(), 0.0));
        let mut removed = Vec::new();
        for _ in 0..attack.count {
            let by = Some(&self.raider);
            removed.extend(match (&blast, &shot) {
                (Some(blast), _) => self.world.explode(blast, by).unwrap_or_default().removed,
                (_, Some(shot)) => self.world.damage(*id, shot, by).map(|hit| hit.removed).unwrap_or_default(),
                _ => break,
            });
        }
        removed.sort_unstable();
        RaidStep { id: *id, weapon: arm.weapon.key.clone(), count: attack.count, at: *at, blast, shot, removed }
    }

    /// Carries out a whole plan, for its steps and the way that it opens.
    pub fn retell(&mut self, attacks: &[Attack]) -> (Vec<RaidStep>, Vec<Vec3>) {
        let steps = attacks.iter().map(|&attack| self.strike(attack)).collect();
        let (space, end) = match (self.goal, attacks.last().map(|attack| &self.spots[attack.spot])) {
            (Goal::Reach(space, point), _) => (space, point),
            (Goal::Destroy(_), last) => last.map_or((OUTSIDE, Vec3::ZERO), |spot| (spot.space, spot.at)),
        };
        (steps, self.layout.path(&self.ways_in(), space, end))
    }
}

/// A copy in which doors are shut, and the pieces whose health a replica was not told are at their maximum.
fn at_its_strongest(world: &World, base: &[&Piece]) -> World {
    let mut copy = world.fork();
    copy.writer.begin(None);
    for piece in base.iter().filter(|piece| piece.health.is_none() || piece.is_open()) {
        copy.writer.edit(piece.id, |piece| {
            piece.health = piece.health.or(Some(piece.item().health));
            piece.set_open(false);
        });
    }
    copy.writer.end(0, true);
    copy
}
