//! No player can stall the rest.

use basewright::ErrorCode;
use basewright::glam::Vec3;
use basewright::sync::{AuthorityOptions, Request};
use basewright::world::*;

use crate::room::{Room, floor, reason};

/// One floor of Mallory's, and a sheet of roofs that hangs on it.
fn sheet(side: u32) -> World {
    let mut world = World::default();
    for index in 0..side * side {
        let position = Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * 6.0;
        let placement = Placement::new(if index == 0 { "floor_maple" } else { "roof_maple" }, position, 0.0);
        world.spawn(&Spawn { owner: Some(Owner::player("mallory")), ..placement.into() }).unwrap();
    }
    world
}

fn admitted(room: &mut Room, from: u32, request: &Request, times: usize) -> usize {
    (0..times).filter(|_| reason(room.ask(from, request.clone())) != Some(Reason::RateLimited)).count()
}

#[test]
fn work_that_is_rolled_back_is_charged_for_also_after_reconnecting() {
    let mut room = Room::new(sheet(100), AuthorityOptions::default());
    let [mallory, ada] = ["mallory", "ada"].map(|id| room.join(Actor::player(id)));
    let doomed = Request::Run(vec![Command::Salvage { id: 1 }, Command::Salvage { id: 1 }]);
    assert_eq!(admitted(&mut room, mallory, &doomed, 200), 1);

    room.authority.close(mallory, None);
    let again = room.join(Actor::player("mallory"));
    assert_eq!(admitted(&mut room, again, &doomed, 1), 0);
    room.place(ada, floor(-60.0, 0.0));
    room.now += 60.0;
    assert_eq!((admitted(&mut room, again, &doomed, 1), room.world.len()), (1, 10_001));
}

#[test]
fn many_connections_share_one_players_rate() {
    let mut room = Room::default();
    let connections = [(); 4].map(|()| room.join(Actor::player("mallory")));
    let request = Request::Run(vec![Command::Salvage { id: 1 }]);
    assert_eq!(connections.map(|from| admitted(&mut room, from, &request, 150)), [150, 50, 0, 0]);
}

#[test]
fn a_request_that_would_copy_too_much_data_is_refused_whole() {
    let mut room = Room::default();
    let mallory = room.join(Actor::player("mallory"));
    let id = room.place(mallory, floor(0.0, 0.0));
    let large = DataPatch { extension: Some(Some("x".repeat(60_000))), ..DataPatch::default() };
    room.run(mallory, Command::SetData { id, data: large }).unwrap();
    let digest = room.world.digest();

    let tag = |index: u32| DataPatch { tags: Some(vec![index.to_string()]), ..DataPatch::default() };
    let outcome =
        room.ask(mallory, Request::Run((0..3000).map(|index| Command::SetData { id, data: tag(index) }).collect()));
    assert!(matches!(outcome, Err(Failure::Error(error)) if error.code == ErrorCode::TooLarge));
    assert_eq!(room.world.digest(), digest);
}
