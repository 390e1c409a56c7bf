use basewright::ErrorCode;
use basewright::catalog::{Catalog, Item};
use basewright::formats::{LoadOptions, WriteOptions, write_game_save};
use basewright::world::World;

use crate::samples;

const BUILT: &[u8] = include_bytes!("golden/v1-built.bwld");
const IMPORTED: &[u8] = include_bytes!("golden/v1-imported.bwld");
const FROM_REGIONS: &[u8] = include_bytes!("golden/v1-regions.bwld");

fn load(blob: &[u8]) -> World {
    World::load(blob, LoadOptions::default()).unwrap()
}

fn code_of(blob: &[u8]) -> ErrorCode {
    World::load(blob, LoadOptions::default()).unwrap_err().code
}

#[test]
fn version_1_files_open_as_the_worlds_they_were_made_from() {
    let goldens = [(BUILT, samples::built()), (IMPORTED, samples::imported()), (FROM_REGIONS, samples::from_regions())];
    for (blob, world) in goldens {
        let loaded = load(blob);
        assert_eq!(loaded.pieces().collect::<Vec<_>>(), world.pieces().collect::<Vec<_>>());
        assert_eq!(
            (loaded.rules(), loaded.terrain(), loaded.bounds()),
            (world.rules(), world.terrain(), world.bounds())
        );
        assert_eq!((loaded.obstacles(), loaded.zones()), (world.obstacles(), world.zones()));
        assert_eq!((loaded.counters(), loaded.provenance()), (world.counters(), world.provenance()));
        assert!(world.save() == blob && loaded.save() == blob, "the bytes of version 1 have changed");
    }
}

#[test]
fn a_version_1_file_gives_back_the_save_that_it_was_read_from() {
    let files = write_game_save(&load(IMPORTED), WriteOptions::default()).unwrap().files;
    assert!(files.structures == Some(samples::structures()) && files.barricades == Some(samples::barricades()));
}

#[test]
fn every_cut_changed_bit_and_extra_byte_is_corrupt() {
    for length in 0..BUILT.len() {
        assert_eq!(code_of(&BUILT[..length]), ErrorCode::Corrupt, "cut at {length}");
    }
    for bit in 5 * 8..BUILT.len() * 8 {
        let mut altered = BUILT.to_vec();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(code_of(&altered), ErrorCode::Corrupt, "bit {bit}");
    }
    assert_eq!(code_of(&[BUILT, &[0]].concat()), ErrorCode::Corrupt);
}

#[test]
fn a_later_version_and_another_kind_of_file_are_told_apart() {
    assert_eq!(code_of(&[b"BWLD\x03", &BUILT[5..]].concat()), ErrorCode::UnsupportedVersion);
    let error = World::load(&samples::structures(), LoadOptions::default()).unwrap_err();
    assert_eq!(error.code, ErrorCode::WrongFormat);
    assert!(error.message.contains("Structures.dat"), "{error}");
}

#[test]
fn a_count_of_pieces_past_the_limit_is_too_large() {
    let mut blob = World::default().save();
    blob.truncate(blob.len() - 5);
    // The count, which was 0, becomes 4,194,304.
    blob.extend([0x80, 0x80, 0x80, 0x02]);
    blob.extend(crc32fast::hash(&blob).to_le_bytes());
    assert_eq!(code_of(&blob), ErrorCode::TooLarge);
}

#[test]
fn the_order_of_a_catalog_and_its_unused_items_change_no_digest() {
    let mut items: Vec<_> = Catalog::stock().items().iter().map(|item| (**item).clone()).rev().collect();
    items.push(Item { key: "unused".into(), guid: None, legacy_id: None, ..items[0].clone() });
    let catalog = Some(Catalog::empty().with(items).unwrap());
    let (given, own) = (LoadOptions { catalog, history: 0 }, LoadOptions::default());
    assert_eq!(World::load(BUILT, given).unwrap().digest(), World::load(BUILT, own).unwrap().digest());
}
