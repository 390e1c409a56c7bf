//! `Structures.dat` and `Barricades.dat` of every version, whole and damaged.
#![no_main]

use basewright::formats::{GameSave, ReadOptions, WriteOptions, read_game_save, write_game_save};
use basewright_fuzz::{ANY_LOSS, exercise, hut, look_inside, seed};

/// A save is mostly the counts of 4,096 empty regions, which mutations would be wasted on. So an input starts with
/// flags and the lengths of a header and a tail, and what lies between those two becomes the middle region.
const EMPTY_REGIONS: [u8; 4096] = [0; 4096];
const BARRICADES: u8 = 1;
const RECOVER: u8 = 2;
const PADDED: u8 = 4;

libfuzzer_sys::fuzz_target!(init: seed("game_save", seeds()), |bytes: &[u8]| {
    let [flags, header, tail, rest @ ..] = bytes else { return };
    let (header, rest) = rest.split_at(rest.len().min((*header).into()));
    let (records, tail) = rest.split_at(rest.len().saturating_sub((*tail).into()));
    let padding = if flags & PADDED == 0 { &[][..] } else { &EMPTY_REGIONS };
    let file = [header, padding, records, padding.get(2..).unwrap_or_default(), tail].concat();
    let as_save = |file| match flags & BARRICADES {
        0 => GameSave { structures: Some(file), barricades: None },
        _ => GameSave { structures: None, barricades: Some(file) },
    };
    let save = as_save(&file[..]);

    if let Ok(import) = read_game_save(save, ReadOptions::default()) {
        let same = WriteOptions { losses: Default::default(), upgrade: false, now: 1 };
        let written = write_game_save(&import.world, same).expect("what was read can be written").files;
        assert!(written.structures.or(written.barricades).as_ref() == Some(&file), "it is written back unchanged");
        look_inside(&import.world);
        exercise(import.world);
    }
    if flags & RECOVER != 0 {
        let cut = as_save(&file[..file.len() * usize::from(flags >> 3) / 31]);
        for (save, backup) in [(save, GameSave::default()), (cut, save)] {
            if let Ok(import) = read_game_save(save, ReadOptions { recover: true, backup, ..ReadOptions::default() }) {
                exercise(import.world);
            }
        }
    }
});

/// The hut in the latest version, and every version with one record.
fn seeds() -> Vec<Vec<u8>> {
    let files = write_game_save(&hut(), WriteOptions { losses: ANY_LOSS, upgrade: true, now: 1 }).unwrap().files;
    let whole = [(0, files.structures), (BARRICADES, files.barricades)];
    let mut seeds: Vec<_> = whole.map(|(kind, file)| [vec![kind | RECOVER, 0, 0], file.unwrap()].concat()).into();
    seeds.extend((1..=9).map(|version| one_record(0, version, [4, 7, 8, 7, 5, 5, 9, 3, 4])));
    seeds.extend((1..=19).map(|version| one_record(BARRICADES, version, [7, 15, 17, 15, 3, 4, 19, 5, 6])));
    seeds
}

/// `since` is the first version that has each of the fields that came later.
fn one_record(kind: u8, version: u8, since: [u8; 9]) -> Vec<u8> {
    let [saved_at, counter, guid, instance, pitch, roll, degrees, owner, active] = since.map(|first| version >= first);
    let (is_barricade, one) = (kind == BARRICADES, 1u32.to_le_bytes());
    let join = |fields: &[(bool, &[u8])]| fields.iter().filter(|it| it.0).flat_map(|it| it.1.to_vec()).collect();
    let header: Vec<u8> = join(&[(true, &[version]), (saved_at, &one), (counter, &one)]);
    let list: Vec<u8> = join(&[
        (true, &[1, 0]),
        (!guid, if is_barricade { &[72, 1] } else { &[31, 0] }),
        (guid, &[16, 0]),
        (guid, &[7; 16]),
        (instance, &one),
        (true, &[100, 0]),
        (is_barricade, &[17, 0]),
        (is_barricade, &[0; 17]),
        (!is_barricade && version == 1, &[0, 0]),
        (true, &[1f32.to_le_bytes(); 3].concat()),
        (!degrees && pitch, &[135]),
        (!degrees, &[45]),
        (!degrees && roll, &[0]),
        (degrees, &[270f32, 90.0, 0.0].map(f32::to_le_bytes).concat()),
        (owner, &[1; 16]),
        (active, &one),
        (version >= 18, &[6]),
    ]);
    let has_vehicles = is_barricade && version >= 2;
    let tail: Vec<u8> =
        join(&[(has_vehicles, &[1, 0]), (version >= 14, &one), (version >= 16, &[0]), (has_vehicles, &list)]);
    let has_regions = is_barricade || version > 1;
    let flags = kind | RECOVER | if has_regions { PADDED } else { 0 };
    [vec![flags, header.len() as u8, tail.len() as u8], header, list, tail].concat()
}
