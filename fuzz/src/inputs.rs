//! Turns the fuzzer's bytes into arguments: mostly ones that the rules accept, and often ones at the edge of their type.

use std::sync::Arc;

use basewright::catalog::{Catalog, Item};
use basewright::glam::{Quat, Vec3};
use basewright::grid::{Aabb, Grid, Ray};
use basewright::world::*;

const EXTREMES: [f64; 16] = [
    -0.0,
    1e-45,
    1e-20,
    1e-6,
    0.001,
    1000.0,
    4096.0,
    65535.0,
    131_072.0,
    1e7,
    4.3e9,
    1e19,
    1e30,
    3.4e38,
    1e300,
    f64::MAX,
];

/// A source of arguments. It gives zeros once its bytes run out.
pub struct Inputs<'a>(pub &'a [u8]);

impl Inputs<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[usize::from(self.byte()) % from.len()].clone()
    }

    pub fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    pub fn list<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.byte() % 5).map(|_| make(self)).collect()
    }

    pub fn number(&mut self) -> f64 {
        match self.byte() {
            step @ 0..64 => f64::from(step) * 0.125,
            step @ 64..128 => f64::from(step - 63) * -0.125,
            step @ 128..176 => f64::from(step - 127) * 3.0,
            176..224 => self.pick(&EXTREMES),
            224..248 => -self.pick(&EXTREMES),
            _ => f32::from_le_bytes(std::array::from_fn(|_| self.byte())).into(),
        }
    }

    pub fn single(&mut self) -> f32 {
        self.number() as f32
    }

    pub fn point(&mut self) -> Vec3 {
        Vec3::new(self.single(), self.single(), self.single())
    }

    pub fn ray(&mut self) -> Ray {
        Ray { origin: self.point(), direction: self.point() }
    }

    fn rotation(&mut self) -> Quat {
        Quat::from_xyzw(self.single(), self.single(), self.single(), self.single())
    }

    pub fn id(&mut self) -> PieceId {
        (self.byte() % 32).into()
    }

    /// One of the world's own items, which the catalog may have redefined, or any other.
    pub fn item(&mut self, world: &World) -> String {
        let items = world.catalog().items();
        let any = usize::from(self.byte()) * 2 + usize::from(self.byte() % 2);
        world.get(self.id()).map_or(&*items[any % items.len()], Piece::item).key.clone()
    }

    pub fn actor(&mut self) -> Actor {
        let group = self.maybe(|_| "9".into());
        Actor { group, position: self.maybe(Self::point), ..Actor::player(self.pick(&["7", "8"])) }
    }

    pub fn placement(&mut self, world: &World) -> Placement {
        let (item, position) = (self.item(world), self.point());
        let spot = self.maybe(|_| world.spots(&item, position, 8.0).ok()?.into_iter().next()).flatten();
        spot.unwrap_or_else(|| {
            let Transform { yaw, rotation, .. } = self.transform();
            Placement { item, position, yaw, rotation }
        })
    }

    fn transform(&mut self) -> Transform {
        let yaw = self.maybe(Self::number);
        let rotation = if yaw.is_none() { self.maybe(Self::rotation) } else { None };
        Transform { position: self.maybe(Self::point), yaw, rotation, scale: self.maybe(Self::point) }
    }

    pub fn command(&mut self, world: &World) -> Command {
        let id = self.id();
        match self.byte() % 20 {
            0 => Command::Place(self.placement(world)),
            1 => Command::PlaceAll { placements: self.list(|it| it.placement(world)), partial: self.flag() },
            2 => {
                let Placement { item, position, yaw, rotation } = self.placement(world);
                let (scale, health) = (self.maybe(Self::point), self.maybe(|it| it.number() as u16));
                Command::Spawn(Spawn { item, position, yaw, rotation, scale, health, ..Spawn::default() })
            }
            3 => Command::Replace { id, item: self.item(world) },
            4 => Command::Relocate { ids: self.list(Self::id), placements: self.list(|it| it.placement(world)) },
            5 => Command::RemoveAll { ids: self.list(Self::id) },
            6 => Command::Salvage { id },
            7 => {
                let (times, direction) = (self.maybe(Self::number), self.maybe(Self::point));
                Command::Damage { id, damage: Damage { times, direction, ..Damage::of(self.number()) } }
            }
            8 => {
                Command::Repair { id, repair: Repair { times: self.maybe(Self::number), ..Repair::of(self.number()) } }
            }
            9 => Command::Explode(Blast {
                center: self.point(),
                radius: self.single(),
                structure_damage: self.number(),
                barricade_damage: self.number(),
            }),
            10 => Command::Move { id, to: self.transform() },
            11 => Command::SetTransform { id, to: self.transform() },
            12 => Command::SetOwner { id, owner: self.maybe(|it| it.actor().owner()), group: None },
            13 => {
                let attributes = Some([("heat".into(), self.number())].into());
                Command::SetData { id, data: DataPatch { attributes, ..DataPatch::default() } }
            }
            15 => Command::Use { id },
            16 => Command::Upgrade { id, item: self.item(world) },
            17 => Command::SetLocked { id, locked: self.flag() },
            18 => Command::SetGuests { id, guests: self.list(|it| it.actor().owner()) },
            19 => Command::SetSecret { id, secret: self.maybe(|_| "forged".into()) },
            _ => Command::Advance(self.number()),
        }
    }

    pub fn rules(&mut self) -> Rules {
        let mut rules = Rules::from(self.pick(&[Preset::Survival, Preset::Vanilla, Preset::Lattice]));
        rules.grid = self.maybe(|it| Grid { edge: it.number(), storey: it.number() }).unwrap_or(rules.grid);
        rules.reach = self.number();
        rules.structures.armor.low = self.number();
        let scope = self.pick(&[DecayScope::All, DecayScope::OnObstacles]);
        rules.structures.decay = self.maybe(|it| Decay { after: it.number(), over: it.number(), scope });
        rules.barricades = rules.structures;
        rules
    }

    pub fn terrain(&mut self) -> Terrain {
        if self.flag() {
            return Terrain::Flat(self.single());
        }
        let (origin, cell_size) = ([self.single(), self.single()], self.single());
        let map = Heightmap::new(origin, cell_size, 2, (0..6).map(|_| self.single()).collect());
        map.map_or(Terrain::Unknown, |map| Terrain::Heightmap(Arc::new(map)))
    }

    pub fn obstacle(&mut self) -> OrientedBox {
        OrientedBox { center: self.point(), size: self.point(), yaw: self.number() }
    }

    pub fn zone(&mut self) -> Zone {
        let sphere = self.maybe(|it| Volume::Sphere { center: it.point(), radius: it.single() });
        let volume = sphere.unwrap_or_else(|| Volume::Box(self.obstacle()));
        Zone { volume, no_build: self.flag(), no_damage: self.flag(), clip: self.flag() }
    }

    pub fn bounds(&mut self) -> Aabb {
        Aabb { min: -self.point(), max: self.point() }
    }

    /// Gives one item's key to another's definition, with other measures.
    pub fn catalog(&mut self, world: &World) -> Option<Catalog> {
        let like = world.catalog().get(&self.item(world))?;
        let item = Item {
            key: self.item(world),
            health: self.number() as u16,
            radius: self.maybe(Self::single),
            offset: self.maybe(Self::single),
            terrain_test_height: self.maybe(Self::single),
            ..Item::clone(like)
        };
        Catalog::empty().with([item]).ok()
    }
}
