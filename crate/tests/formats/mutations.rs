//! Seeded mutations of every kind of file. No parser may panic or take memory out of proportion, and whatever one
//! accepts must survive being written again. Set `BASEWRIGHT_MUTATIONS` for a longer search.

use basewright::catalog::Catalog;
use basewright::formats::{
    Difficulty, GameSave, LoadOptions, LossOption, Losses, NamedFile, ReadOptions, WriteOptions, read_game_config,
    read_game_save, read_item_files, read_region_files, summarize, write_game_save, write_region_files,
};
use basewright::world::World;

use crate::allocations::peak_bytes;
use crate::samples;
use crate::support::RealSave;

const ANYTHING: Losses = Losses { lossy: true, drop_pieces: true };
const ITEM_FILE: &str = "GUID 0123456789abcdef0123456789abcdef\nType Barricade\nBuild Door\nID 900\nHealth 300\nRadius 0.5\n\
    Locked\nSalvageItem this\nItem_Dropped_On_Destroy 67\nMax_Items_Dropped_On_Destroy 2\nBlueprints\n[\n{\nInputItems\n[\n\
    \"67 x 3\" // scrap\n{\nID 68\nAmount 2\n}\n]\nOutputItems this\n}\n]\n";
const OLD_ITEM_FILE: &str = "Type Structure\nConstruct Wall\nID 901\nBlueprints 1\nBlueprint_0_Supplies 1\n\
    Blueprint_0_Supply_0_ID 37\nBlueprint_0_Supply_0_Amount 3\n";
const CONFIG_TXT: &str = "// é\nStructures\n{\n\tDecay_Time 100\n\tArmor_Lowtier_Multiplier \"0.5\"\n}\n";
const CONFIG_JSON: &str = r#"{"Normal": {"Barricades": {"Decay_Time": 0, /* é */ "Links": ["a\"b", null, 1e3]}}}"#;

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end.max(1)
    }

    /// Most of a small save is the zeros of empty regions, so this prefers the other bytes.
    fn place_in(&mut self, bytes: &[u8]) -> usize {
        let tries = (0..50).map(|_| self.below(bytes.len())).collect::<Vec<_>>();
        tries.iter().copied().find(|&place| bytes.get(place) != Some(&0)).unwrap_or(tries[0])
    }

    fn mutate(&mut self, bytes: &mut Vec<u8>) {
        let start = self.place_in(bytes);
        let longest = 1 << self.below(9);
        let end = (start + 1 + self.below(longest)).min(bytes.len());
        match self.below(8) {
            0 => bytes.truncate(start),
            1 => bytes[start..end].fill(0),
            2 => bytes[start..end].fill(0xff),
            3 => bytes[start..end].fill_with(|| self.below(256) as u8),
            4 => drop(bytes.drain(start..end)),
            5 => drop(bytes.splice(start..start, bytes[start..end].repeat(1 + self.below(4)))),
            6 => bytes.insert(start, b"{}[]\"\\/\n 9-"[self.below(11)]),
            _ => bytes[start..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << self.below(8)),
        }
    }
}

fn mutate_and(original: &[u8], rounds: usize, check: impl Fn(&[u8])) {
    let times: usize = std::env::var("BASEWRIGHT_MUTATIONS").map_or(1, |times| times.parse().unwrap());
    check(original);
    for seed in 0..rounds * times {
        let (mut random, mut bytes) = (Random(seed as u64), original.to_vec());
        (0..=random.below(3)).for_each(|_| random.mutate(&mut bytes));
        let peak = peak_bytes(|| check(&bytes));
        assert!(peak <= (1 << 20) + 64 * bytes.len(), "seed {seed}: {peak} bytes of memory for {}", bytes.len());
    }
}

fn exercise(world: &World) {
    let blob = world.save();
    assert!(World::load(&blob, LoadOptions::default()).unwrap().save() == blob);
    let summary = summarize(world);
    assert_eq!((summary.structures + summary.barricades) as usize, world.len());
    let regions = write_region_files(world, ANYTHING).unwrap().files;
    _ = read_region_files(&regions, ReadOptions::default());
    // It can fail only for want of instance ids.
    if let Ok(upgraded) = write_game_save(world, WriteOptions { losses: ANYTHING, upgrade: true, now: 1 }) {
        let GameSave { structures, barricades } = upgraded.files;
        let save = GameSave { structures: structures.as_deref(), barricades: barricades.as_deref() };
        if save != GameSave::default() {
            let dropped = upgraded.losses.iter().filter(|loss| loss.option == LossOption::DropPieces);
            let dropped: usize = dropped.map(|loss| loss.pieces.len()).sum();
            assert_eq!(read_game_save(save, ReadOptions::default()).unwrap().world.len(), world.len() - dropped);
        }
    }
}

fn check_save(save: GameSave<&[u8]>, backup: GameSave<&[u8]>) {
    let Ok(import) = read_game_save(save, ReadOptions { recover: true, backup, ..ReadOptions::default() }) else {
        return;
    };
    let written = write_game_save(&import.world, WriteOptions::default()).unwrap().files;
    let written = GameSave { structures: written.structures.as_deref(), barricades: written.barricades.as_deref() };
    assert!(written == save || !import.report.damage.is_empty(), "a sound file did not come back byte for byte");
    assert_eq!(read_game_save(written, ReadOptions::default()).unwrap().world.len(), import.world.len());
    exercise(&import.world);
}

fn mutate_save(structures: &[u8], barricades: &[u8], rounds: usize) {
    let backup = GameSave { structures: Some(structures), barricades: Some(barricades) };
    let either = |bytes: &[u8]| if bytes.len().is_multiple_of(2) { backup } else { GameSave::default() };
    mutate_and(structures, rounds, |bytes| {
        check_save(GameSave { structures: Some(bytes), barricades: None }, either(bytes))
    });
    mutate_and(barricades, rounds, |bytes| {
        check_save(GameSave { structures: None, barricades: Some(bytes) }, either(bytes))
    });
}

#[test]
fn saves() {
    mutate_save(&samples::structures(), &samples::barricades(), 400);
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn real_saves() {
    for save in ["oldest", "small-vanilla", "current"].map(RealSave::named) {
        mutate_save(&save.structures, &save.barricades, 25);
    }
}

#[test]
fn blobs_with_a_right_checksum() {
    for world in [samples::built(), samples::imported(), samples::from_regions()] {
        let blob = world.save();
        mutate_and(&blob[..blob.len() - 4], 1500, |content| {
            let blob = [content, &crc32fast::hash(content).to_le_bytes()].concat();
            World::load(&blob, LoadOptions::default()).iter().for_each(exercise);
        });
    }
}

#[test]
fn region_files() {
    let file = samples::region_files().remove(0);
    mutate_and(&file.bytes, 1000, |bytes| {
        let options = ReadOptions { recover: true, ..ReadOptions::default() };
        read_region_files(&[NamedFile::new(&file.path, bytes)], options).iter().for_each(|it| exercise(&it.world));
    });
}

#[test]
fn item_files() {
    for text in [ITEM_FILE, OLD_ITEM_FILE] {
        mutate_and(text.as_bytes(), 2000, |bytes| {
            let (catalog, problems) = read_item_files(&Catalog::empty(), &[NamedFile::new("Door/Door.dat", bytes)]);
            assert!(catalog.items().iter().all(|item| item.validate().is_ok()));
            assert!(problems.iter().all(|problem| problem.path.is_some()));
            assert!(bytes != text.as_bytes() || catalog.items()[0].recipe.is_some());
        });
    }
}

#[test]
fn configs() {
    for text in [CONFIG_TXT, CONFIG_JSON] {
        mutate_and(text.as_bytes(), 2000, |bytes| {
            match read_game_config(&NamedFile::new("Config", bytes), Difficulty::Normal) {
                Ok(rules) => rules.validate().unwrap(),
                Err(error) => assert!(bytes != text.as_bytes() && error.message.starts_with("Config"), "{error}"),
            }
        });
    }
}
