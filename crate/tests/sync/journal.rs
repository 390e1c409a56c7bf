use std::sync::{Arc, Mutex};

use basewright::ErrorCode;
use basewright::sync::{Journal, Request, replay};
use basewright::world::{Command, Reason, World};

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
fn entries_from_another_history_leave_no_missing_host_and_no_id_to_reuse() {
    let (mut room, recorder) = journaled_room();
    let host = room.world.place(&floor(0.0, 0.0), None).unwrap();
    room.flush();
    let mut furnished = room.world.fork();
    let locker = furnished.place(&on_floor("locker", 0.0, 0.0), None).unwrap();
    room.world.remove(host).unwrap();
    room.flush();
    assert_eq!(furnished.get(locker).unwrap().host, Some(host));
    recorder.replay_into(&mut furnished);
    assert_eq!(furnished.get(locker).unwrap().host, None);
    assert!(furnished.place(&floor(30.0, 0.0), None).unwrap() > locker);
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
    let later = [&[2], &entry[1..]].concat();
    assert_eq!(replay(&mut world, &later).unwrap_err().code, ErrorCode::UnsupportedVersion);
    assert_eq!(world.digest(), World::default().digest());
}
