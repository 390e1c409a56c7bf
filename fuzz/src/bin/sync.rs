//! A client's messages to an authority, an authority's to a replica, and journal entries.
#![no_main]

use std::sync::{Arc, LazyLock, Mutex};

use basewright::glam::Vec3;
use basewright::sync::{Allowed, Authority, AuthorityOptions, Journal, Replica, Request, replay};
use basewright::world::{Actor, CommandName, Owner, Piece, World};
use basewright_fuzz::inputs::Inputs;
use basewright_fuzz::{check_round_trip, hut, seed};

const SECRET: &str = "a code that no client knows";
const FRIEND: &str = "a guest that no stranger knows";

static HUT: LazyLock<World> = LazyLock::new(|| {
    let mut world = hut();
    world.set_secret(1, Some(SECRET), None).unwrap();
    world.set_guests(1, &[Owner::player(FRIEND), Owner::player("8")], None).unwrap();
    world
});

const FROM_PLAYER: u8 = 0;
const FROM_EDITOR: u8 = 1;
const FROM_AUTHORITY: u8 = 2;
const JOURNAL: u8 = 3;
/// Parts an input into messages.
const SEPARATOR: u8 = 0xee;

libfuzzer_sys::fuzz_target!(init: seed("sync", seeds()), |bytes: &[u8]| {
    let Some((kind, rest)) = bytes.split_first() else { return };
    let messages = split(rest);
    match kind % 4 {
        FROM_AUTHORITY => {
            let (mut replica, mut copy) = (Replica::default(), World::default());
            messages.for_each(|message| _ = replica.receive(&mut copy, message));
            copy.save();
        }
        JOURNAL => {
            let mut world = HUT.fork();
            messages.for_each(|entry| _ = replay(&mut world, entry));
            check_round_trip(&world);
        }
        kind => _ = serve(kind == FROM_EDITOR, messages),
    }
});

/// Two separators in a row end a message.
fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = bytes.windows(2).position(|pair| pair == [SEPARATOR; 2]).unwrap_or(bytes.len());
        let message = (!bytes.is_empty()).then_some(&bytes[..end]);
        bytes = bytes.get(end + 2..).unwrap_or_default();
        message
    })
}

#[derive(Clone, Default)]
struct Entries(Arc<Mutex<Vec<Vec<u8>>>>);

impl Journal for Entries {
    fn try_append(&mut self, entry: &[u8]) -> bool {
        self.append(entry);
        true
    }

    fn append(&mut self, entry: &[u8]) {
        self.0.lock().unwrap().push(entry.to_vec());
    }
}

/// Whatever a client sends, an onlooker's replica and the journal must follow. Gives back what those two were sent.
fn serve<'a>(editor: bool, messages: impl Iterator<Item = &'a [u8]>) -> [Vec<Vec<u8>>; 2] {
    let (mut world, journal) = (HUT.fork(), Entries::default());
    let commits = world.event_queue();
    let allow = vec![Allowed::Move, Allowed::Repair, Allowed::Damage];
    let options = AuthorityOptions { allow, trust_position: true, ..AuthorityOptions::default() };
    let mut authority = Authority::new(&mut world, options).unwrap();
    for name in [CommandName::Use, CommandName::Upgrade, CommandName::SetLocked, CommandName::SetGuests] {
        authority.allow(name).unwrap();
    }
    authority.set_journal(journal.clone());
    let client = authority.connect(Actor { editor, ..Actor::player("7") }).unwrap();
    let onlooker = authority.connect(Actor::player("8")).unwrap();
    let mut sent = authority.flush(&world);
    for message in messages {
        _ = authority.receive(&mut world, client, message, 0.0);
        sent.extend(authority.flush(&world));
    }

    let has = |message: &[u8], text: &str| message.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert!(!sent.iter().any(|it| has(&it.message, SECRET)), "nobody is sent a secret");
    assert!(world.pieces().all(|piece| piece.secret().is_none_or(|it| it == SECRET)), "nobody sets one");
    let seen: Vec<_> = sent.into_iter().filter(|it| it.to == onlooker).map(|it| it.message).collect();
    // An editor can give the piece away.
    assert!(editor || !seen.iter().any(|message| has(message, FRIEND)), "a stranger is sent no other guest");
    let (paid, is_new) =
        (commits.poll(), |piece: &Piece| HUT.get(piece.id).is_none_or(|old| old.item() != piece.item()));
    let has_paid = |piece: &Piece| {
        let mut receipts = paid.iter().flat_map(|commit| &commit.receipts);
        receipts.any(|it| (it.added.contains(&piece.id) || it.updated.contains(&piece.id)) && !it.price.cost.is_empty())
    };
    assert!(editor || world.pieces().filter(|piece| is_new(piece)).all(has_paid), "no piece is free");
    let (mut replica, mut copy) = (Replica::default(), World::default());
    for message in &seen {
        replica.receive(&mut copy, message).expect("a replica takes what its authority sends");
    }
    let visible = world.pieces().filter(|piece| authority.sees(onlooker, piece.position));
    assert!(visible.map(|it| (it.id, it.position)).eq(copy.pieces().map(|it| (it.id, it.position))), "it converges");

    let (entries, mut replayed) = (journal.0.lock().unwrap().clone(), HUT.fork());
    entries.iter().for_each(|entry| replay(&mut replayed, entry).expect("a journal's entries replay"));
    assert_eq!(replayed.digest(), world.digest(), "the journal makes the world again");
    [seen, entries]
}

/// Each kind of command, with what it makes the authority send and store.
fn seeds() -> Vec<Vec<u8>> {
    let input = |kind: u8, messages: &[Vec<u8>]| [vec![kind], messages.join(&[SEPARATOR; 2][..])].concat();
    let seeds_for = |kind: u8| {
        let command = Inputs(&[2, kind, 1, 2, 2, 2, 9, 9, 9, 1, 8, 8, 8]).command(&HUT);
        let requests = [Request::Run(vec![command]), Request::Undo, Request::Redo, Request::Look(Vec3::X * 900.0)];
        let mut replica = Replica::default();
        let messages: Vec<_> = requests.iter().filter_map(|it| replica.request(it).ok()).map(|it| it.1).collect();
        let [seen, entries] = serve(true, messages.iter().map(Vec::as_slice));
        [(FROM_PLAYER, &messages), (FROM_EDITOR, &messages), (FROM_AUTHORITY, &seen), (JOURNAL, &entries)]
            .map(|(kind, messages)| input(kind, messages))
    };
    (0..20).flat_map(seeds_for).collect()
}
