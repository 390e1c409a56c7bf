//! Item files, their `English.dat`, and both kinds of server config.
#![no_main]

use basewright::catalog::Catalog;
use basewright::formats::{Difficulty, NamedFile, read_game_config, read_item_files};
use basewright::glam::Vec3;
use basewright::world::{Placement, Spawn, World, WorldOptions};
use basewright_fuzz::{check_round_trip, seed};

const SEEDS: [&str; 5] = [
    "\u{feff}GUID 0123456789abcdef0123456789abcdef\r\nType Structure\r\nID 40000\r\nConstruct Wall\r\nHealth 300\r\n\
     Armor_Tier High\r\nRequires_Pillars false\r\nTerrain_Test_Height 4\r\nVulnerable\r\nBlueprints 1\r\n\
     Blueprint_0_Type Structure\r\nBlueprint_0_Supply_0_ID 39\r\nBlueprint_0_Supply_0_Amount 3\r\nBlueprint_0_Products 2",
    "// A door\nMetadata\n{\nGUID \"1123456789abcdef0123456789abcdef\" // quoted\n}\nAsset\n{\nID 2\nBuild Door\n\
     Radius 0.5\nOffset 1e0\nExplosion 36\nBypass_Claim\nSalvageItem this\nItem_Dropped_On_Destroy 67\n\
     Min_Items_Dropped_On_Destroy 1\nMax_Items_Dropped_On_Destroy 3\nBlueprints\n[\n{\nInputItems\n[\n\"67 x 3\"\n\
     {\nID 39\nAmount 2\nDelete false\n}\n]\nOutputItems this\n}\n]\n}",
    "Name \"A \\\"fine\\\" door\"\nDescription <b>Shuts</b>",
    "Structures\n{\n\tDecay_Time 604800\n\tArmor_Lowtier_Multiplier\n\tMelee_Repair_Multiplier 0.5\n}\nBarricades\n{\n}",
    r#"{"Normal": {"Structures": {"Decay_Time": 0, "Gun_Lowcal_Damage_Multiplier": 1.5e0}}, "a": [null, true, "\u00e9"]}"#,
];

libfuzzer_sys::fuzz_target!(init: seed("text_files", SEEDS.map(Vec::from)), |bytes: &[u8]| {
    if let Ok(rules) = read_game_config(&NamedFile::new("Config.txt", bytes), Difficulty::Normal) {
        rules.validate().expect("a config gives rules that a world takes");
    }

    let files = ["Doorway_Metal/Asset.dat", "Doorway_Metal/English.dat", "Ramp.asset"].map(|path| NamedFile::new(path, bytes));
    let (catalog, _) = read_item_files(&Catalog::empty(), &files);
    for item in catalog.items() {
        let mut world = World::new(WorldOptions { catalog: catalog.clone(), ..WorldOptions::default() }).unwrap();
        _ = world.check(&Placement::new(&item.key, Vec3::Y, 0.0), None);
        let id = world.spawn(&Spawn { item: item.key.clone(), ..Spawn::default() }).expect("its items can be spawned");
        check_round_trip(&world);
        _ = world.salvage(id, None);
    }
});
