//! What a client may not do.

use basewright::glam::Vec3;
use basewright::sync::{Allowed, AuthorityOptions, Replica, Request, Status};
use basewright::world::{Command, Damage, Failure, Placement, Reason, Repair, Transform, World};
use basewright::{ErrorCode, limits};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::room::{Client, Room, editor, floor, pillar, player_at, reason};

fn message_for(request: Request) -> Vec<u8> {
    Replica::default().request(&request).unwrap().1
}

#[test]
fn only_what_the_host_allows_is_run() {
    let allow = vec![Allowed::Damage];
    let mut room = Room::new(World::default(), AuthorityOptions { allow, ..Default::default() });
    let ada = room.join(player_at("ada", 0.0, 0.0));
    let (id, to) = (room.place(ada, floor(0.0, 0.0)), Transform::to(Vec3::X));
    room.run(ada, Command::Damage { id, damage: Damage::of(5.0) }).unwrap();
    let digest = room.world.digest();

    let forbidden = [
        Command::Move { id, to },
        Command::Repair { id, repair: Repair::of(5.0) },
        Command::Remove { id },
        Command::RemoveAll { ids: vec![id] },
        Command::Spawn(floor(6.0, 0.0).into()),
        Command::SetTransform { id, to },
        Command::SetOwner { id, owner: None, group: None },
        Command::Advance(1.0),
    ];
    let batches = forbidden.map(|command| Request::Run(vec![Command::Place(pillar(3.0, 3.0)), command]));
    for request in batches.into_iter().chain([Request::Undo, Request::Redo, Request::Look(Vec3::ZERO)]) {
        assert_eq!(reason(room.ask(ada, request)), Some(Reason::NotAllowed));
    }
    let half_right = Request::Run(vec![Command::Place(pillar(3.0, 3.0)), Command::Place(floor(0.0, 0.0))]);
    assert_eq!(reason(room.ask(ada, half_right)), Some(Reason::Occupied));
    assert_eq!(room.world.digest(), digest);
}

#[test]
fn another_players_request_played_again_counts_as_ones_own() {
    let mut room = Room::default();
    let [ada, eve] = ["ada", "eve"].map(|name| room.join(player_at(name, 0.0, 0.0)));
    let id = room.place(ada, floor(0.0, 0.0));
    let (_, adas) = room.client(ada).replica.request(&Request::Run(vec![Command::Salvage { id }])).unwrap();
    room.authority.receive(&mut room.world, eve, &adas, 0.0).unwrap();
    room.deliver();
    assert_eq!(reason(room.client(eve).answers.remove(0).outcome), Some(Reason::NotOwner));
}

#[test]
fn a_bad_message_closes_its_connection_with_the_reason_and_no_other() {
    let good = message_for(Request::Undo);
    let cases = [
        (vec![], "malformed"),
        (vec![1, 0, 200], "malformed"),
        ([&good[..], &[0]].concat(), "malformed"),
        ([&[9], &good[1..]].concat(), "version 9"),
        (vec![1; limits::MESSAGE_BYTES + 1], "too large"),
    ];
    let mut room = Room::default();
    let ada = room.join(player_at("ada", 0.0, 0.0));
    for (message, expected) in cases {
        let eve = room.join(player_at("eve", 0.0, 0.0));
        assert!(room.authority.receive(&mut room.world, eve, &message, 0.0).is_err());
        room.deliver();
        assert_eq!(room.authority.actor(eve), None);
        assert!(matches!(room.client(eve).replica.status(), Status::Closed(reason) if reason.contains(expected)));
    }
    room.place(ada, floor(0.0, 0.0));
}

#[test]
fn a_mistake_in_a_request_is_answered_and_the_connection_stays() {
    let mut room = Room::default();
    let ada = room.join(player_at("ada", 0.0, 0.0));
    let unknown = Placement::new("no_such_item", Vec3::ZERO, 0.0);
    for (placement, code) in [(unknown, ErrorCode::UnknownItem), (floor(f32::NAN, 0.0), ErrorCode::InvalidArgument)] {
        assert!(matches!(room.run(ada, Command::Place(placement)), Err(Failure::Error(error)) if error.code == code));
    }
    room.place(ada, floor(0.0, 0.0));
}

#[test]
fn requests_come_fifty_a_second_in_bursts_of_two_hundred() {
    let mut room = Room::default();
    let [ada, bob] = ["ada", "bob"].map(|name| room.join(player_at(name, 0.0, 0.0)));
    let admitted = |room: &mut Room, id| {
        (0..300).filter(|_| reason(room.run(id, Command::Salvage { id: 1 })) != Some(Reason::RateLimited)).count()
    };
    assert_eq!(admitted(&mut room, ada), 200);
    assert_eq!(admitted(&mut room, bob), 200);
    room.now += 1.0;
    assert_eq!(admitted(&mut room, ada), 50);
    room.now += 1000.0;
    assert_eq!(admitted(&mut room, ada), 200);
}

/// Changing these bytes breaks clients of other releases, unless the protocol's version changes too.
#[test]
fn the_protocol_keeps_its_bytes() {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let hit = Command::Damage { id: 1, damage: Damage::of(35.0) };
    let request = message_for(Request::Run(vec![Command::Place(floor(6.0, 0.0)), hit]));
    let mut room = Room::new(World::default(), AuthorityOptions { allow: vec![Allowed::Damage], ..Default::default() });
    let ada = room.join(player_at("ada", 0.0, 0.0));
    room.authority.receive(&mut room.world, ada, &request, 0.0).unwrap();
    room.deliver();
    let heard = &room.client(ada).heard;
    let actual = [&request, &heard[0], &heard[3], &heard[4]].map(|message| hex(message));
    let expected = [
        "01010002000b666c6f6f725f6d61706c650000c040000000000000000001000000000000000000080100000000008041400000000000",
        "0100000003616461000000000000",
        "01000200010100000b666c6f6f725f6d61706c65010100036164610001040000c040000000000000000001d103",
        "0100050100010100000000",
    ];
    assert_eq!(actual, expected);
}

fn mutated(mut message: Vec<u8>, edits: &[(usize, u8)]) -> Vec<u8> {
    let length = message.len();
    edits.iter().for_each(|&(at, byte)| message[at % length] = byte);
    message
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_altered_message_panics_either_side(edits in prop::collection::vec(any::<(usize, u8)>(), 1..4), victim in 0..6usize) {
        let mut room = Room::default();
        room.world.place(&floor(0.0, 0.0), None).unwrap();
        let eve = room.join(editor("eve"));
        let commands = vec![Command::Place(pillar(3.0, 3.0)), Command::Move { id: 1, to: Transform::to(Vec3::Y) }];
        room.ask(eve, Request::Run(commands.clone())).unwrap();

        let Client { mut world, mut replica, .. } = Client::default();
        for (index, message) in room.client(eve).heard.clone().into_iter().enumerate() {
            let digest = world.digest();
            if replica.receive(&mut world, &if index == victim { mutated(message, &edits) } else { message }).is_err() {
                prop_assert_eq!(world.digest(), digest);
            }
        }
        _ = room.authority.receive(&mut room.world, eve, &mutated(message_for(Request::Run(commands)), &edits), 0.0);
        room.deliver();
    }
}
