//! What a stranger is sent, byte for byte.

use std::collections::BTreeMap;

use basewright::world::{Actor, Damage, DataPatch, GameFields, Owner, Party, Repair, Transform, World, WorldOptions};

use crate::room::{Room, floor, on_floor, player_at};

/// One base, whose private parts all depend on `secret`.
fn base(secret: u16) -> World {
    let (mut world, ada) = (World::default(), Actor { group: Some("red".into()), ..Actor::player("ada") });
    world.place(&floor(0.0, 0.0), Some(&ada)).unwrap();
    world.place(&on_floor("locker", 0.0, 0.0), Some(&ada)).unwrap();
    let records = world.records().map(|mut record| {
        let state_base64 = Some(format!("AAAA{secret:04}"));
        record.game = Some(GameFields { instance_id: Some(secret.into()), build: None, state_base64 });
        (record.health, record.active_at) = (Some(secret), Some(secret.into()));
        record
    });
    World::from_records(records, WorldOptions::default()).unwrap()
}

/// A client watches that base being labelled, hurt, mended, moved and visited.
fn watch(secret: u16, viewer: Actor) -> (Vec<Vec<u8>>, World) {
    let mut room = Room::new(base(secret), Default::default());
    let viewer = room.join(viewer);
    let attributes = Some(BTreeMap::from([("code".to_owned(), secret.into())]));
    let data =
        DataPatch { tags: Some(vec!["shop".into()]), attributes, extension: Some(Some(format!("pin {secret}"))) };
    room.world.set_data(2, &data, None).unwrap();
    (0..secret / 50).for_each(|_| _ = room.world.damage(1, &Damage::of(20.0), None).unwrap());
    room.world.repair(2, &Repair::of(secret.into()), None).unwrap();
    room.world.set_transform(1, &Transform::to([1.0, 0.0, 0.0].into())).unwrap();
    room.world.advance(secret.into()).unwrap();
    room.world.touch(&Actor::player("ada")).unwrap();
    room.deliver();
    let client = room.clients.remove(&viewer).unwrap();
    (client.heard, client.world)
}

#[test]
fn a_strangers_bytes_do_not_depend_on_health_or_private_data() {
    let stranger = || player_at("eve", 0.0, 0.0);
    let (bytes, decoded) = watch(111, stranger());
    assert_eq!(bytes, watch(222, stranger()).0);

    assert_eq!(decoded.get(2).unwrap().details().data.tags, ["shop"]);
    for record in decoded.records() {
        let data = record.data.unwrap();
        assert_eq!((record.health, record.health_percent, record.game), (None, None, None));
        assert_eq!((data.attributes.len(), data.extension), (0, None));
    }
}

#[test]
fn a_members_bytes_do() {
    let member = || Actor { group: Some("red".into()), ..player_at("bob", 0.0, 0.0) };
    let (bytes, decoded) = watch(111, member());
    assert_ne!(bytes, watch(222, member()).0);
    let details = decoded.get(2).unwrap().details();
    assert_eq!((details.data.extension.as_deref(), details.state.is_some()), (Some("pin 111"), true));
}

#[test]
fn health_comes_and_goes_with_access() {
    let mut room = Room::new(base(175), Default::default());
    let bob = room.join(player_at("bob", 0.0, 0.0));
    let percent = |room: &mut Room| {
        room.deliver();
        room.client(bob).world.get(1).unwrap().health_percent()
    };
    let known = room.world.get(1).unwrap().health_percent();
    assert_eq!(percent(&mut room), None);
    room.authority.set_group(bob, Some("red".into())).unwrap();
    assert_eq!(percent(&mut room), known);
    room.world.set_owner(1, Party { owner: Some(Owner::faction("blue")), group: None }).unwrap();
    assert_eq!(percent(&mut room), None);
    room.authority.set_group(bob, Some("blue".into())).unwrap();
    assert_eq!(percent(&mut room), known);
}
