//! `Groups.dat`, `Vehicles.dat`, a list of owners to keep, and the files of a map.
#![no_main]

use basewright::formats::{NamedFile, Picture, read_groups, read_keep_list, read_map, read_vehicles};
use basewright::world::World;
use basewright_fuzz::seed;

const TEXTS: [&str; 3] = [
    "# Friends\r\n76561190000000001, Ada\r\n\r\n\"The Clan\";77\r\n",
    r#"{"Use_Legacy_Ground": false}"#,
    "\"Items\"\n[\n{\n\"Type\" \"CartographyVolume\"\n\"Item\"\n{\n\"Position\"\n{\nX 1\nY 2\nZ 3\n}\n\
     \"Rotation\"\n{\nX 0\nY 0.6\nZ 0\nW 0.8\n}\n\"Scale\"\n{\nX 90\nY 1\nZ 90\n}\n}\n}\n]",
];
/// The pixels on a side of the two pictures of the smallest old map's ground.
const SIDE: usize = 65;

libfuzzer_sys::fuzz_target!(init: seed("level_files", seeds()), |bytes: &[u8]| {
    let file = NamedFile::new("Level.dat", bytes);
    _ = (read_groups(&file), read_vehicles(&file), read_keep_list(&file));

    let repeated = |length: usize| bytes.iter().copied().cycle().take(length).collect::<Vec<_>>();
    let level = if bytes.len().is_multiple_of(2) { bytes } else { &[0; 10] };
    let mut files = vec![NamedFile::new("Isle/Level.dat", level)];
    files.extend(["Isle/Config.json", "Isle/Level.hierarchy", "Isle/Terrain/Heights.dat"].map(|it| NamedFile::new(it, bytes)));
    if let [0, x, z, ..] = *bytes {
        let path = format!("Isle/Landscape/Heightmaps/Tile_{}_{}_Source.heightmap", x as i8, z as i8);
        files.push(NamedFile::new(path, repeated(2 * 257 * 257)));
    }
    let pictures = ["Heightmap", "Heightmap2"].map(|name| Picture {
        pixels: NamedFile::new(format!("Isle/Terrain/{name}.png"), repeated(4 * SIDE * SIDE)),
        width: SIDE as u32,
    });
    let given = if bytes.first() == Some(&0) { 0 } else { bytes.len() % 3 };
    if let Ok(map) = read_map(&files, &pictures[..given], None) {
        World::default().set_terrain(map.terrain).expect("a map gives terrain that a world takes");
    }
});

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let group = [&[3][..], &[0; 8], &[1, 0, 0, 0], &[7; 8], &[2, b'H', b'i'], &[1, 0, 0, 0]].concat();
    // Zeros are a vehicle with nothing in it, at whichever length its version has.
    let vehicles =
        (3..=17).flat_map(|version| (30..90).map(move |length| [vec![version, 1, 0], vec![0; length]].concat()));
    let vehicles = vehicles.filter(|bytes| read_vehicles(&NamedFile::new("Vehicles.dat", &bytes[..])).is_ok());
    TEXTS.map(Vec::from).into_iter().chain([group, vec![0, 1, 255]]).chain(vehicles)
}
