use std::sync::{Arc, Mutex};

use basewright::ErrorCode;
use basewright::catalog::{Catalog, Item, Supply};
use basewright::glam::Vec3;
use basewright::sync::{Journal, Request, replay};
use basewright::world::{Command, Damage, Placement, Reason, World, WorldOptions};

use crate::room::{Room, editor, floor, on_floor, reason};

#[derive(Default)]
struct Disk {
    entries: Vec<Vec<u8>>,
    is_full: bool,
}

#[derive(Clone, Default)]
pub struct Recorder(Arc<Mutex<Disk>>);

impl Recorder {
    pub fn replay_into(&self, world: &mut World) {
        self.0.lock().unwrap().entries.iter().for_each(|entry| replay(world, entry).unwrap());
    }
}

impl Journal for Recorder {
    fn try_append(&mut self, entry: &[u8]) -> bool {
        let has_room = !self.0.lock().unwrap().is_full;
        if has_room {
            self.append(entry);
        }
        has_room
    }

    fn append(&mut self, entry: &[u8]) {
        self.0.lock().unwrap().entries.push(entry.to_vec());
    }
}

fn journaled_room() -> (Room, Recorder) {
    let (mut room, recorder) = (Room::default(), Recorder::default());
    room.authority.set_journal(recorder.clone());
    (room, recorder)
}

#[test]
fn a_change_that_the_journal_does_not_take_never_happens() {
    let (mut room, recorder) = journaled_room();
    let ada = room.join(editor("ada"));
    room.place(ada, floor(0.0, 0.0));
    let digest = room.world.digest();

    recorder.0.lock().unwrap().is_full = true;
    assert_eq!(reason(room.run(ada, Command::Place(floor(6.0, 0.0)))), Some(Reason::NotAllowed));
    assert_eq!(reason(room.ask(ada, Request::Undo)), Some(Reason::NotAllowed));
    assert_eq!((room.world.digest(), room.client(ada).world.len()), (digest, 1));

    recorder.0.lock().unwrap().is_full = false;
    room.ask(ada, Request::Undo).unwrap();
    assert_eq!(recorder.0.lock().unwrap().entries.len(), 2);
}

#[test]
fn an_entry_is_refused_by_every_world_but_the_one_it_was_made_in() {
    let (mut room, recorder) = journaled_room();
    let host = room.world.place(&floor(0.0, 0.0), None).unwrap();
    let before = room.world.fork();
    room.world.damage(host, &Damage::of(10.0), None).unwrap();
    room.flush();
    let entry = recorder.0.lock().unwrap().entries[1].clone();

    let (mut furnished, mut elsewhere, mut later) = (before.fork(), World::default(), before.fork());
    furnished.place(&on_floor("locker", 0.0, 0.0), None).unwrap();
    elsewhere.place(&floor(30.0, 0.0), None).unwrap();
    later.advance(1.0).unwrap();
    for mut world in [World::default(), furnished, elsewhere, later, room.world.fork()] {
        let digest = world.digest();
        assert!(replay(&mut world, &entry).unwrap_err().message.contains("another world"));
        assert_eq!(world.digest(), digest);
    }
    let mut world = World::load(&before.save(), Default::default()).unwrap();
    replay(&mut world, &entry).unwrap();
    assert_eq!(world.digest(), room.world.digest());
}

#[test]
fn an_entry_of_version_1_is_refused_where_it_plainly_cannot_follow() {
    let (mut room, recorder) = journaled_room();
    let id = room.world.place(&floor(0.0, 0.0), None).unwrap();
    room.world.remove(id).unwrap();
    room.flush();
    // Version 1 is version 2 without the checksum, and without the empty patch that follows the counters and a flag.
    let entries: Vec<_> =
        recorder.0.lock().unwrap().entries.iter().map(|it| [&[1], &it[9..20], &it[21..]].concat()).collect();
    let (mut world, mut other) = (World::default(), World::default());
    assert!(replay(&mut world, &entries[1]).is_err());
    entries.iter().for_each(|entry| replay(&mut world, entry).unwrap());
    assert_eq!(world.digest(), room.world.digest());

    other.place(&Placement::new("floor_metal", Vec3::ZERO, 0.0), None).unwrap();
    assert!(replay(&mut other, &entries[0]).is_err());
}

#[test]
fn a_replayed_catalog_reaches_every_piece_and_the_history() {
    let (mut room, recorder) = journaled_room();
    let kept = room.world.place(&floor(0.0, 0.0), None).unwrap();
    let removed = room.world.place(&floor(6.0, 0.0), None).unwrap();
    room.world.remove(removed).unwrap();
    let stronger = Item { health: 9000, ..Item::clone(room.world.get(kept).unwrap().item()) };
    let glue = Supply { key: "mod_glue".into(), ..Supply::default() };
    room.world.set_catalog(&Catalog::empty().with([stronger]).unwrap().with_supplies([glue])).unwrap();
    room.flush();

    let mut world = World::new(WorldOptions { history: 9, ..WorldOptions::default() }).unwrap();
    recorder.replay_into(&mut world);
    assert!(world.save() == room.world.save());
    world.undo().unwrap();
    assert_eq!(world.pieces().map(|piece| piece.item().health).collect::<Vec<_>>(), [9000, 9000]);
}

#[test]
fn a_damaged_or_later_entry_changes_nothing() {
    let (mut room, recorder) = journaled_room();
    room.world.place(&floor(0.0, 0.0), None).unwrap();
    room.flush();
    let entry = recorder.0.lock().unwrap().entries[0].clone();
    let mut world = World::default();
    for length in 0..entry.len() {
        assert_eq!(replay(&mut world, &entry[..length]).unwrap_err().code, ErrorCode::Corrupt);
    }
    let later = [&[3], &entry[1..]].concat();
    assert_eq!(replay(&mut world, &later).unwrap_err().code, ErrorCode::UnsupportedVersion);
    assert_eq!(world.digest(), World::default().digest());
}
