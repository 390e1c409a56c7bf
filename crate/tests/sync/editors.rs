use basewright::glam::Vec3;
use basewright::sync::{AuthorityOptions, Interest, Request};
use basewright::world::{Actor, Command, CommandName, Damage, Preset, Reason, Spawn, World};

use crate::room::{Room, editor, floor, on_floor, pillar, player_at, reason};

#[test]
fn an_editor_ignores_reach_claims_and_owners() {
    let mut room = Room::default();
    let (ada, admin) =
        (room.join(player_at("ada", 0.0, 0.0)), room.join(Actor { editor: true, ..player_at("x", 99.0, 0.0) }));
    room.place(ada, floor(0.0, 0.0));
    let claim = room.place(ada, on_floor("claim", 0.0, 0.0));
    room.place(admin, floor(6.0, 0.0));
    room.run(admin, Command::Remove { id: claim }).unwrap();
}

#[test]
fn an_editors_replica_holds_the_world_exactly() {
    let mut room = Room::new(World::default(), AuthorityOptions { interest: Interest::All, ..Default::default() });
    let admin = room.join(editor("x"));
    room.world.advance(12.5).unwrap();
    let id = room.world.place(&floor(3000.0, 0.0), Some(&Actor::player("ada"))).unwrap();
    room.world.damage(id, &Damage::of(1.0), None).unwrap();
    room.deliver();
    assert_eq!(room.client(admin).world.save(), room.world.save());
}

#[test]
fn undo_takes_back_ones_own_step_and_leaves_the_others() {
    let mut room = Room::default();
    let [ada, bob] = ["ada", "bob"].map(|name| room.join(editor(name)));
    let base = room.place(ada, floor(0.0, 0.0));
    let post = room.place(ada, pillar(3.0, 3.0));
    assert_eq!(room.run(ada, Command::Remove { id: base }).unwrap().removed, [base, post]);
    let other = room.place(bob, floor(60.0, 0.0));

    assert_eq!(room.ask(ada, Request::Undo).unwrap().added, [base, post]);
    assert_eq!(room.ask(ada, Request::Undo).unwrap().removed, [post]);
    assert_eq!(room.ask(ada, Request::Undo).unwrap().removed, [base]);
    assert_eq!(reason(room.ask(ada, Request::Undo)), Some(Reason::NotFound));
    assert_eq!((room.client(ada).replica.can_undo(), room.client(ada).replica.can_redo()), (false, true));
    assert_eq!(room.ask(ada, Request::Redo).unwrap().added, [base]);
    assert_eq!(room.world.pieces().map(|piece| piece.id).collect::<Vec<_>>(), [base, other]);
}

#[test]
fn undo_is_refused_where_it_would_spoil_what_another_has_done() {
    let (place, remove) = (Command::Place, |id| Command::Remove { id });
    let cases = [
        (place(pillar(3.0, 3.0)), Command::Damage { id: 2, damage: Damage::of(9.0) }, Reason::NotAllowed),
        (place(pillar(3.0, 3.0)), remove(2), Reason::NotAllowed),
        (remove(1), place(floor(0.0, 0.0)), Reason::Occupied),
        (remove(1), place(floor(1.0, 1.0)), Reason::Occupied),
        (place(floor(6.0, 0.0)), place(on_floor("locker", 6.0, 0.0)), Reason::Occupied),
        (place(floor(6.0, 0.0)), place(pillar(9.0, 3.0)), Reason::NoSupport),
    ];
    for (own, others, expected) in cases {
        let mut room = Room::default();
        room.world.place(&floor(0.0, 0.0), None).unwrap();
        let [ada, bob] = ["ada", "bob"].map(|name| room.join(editor(name)));
        room.run(ada, own).unwrap();
        room.run(bob, others.clone()).unwrap();
        let digest = room.world.digest();
        assert_eq!(reason(room.ask(ada, Request::Undo)), Some(expected), "after {others:?}");
        assert_eq!(room.world.digest(), digest);
        room.ask(bob, Request::Undo).unwrap();
        room.ask(ada, Request::Undo).unwrap();
    }
}

#[test]
fn undo_brings_back_pieces_that_broke_the_rules_already() {
    let mut room = Room::default();
    let ada = room.join(editor("ada"));
    room.world.place(&floor(0.0, 0.0), None).unwrap();
    for (item, position) in [("floor_maple", Vec3::X), ("wall_maple", Vec3::Y * 50.0)] {
        let id = room.world.spawn(&Spawn { item: item.into(), position, ..Spawn::default() }).unwrap();
        room.run(ada, Command::Remove { id }).unwrap();
        assert_eq!(room.ask(ada, Request::Undo).unwrap().added, [id]);
    }
}

#[test]
fn an_undo_under_anothers_piece_is_refused_once_and_then_passed_over() {
    let mut room = Room::default();
    room.world.set_rules(Preset::Vanilla.into()).unwrap();
    let [ada, bob] = ["ada", "bob"].map(|name| room.join(editor(name)));
    let [far, near] = [60.0, 0.0].map(|x| room.place(ada, floor(x, 0.0)));
    room.place(bob, floor(6.0, 0.0));
    let post = room.place(bob, pillar(3.0, 3.0));

    assert_eq!(reason(room.ask(ada, Request::Undo)), Some(Reason::NoSupport));
    assert_eq!(room.ask(ada, Request::Undo).unwrap().removed, [far]);
    assert_eq!(reason(room.ask(ada, Request::Undo)), Some(Reason::NoSupport));
    room.run(bob, Command::Remove { id: post }).unwrap();
    assert_eq!(room.ask(ada, Request::Undo).unwrap().removed, [near]);
}

#[test]
fn an_editors_history_outlasts_a_reconnect_in_either_order() {
    for is_closed_first in [true, false] {
        let mut room = Room::default();
        let old = room.join(editor("ada"));
        let id = room.place(old, floor(0.0, 0.0));
        if is_closed_first {
            room.authority.close(old, None);
        }
        let [other, new] = ["bob", "ada"].map(|name| room.join(editor(name)));
        room.authority.close(old, None);
        room.deliver();
        assert_eq!([other, new].map(|id| room.client(id).replica.can_undo()), [false, true]);
        assert_eq!(room.ask(new, Request::Undo).unwrap().removed, [id]);
    }
}

#[test]
fn what_is_forbidden_binds_editors_too() {
    let mut room = Room::default();
    room.authority.forbid(CommandName::Advance);
    let ada = room.join(editor("ada"));
    assert_eq!((reason(room.run(ada, Command::Advance(9.0))), room.world.time()), (Some(Reason::NotAllowed), 0.0));
}
