//! Twenty clients build, damage, walk, change groups, leave and join, over connections that lag and drop. Half are paced.

use std::collections::BTreeMap;

use basewright::glam::Vec3;
use basewright::sync::{Allowed, AuthorityOptions, ConnectionId, Interest, Request};
use basewright::world::{
    Actor, Blast, Command, CommandName, Damage, DataPatch, Owner, Party, PieceId, Repair, Transform, World,
};
use basewright::world::{Piece, Preset, Rules, Spawn, Terrain, WorldOptions};

use crate::journal::Recorder;
use crate::room::{Client, Room, floor, on_floor, pillar};

const CLIENTS: usize = 20;
const STEPS: usize = 4000;
const SECRET: &str = "open sesame";

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Beside the corner of a region, so that bases lie across borders.
    fn site(&mut self) -> Vec3 {
        let mut along = || ((self.below(6) as f32 - 2.0) * 128.0 / 6.0).round() * 6.0;
        Vec3::new(along(), 0.0, along())
    }

    fn group(&mut self) -> Option<String> {
        self.pick(&[None, Some("red"), Some("blue"), Some("green")]).map(Into::into)
    }
}

struct Simulation {
    room: Room,
    dice: Dice,
    /// Requests that each connection has sent.
    asked: BTreeMap<ConnectionId, usize>,
    accepted: usize,
}

impl Simulation {
    fn connect(&mut self, name: String, client: Client) {
        let (group, position, editor) = (self.dice.group(), Some(self.dice.site()), self.dice.below(6) == 0);
        let id = self.room.authority.connect(Actor { group, position, editor, ..Actor::player(name) }).unwrap();
        if id.is_multiple_of(2) {
            self.room.authority.pace(id);
        }
        self.room.clients.insert(id, client);
    }

    fn some_piece(&mut self, near: Vec3) -> PieceId {
        let mut ids = self.room.world.within(near, 16.0).unwrap();
        ids.sort_unstable();
        if ids.is_empty() { 1 } else { self.dice.pick(&ids) }
    }

    fn command(&mut self, at: Vec3) -> Command {
        let (id, dice) = (self.some_piece(at), &mut self.dice);
        let [x, z] = [at.x, at.z].map(|along| along + dice.pick(&[-6.0, 0.0, 6.0]));
        match dice.below(21) {
            0..5 => Command::Place(floor(x, z)),
            5..8 => Command::Place(pillar(x + 3.0, z + 3.0)),
            8 | 9 => Command::Place(on_floor(dice.pick(&["crate_maple", "locker"]), x, z)),
            10 => Command::Salvage { id },
            11 | 12 => Command::Damage { id, damage: Damage::of(dice.pick(&[1.0, 40.0, 400.0])) },
            13 => Command::Repair { id, repair: Repair::of(30.0) },
            14 => Command::Move { id, to: Transform::to(Vec3::new(x + 1.0, 0.0, z)) },
            16 => Command::Use { id },
            17 => Command::SetLocked { id, locked: dice.below(2) == 0 },
            18 => {
                let guests = vec![
                    Owner::player(format!("p{}", dice.below(CLIENTS))),
                    Owner::faction(dice.pick(&["red", "blue"])),
                ];
                Command::SetGuests { id, guests }
            }
            19 => Command::Upgrade { id, item: dice.pick(&["floor_metal", "pillar_metal", "door_metal"]).into() },
            20 => Command::SetSecret { id, secret: Some("forged".into()) },
            _ => {
                let (tags, extension) = (Some(vec![format!("t{}", dice.below(3))]), format!("e{}", dice.below(9)));
                Command::SetData { id, data: DataPatch { tags, extension: Some(Some(extension)), attributes: None } }
            }
        }
    }

    fn ask(&mut self, from: ConnectionId, at: Vec3) {
        let request = match self.dice.below(12) {
            0 => Request::Undo,
            1 => Request::Redo,
            2 => Request::Run(vec![self.command(at), self.command(at)]),
            _ => Request::Run(vec![self.command(at)]),
        };
        let ticket = self.room.send(from, &request);
        if let (Request::Run(commands), 0) = (&request, self.dice.below(2)) {
            let Client { world, replica, .. } = self.room.client(from);
            replica.predict(world, ticket, commands);
        }
        *self.asked.entry(from).or_default() += 1;
    }

    fn host_acts(&mut self, at: Vec3) {
        let (id, dice, world) = (self.some_piece(at), &mut self.dice, &mut self.room.world);
        match dice.below(16) {
            12 | 13 => _ = world.set_secret(id, Some(SECRET), None),
            14 | 15 => {
                let (position, owner) = (at + 2.0, Some(Owner::player(format!("p{}", dice.below(CLIENTS)))));
                _ = world.spawn(&Spawn { item: "door_maple".into(), position, owner, ..Spawn::default() });
            }
            0..3 => _ = world.set_transform(id, &Transform { yaw: Some(0.5), ..Transform::to(dice.site() + 20.0) }),
            3 => _ = world.set_transform(id, &Transform { scale: Some(Vec3::splat(1.5)), ..Transform::default() }),
            4 | 5 => {
                let owner = dice.pick(&[None, Some(Owner::faction("red")), Some(Owner::player("p3"))]);
                _ = world.set_owner(id, Party { owner, group: dice.group() });
            }
            6 => {
                let blast = Blast { center: at + 2.0, radius: 8.0, structure_damage: 500.0, barricade_damage: 300.0 };
                world.explode(&blast, None).unwrap();
            }
            7 => _ = world.advance(30_000.0).unwrap(),
            8 => world.touch(&Actor::player(format!("p{}", dice.below(CLIENTS)))).unwrap(),
            9 => _ = world.undo().unwrap(),
            10 => world.set_terrain(Terrain::Flat(dice.pick(&[0.0, -1.0]))).unwrap(),
            _ => {
                let preset = dice.pick(&[Preset::Survival, Preset::Survival, Preset::Vanilla, Preset::Lattice]);
                world.set_rules(preset.into()).unwrap();
                world.set_rules(Rules::default()).unwrap();
            }
        }
    }

    fn step(&mut self) {
        let id = self.dice.pick(&self.room.clients.keys().copied().collect::<Vec<_>>());
        let actor = self.room.authority.actor(id).unwrap().clone();
        let at = actor.position.unwrap();
        self.room.now += 0.01;
        match self.dice.below(100) {
            0..72 => self.ask(id, at),
            72..82 => self.host_acts(at),
            82..92 => self.room.authority.set_position(id, self.dice.site()).unwrap(),
            92..97 => self.room.authority.set_group(id, self.dice.group()).unwrap(),
            leaves => {
                self.room.authority.close(id, None);
                let mut client = self.room.clients.remove(&id).unwrap();
                self.accepted += client.answers.drain(..).filter(|answer| answer.outcome.is_ok()).count();
                client.inbox.clear();
                client.replica.close(&mut client.world, "dropped");
                self.connect(actor.id, if leaves == 99 { Client::default() } else { client });
            }
        }
        if self.dice.below(3) > 0 {
            self.room.flush();
        }
        for client in self.room.clients.values_mut() {
            (0..self.dice.below(3)).for_each(|_| _ = client.take_one());
        }
    }

    /// Says from the authority's world alone what a replica must hold.
    fn assert_holds_what_it_may_see(&self, id: ConnectionId, reach: i32) {
        let (actor, copy) = (self.room.authority.actor(id).unwrap(), &self.room.clients[&id].world);
        let [x, z] = basewright::world::region_of(actor.position.unwrap());
        let is_near = |piece: &&Piece| (piece.region()[0] - x).abs().max((piece.region()[1] - z).abs()) <= reach;
        let visible: Vec<&Piece> = self.room.world.pieces().filter(is_near).collect();
        assert_eq!(copy.len(), visible.len());
        for (piece, seen) in visible.into_iter().zip(copy.pieces()) {
            let public = |it: &Piece| (it.id, it.item().key.clone(), it.pose(), it.party.clone(), it.host);
            assert_eq!(public(seen), public(piece));
            assert_eq!(seen.details().data.tags, piece.details().data.tags);
            let private = |it: &Piece| (it.health_percent(), it.details().data.extension.clone());
            assert_eq!(private(seen), if actor.has_access(&piece.party) { private(piece) } else { (None, None) });
            assert_eq!((seen.is_open(), seen.is_locked(), seen.secret()), (piece.is_open(), piece.is_locked(), None));
            assert!(piece.secret().is_none_or(|secret| secret == SECRET));
            assert!(actor.has_access(&piece.party) || seen.guests().iter().all(|guest| *guest == actor.owner()));
            assert!(!actor.editor || piece.secret().is_some() || seen == piece);
        }
    }
}

fn simulate(seed: u64, interest: Interest, reach: i32) {
    let world = World::new(WorldOptions { history: 5, ..WorldOptions::default() }).unwrap();
    let allow = Allowed::ALL.to_vec();
    let (mut replayed, recorder) = (world.fork(), Recorder::default());
    let mut room = Room::new(world, AuthorityOptions { interest, allow, ..AuthorityOptions::default() });
    for name in [CommandName::Use, CommandName::Upgrade, CommandName::SetLocked, CommandName::SetGuests] {
        room.authority.allow(name).unwrap();
    }
    room.authority.set_journal(recorder.clone());
    let mut simulation = Simulation { room, dice: Dice(seed), asked: BTreeMap::new(), accepted: 0 };
    (0..CLIENTS).for_each(|index| simulation.connect(format!("p{index}"), Client::default()));

    for step in 1..=STEPS {
        simulation.step();
        if step % 50 == 0 {
            simulation.room.flush();
            let authority = &mut simulation.room.authority;
            authority.take_waiting().into_iter().for_each(|id| authority.release(id));
        }
        if step % 500 == 0 {
            simulation.room.deliver();
            for id in simulation.room.clients.keys().copied().collect::<Vec<_>>() {
                simulation.assert_holds_what_it_may_see(id, reach);
                simulation.room.assert_like_a_fresh_client(id);
            }
        }
    }
    for (id, client) in &simulation.room.clients {
        assert_eq!(client.answers.len(), simulation.asked.get(id).copied().unwrap_or(0), "one answer for each request");
        assert!(!client.heard.concat().windows(SECRET.len()).any(|bytes| bytes == SECRET.as_bytes()));
    }
    assert!(simulation.accepted > 300 && simulation.room.world.len() > 50, "too little happened to prove anything");
    recorder.replay_into(&mut replayed);
    assert_eq!(replayed.digest(), simulation.room.world.digest());
}

#[test]
fn every_replica_ends_equal_to_a_fresh_one_in_its_place() {
    (1..=3).for_each(|seed| simulate(seed, Interest::Regions(2), 2));
}

#[test]
fn so_it_does_with_any_interest() {
    simulate(4, Interest::Regions(0), 0);
    simulate(5, Interest::Regions(40), 40);
    simulate(6, Interest::All, i32::MAX);
}
