//! Bases to analyse, built under the rules of placement.

use std::f64::consts::{FRAC_PI_3, PI};

use glam::Vec3;

use crate::grid::{Pose, upright};
use crate::world::{PieceId, Placement, Preset, Spawn, World, WorldOptions};

pub const STOREY: f32 = 4.25;

/// A small seeded generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % sides
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.roll(from.len())]
    }
}

/// A square or a triangle of a ground plan.
#[derive(Clone, Copy)]
pub struct Tile {
    pub pivot: Vec3,
    pub yaw: f64,
    pub is_triangle: bool,
}

impl Tile {
    pub fn square(x: i8, z: i8) -> Self {
        Self { pivot: Vec3::new(f32::from(x) * 6.0, 0.0, f32::from(z) * 6.0), yaw: 0.0, is_triangle: false }
    }

    pub fn block(width: i8, depth: i8) -> Vec<Self> {
        (0..width).flat_map(|x| (0..depth).map(move |z| Self::square(x, z))).collect()
    }

    pub fn hexagon() -> Vec<Self> {
        let turned = |yaw: f64| Self { pivot: upright(yaw) * Vec3::Z * -2.196_152, yaw, is_triangle: true };
        (0..6).map(|turn| turned(f64::from(turn) * FRAC_PI_3)).collect()
    }

    /// A square with a triangle at each end.
    pub fn boat() -> Vec<Self> {
        let end = |z: i8, yaw: f64| Self { yaw, is_triangle: true, ..Self::square(0, z) };
        vec![Self::square(0, 0), end(1, 0.0), end(-1, PI)]
    }

    fn corners(self) -> Vec<Vec3> {
        let front: &[(f32, f32)] = if self.is_triangle { &[(0.0, 2.196_152)] } else { &[(3.0, 3.0), (-3.0, 3.0)] };
        let outline = [(-3.0, -3.0), (3.0, -3.0)].iter().chain(front);
        outline.map(|&(x, z)| self.pivot + upright(self.yaw) * Vec3::new(x, 0.0, z)).collect()
    }

    pub fn middle(self) -> Vec3 {
        self.corners().iter().sum::<Vec3>() / self.corners().len() as f32
    }
}

/// An edge of a ground plan.
#[derive(Clone, Copy)]
pub struct Edge {
    pub middle: Vec3,
    pub yaw: f64,
    pub is_outer: bool,
}

pub fn edges(plan: &[Tile]) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    for corners in plan.iter().map(|tile| tile.corners()) {
        for (side, &from) in corners.iter().enumerate() {
            let to = corners[(side + 1) % corners.len()];
            let (middle, yaw) = (from.midpoint(to), libm::atan2((from.z - to.z).into(), (to.x - from.x).into()));
            match edges.iter_mut().find(|edge| edge.middle.distance(middle) < 0.1) {
                Some(shared) => shared.is_outer = false,
                None => edges.push(Edge { middle, yaw, is_outer: true }),
            }
        }
    }
    edges
}

/// A world, and a frame in it that is far from the origin and askew.
pub struct Site {
    pub world: World,
    pub frame: Pose,
    yaw: f64,
}

impl Site {
    pub fn new(preset: Preset) -> Self {
        Self::with(WorldOptions { rules: preset.into(), ..WorldOptions::default() }, 0.0)
    }

    /// `lift` is the height of the floors.
    pub fn with(options: WorldOptions, lift: f32) -> Self {
        let yaw = 0.646;
        Self {
            world: World::new(options).unwrap(),
            frame: Pose::new(Vec3::new(2100.0, lift, -3300.0), upright(yaw)),
            yaw,
        }
    }

    pub fn put(&mut self, item: &str, at: Vec3, yaw: f64) -> PieceId {
        let placement = Placement::new(item, self.frame.point(at), self.yaw + yaw);
        self.world.place(&placement, None).unwrap_or_else(|failure| panic!("{item} at {at}: {failure:?}"))
    }

    pub fn spawn(&mut self, item: &str, at: Vec3, yaw: f64) -> PieceId {
        self.world.spawn(&Placement::new(item, self.frame.point(at), self.yaw + yaw).into()).unwrap()
    }

    /// `kind` is the start of a key, such as `roof_pine`.
    pub fn slab(&mut self, kind: &str, tile: Tile, level: u8) -> PieceId {
        let item = if tile.is_triangle { format!("{kind}_triangle") } else { kind.to_owned() };
        // There are no floors or roofs of brick.
        self.put(&item.replace("brick", "metal"), tile.pivot + Vec3::Y * STOREY * f32::from(level), tile.yaw)
    }

    pub fn slabs(&mut self, kind: &str, plan: &[Tile], level: u8) -> Vec<PieceId> {
        plan.iter().map(|&tile| self.slab(kind, tile, level)).collect()
    }

    pub fn pillars(&mut self, item: &str, plan: &[Tile], level: u8) -> Vec<PieceId> {
        let mut feet: Vec<Vec3> = Vec::new();
        for corner in plan.iter().flat_map(|tile| tile.corners()) {
            feet.extend(feet.iter().all(|foot| foot.distance(corner) > 0.1).then_some(corner));
        }
        feet.into_iter().map(|foot| self.put(item, foot + Vec3::Y * STOREY * (f32::from(level) + 0.5), 0.0)).collect()
    }

    pub fn wall(&mut self, item: &str, edge: Edge, level: u8) -> PieceId {
        let rise = if item.starts_with("rampart") { 0.9 } else { STOREY / 2.0 };
        self.put(item, edge.middle + Vec3::Y * (STOREY * f32::from(level) + rise), edge.yaw)
    }

    pub fn outer_walls(&mut self, item: &str, plan: &[Tile], level: u8) -> Vec<PieceId> {
        edges(plan).into_iter().filter(|edge| edge.is_outer).map(|edge| self.wall(item, edge, level)).collect()
    }

    /// Puts a barricade in a piece's first slot.
    pub fn fill(&mut self, host: PieceId, item: &str) -> PieceId {
        let slot = &self.world.slots(host)[0];
        self.world.spawn(&Spawn::from(Placement::new(item, slot.position, slot.yaw))).unwrap()
    }

    pub fn locker(&mut self, tile: Tile, level: u8) -> PieceId {
        self.put("locker", tile.middle() + Vec3::Y * (STOREY * f32::from(level) + 1.0), 0.0)
    }

    /// Floors, pillars, outer walls and roofs. Gives the walls and the roofs.
    pub fn hut(&mut self, material: &str, plan: &[Tile]) -> Vec<PieceId> {
        self.slabs(&format!("floor_{material}"), plan, 0);
        self.pillars(&format!("pillar_{material}"), plan, 0);
        [self.outer_walls(&format!("wall_{material}"), plan, 0), self.slabs(&format!("roof_{material}"), plan, 1)]
            .concat()
    }

    /// Every edge walled, in mixed materials and with closed doors and windows, and a locker in the first tile.
    pub fn random_base(&mut self, dice: &mut Dice, plan: &[Tile], storeys: u8) -> PieceId {
        let material = |dice: &mut Dice| dice.pick(&["maple", "brick", "metal"]);
        self.slabs(&format!("floor_{}", material(dice)), plan, 0);
        for level in 0..storeys {
            self.pillars(&format!("pillar_{}", material(dice)), plan, level);
            for edge in edges(plan) {
                let kinds = [("doorway", "door_metal"), ("doorway", "door_pine"), ("window", "shutter_metal")];
                let (shape, filling) = kinds.get(dice.roll(8)).copied().unwrap_or(("wall", ""));
                let wall = self.wall(&format!("{shape}_{}", material(dice)), edge, level);
                if !filling.is_empty() {
                    self.fill(wall, filling);
                }
            }
            for &tile in plan {
                let is_inside = level + 1 < storeys && !tile.is_triangle;
                let shape = if is_inside { dice.pick(&["roof", "roof", "hole"]) } else { "roof" };
                self.slab(&format!("{shape}_{}", material(dice)), tile, level + 1);
            }
        }
        self.locker(plan[0], 0)
    }
}
