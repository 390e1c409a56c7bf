//! What a client sees, and what that costs.

use basewright::catalog::{Catalog, Item};
use basewright::glam::Vec3;
use basewright::sync::{AuthorityOptions, FRAME_BYTES, Request, Status};
use basewright::world::{Actor, Command, Damage, Placement, Reason, Spawn, Transform, Volume, World, Zone};

use crate::room::{Client, Room, floor, on_floor, pillar, player_at, reason};

#[test]
fn of_two_clients_that_ask_for_one_spot_in_one_tick_the_second_gets_occupied() {
    let mut room = Room::default();
    let [ada, bob] = ["ada", "bob"].map(|name| room.join(player_at(name, 0.0, 0.0)));
    for id in [ada, bob] {
        room.send(id, &Request::Run(vec![Command::Place(floor(0.0, 0.0))]));
    }
    room.deliver();
    let reasons = [ada, bob].map(|id| reason(room.client(id).answers.remove(0).outcome));
    assert_eq!(reasons, [None, Some(Reason::Occupied)]);
    assert_eq!((room.world.len(), room.client(bob).world.len()), (1, 1));
}

#[test]
fn updates_are_small_even_with_long_names_and_high_ids() {
    let mut record = {
        let mut world = World::default();
        world.place(&floor(-50.0, 0.0), None).unwrap();
        world.records().next().unwrap()
    };
    record.id = 2_000_000;
    let mut room = Room::new(World::from_records([record], Default::default()).unwrap(), Default::default());
    let owner = Actor { group: Some("clan".into()), ..player_at("76561198000000001", 0.0, 0.0) };
    let (ada, id) = (room.join(owner.clone()), 2_000_001);
    let place = |x: f32| {
        let owner = owner.clone();
        move |world: &mut World| _ = world.place(&floor(x, 0.0), Some(&owner)).unwrap()
    };
    assert!(matches!(room.bytes_for(ada, place(0.0))[..], [..=64]));
    assert!(matches!(room.bytes_for(ada, place(6.0))[..], [..=36]));
    assert!(matches!(room.bytes_for(ada, |it| _ = it.damage(id, &Damage::of(50.0), None))[..], [..=16]));
    assert!(matches!(room.bytes_for(ada, |it| _ = it.set_transform(id, &Transform::to(Vec3::Y)))[..], [..=40]));
}

#[test]
fn a_piece_that_crosses_the_edge_of_the_block_appears_and_disappears() {
    let mut room = Room::default();
    let (west, east) = (room.join(player_at("w", -300.0, 0.0)), room.join(player_at("e", 300.0, 0.0)));
    let id = room.world.place(&floor(-1.0, 0.0), None).unwrap();
    room.deliver();
    assert_eq!([west, east].map(|it| room.client(it).world.len()), [1, 0]);
    room.world.set_transform(id, &Transform::to(Vec3::X)).unwrap();
    room.deliver();
    assert_eq!([west, east].map(|it| room.client(it).world.len()), [0, 1]);
    assert_eq!(room.client(east).world.in_region([32, 32]), [id]);
    assert_eq!(room.bytes_for(west, |world| _ = world.remove(id)), [0; 0]);
}

#[test]
fn a_crowded_region_arrives_whole_in_bounded_messages() {
    let mut world = World::default();
    for index in 0..10_000 {
        let position = Vec3::new((index % 100) as f32, 0.0, (index / 100) as f32);
        world.spawn(&Spawn { item: "crate_maple".into(), position, ..Spawn::default() }).unwrap();
    }
    let mut room = Room::new(world, Default::default());
    let id = room.authority.connect(Actor::player("ada")).unwrap();
    room.clients.insert(id, Client::default());
    room.flush();
    let client = room.client(id);
    assert!(client.inbox.iter().map(Vec::len).sum::<usize>() > FRAME_BYTES);
    while client.take_one() {
        assert!([0, 10_000].contains(&client.world.len()));
    }
    assert_eq!((client.world.len(), client.replica.status()), (10_000, &Status::Ready));
}

#[test]
fn a_preview_gives_the_servers_verdict() {
    let mut room = Room::default();
    let (ada, bob) = (room.join(player_at("ada", 0.0, 0.0)), room.join(Actor::player("bob")));
    room.place(ada, floor(0.0, 0.0));
    room.place(ada, on_floor("claim", 0.0, 0.0));
    let slab =
        Item { key: "slab".into(), guid: None, legacy_id: None, ..Item::clone(room.world.get(1).unwrap().item()) };
    room.world.set_catalog(&Catalog::empty().with([slab]).unwrap()).unwrap();
    let volume = Volume::Sphere { center: Vec3::X * 100.0, radius: 9.0 };
    room.world.set_zones(vec![Zone { volume, no_build: true, no_damage: false, clip: false }]).unwrap();
    room.deliver();

    let cases = [
        (floor(34.0, 0.0), Some(Reason::Claimed)),
        (floor(100.0, 0.0), Some(Reason::NoBuildZone)),
        (pillar(60.0, 0.0), Some(Reason::NoSupport)),
        (Placement::new("slab", Vec3::new(60.0, 30.0, 0.0), 0.0), Some(Reason::NoGround)),
        (Placement::new("slab", Vec3::new(60.0, 0.0, 0.0), 0.0), None),
    ];
    for (placement, expected) in cases {
        let Client { world, replica, .. } = room.client(bob);
        assert_eq!(reason(world.check(&placement, replica.actor())), expected);
        assert_eq!(reason(room.run(bob, Command::Place(placement))), expected);
    }
    room.assert_like_a_fresh_client(bob);
}

#[test]
fn a_trusted_look_moves_the_view_but_not_the_reach() {
    let mut room = Room::new(World::default(), AuthorityOptions { trust_position: true, ..Default::default() });
    room.world.place(&floor(2000.0, 0.0), None).unwrap();
    let ada = room.join(player_at("ada", 0.0, 0.0));
    room.ask(ada, Request::Look(Vec3::X * 2000.0)).unwrap();
    assert_eq!(room.client(ada).world.len(), 1);
    assert_eq!(reason(room.run(ada, Command::Place(floor(2006.0, 0.0)))), Some(Reason::OutOfReach));
}

#[test]
fn a_prediction_shows_at_once_and_gives_way_to_the_answer() {
    let mut room = Room::default();
    let [ada, bob] = ["ada", "bob"].map(|name| room.join(player_at(name, 0.0, 0.0)));
    let commands = vec![Command::Place(floor(0.0, 0.0))];
    for id in [ada, bob] {
        let ticket = room.send(id, &Request::Run(commands.clone()));
        let Client { world, replica, .. } = room.client(id);
        replica.predict(world, ticket, &commands);
        assert_eq!(world.owned_by(&replica.actor().unwrap().owner()).len(), 1);
    }
    room.deliver();
    assert_eq!(room.client(bob).world.owned_by(&Actor::player("ada").owner()), [1]);
    [ada, bob].into_iter().for_each(|id| room.assert_like_a_fresh_client(id));
}
