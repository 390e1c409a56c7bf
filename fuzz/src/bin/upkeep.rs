//! What barricades hold, in any state bytes, and the jobs of a server's owner that read and rewrite it.
#![no_main]

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use basewright::formats::*;
use basewright::world::{PieceRecord, World};
use basewright_fuzz::inputs::Inputs;
use basewright_fuzz::{ANY_LOSS, check_round_trip, hut, look_inside, seed};
use serde_json::json;

/// A lock, and a storage's one item.
const STORAGE: [u8; 25] = [7, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 67, 0, 1, 100, 0];
/// The bytes that choose the barricade and the job. The rest is its state.
const CHOICES: usize = 24;

libfuzzer_sys::fuzz_target!(init: seed("upkeep", seeds()), |bytes: &[u8]| {
    let Some((choices, state)) = bytes.split_at_checked(CHOICES) else { return };
    let inputs = &mut Inputs(choices);
    let Some(mut world) = save_with(inputs.byte(), inputs.flag(), state) else { return };
    look_inside(&world);
    let before = world.fork();
    if do_a_job(&mut world, &before, inputs).is_none() {
        assert!(world.digest() == before.digest(), "a job that failed changed the world");
    }
    _ = diff_worlds(&before, &world);
    look_inside(&world);
    check_round_trip(&world);
    _ = write_game_save(&world, WriteOptions { losses: ANY_LOSS, upgrade: false, now: 1 });
});

/// The hut as a game save, with one more barricade of this build: a stock one, or one of an unknown mod.
fn save_with(build: u8, is_known: bool, state: &[u8]) -> Option<World> {
    thread_local!(static HUT: World = hut());
    let (mut records, catalog) = HUT.with(|hut| (hut.records().collect::<Vec<_>>(), hut.catalog().clone()));
    let stock = catalog.items().iter().find(|item| is_known && item.build.is_some_and(|it| it as u8 == build));
    let record = json!({
        "id": 99,
        "item": stock.map_or("ba5e0000000000000000000000000042", |item| &item.key),
        "kind": "barricade",
        "position": [1, 1, 1],
        "health": 100,
        "owner": { "type": "player", "id": "7" },
        "game": { "build": build, "stateBase64": BASE64_STANDARD.encode(state) },
    });
    records.push(serde_json::from_value::<PieceRecord>(record).unwrap());
    let world = World::from_records(records, ReadOptions::default().world).ok()?;
    let files = write_game_save(&world, WriteOptions { losses: ANY_LOSS, upgrade: true, now: 1 }).ok()?.files;
    let save = GameSave { structures: files.structures.as_deref(), barricades: files.barricades.as_deref() };
    Some(read_game_save(save, ReadOptions::default()).expect("what was written can be read").world)
}

fn do_a_job(world: &mut World, backup: &World, inputs: &mut Inputs) -> Option<()> {
    let id = |inputs: &mut Inputs| inputs.pick(&["7", "9", "0", "76561190000000001"]).to_owned();
    match inputs.byte() % 3 {
        0 => {
            let mut options = HandOverOptions::default();
            (options.from, options.to, options.group) = (id(inputs), id(inputs), inputs.maybe(id));
            hand_over(world, &options).map(drop).ok()
        }
        1 => {
            let mut options = CopyOptions::default();
            (options.owner, options.overwrite) = (Some(id(inputs)), inputs.flag());
            (options.offset, options.turn) = (inputs.point(), inputs.number());
            copy_base(backup, world, &options).map(drop).ok()
        }
        _ => {
            let mut options = CleanUpOptions::default();
            (options.bases, options.keep, options.gap) = (inputs.flag(), inputs.list(id), inputs.maybe(Inputs::number));
            options.smaller_than = inputs.maybe(|it| it.id());
            options.filter.inactive_days = inputs.maybe(Inputs::number);
            clean_up(world, &options).map(drop).ok()
        }
    }
}

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    (0..40).map(|build| [&[build, 1, build, 0, 3][..], &[0; CHOICES - 5], &STORAGE].concat())
}
