//! `Structures_{x}_{y}.dat` and `Structures.counter`.
#![no_main]

use basewright::formats::{NamedFile, ReadOptions, read_region_files, write_region_files};
use basewright_fuzz::{ANY_LOSS, exercise, hut, seed};

// An input is flags, the counter, and a region file.
libfuzzer_sys::fuzz_target!(init: seed("region_files", seeds()), |bytes: &[u8]| {
    let Some(([flags, counter @ ..], region)) = bytes.split_first_chunk::<5>() else { return };
    let all = [
        NamedFile::new("Structures_32_32.dat", region),
        NamedFile::new(format!("Structures_{}_31.dat", counter[0]), region),
        NamedFile::new("Structures.counter", &counter[usize::from(flags >> 7)..]),
    ];
    let files: Vec<_> = all.into_iter().zip([1, 2, 4]).filter(|(_, bit)| flags & bit != 0).map(|it| it.0).collect();
    if let Ok(import) = read_region_files(&files, ReadOptions { recover: flags & 8 != 0, ..ReadOptions::default() }) {
        exercise(import.world);
    }
});

fn seeds() -> [Vec<u8>; 2] {
    let files = write_region_files(&hut(), ANY_LOSS).unwrap().files;
    let latest = &files.iter().find(|file| file.path.ends_with("32_32.dat")).unwrap().bytes;
    let version_8 = [&[8, 1, 0], &latest[3..31], &[0, 46, 0], &latest[47..72]].concat();
    [latest, &version_8].map(|region| [&[5, 99, 0, 0, 0], &region[..]].concat())
}
