//! Worlds and files that use every stored field. The golden blobs were made from them, so they must not change.

use std::sync::Arc;

use basewright::catalog::Catalog;
use basewright::formats::{
    GameSave, Losses, NamedFile, ReadOptions, read_game_save, read_region_files, write_region_files,
};
use basewright::glam::Vec3;
use basewright::grid::Aabb;
use basewright::world::{Heightmap, OrientedBox, Preset, Rules, Terrain, Volume, World, WorldOptions, Zone};
use serde_json::{from_value, json};

/// A game's own world.
pub fn built() -> World {
    let items = json!([
        { "key": "gate_house", "name": "Gatehouse", "health": 900, "construct": "wall", "shape": "garage",
          "guid": "000102030405060708090a0b0c0d0e0f", "legacyId": 60000, "material": "stone", "tier": "high",
          "flags": ["unrepairable"], "recipe": { "inputs": { "stone": 9, "nails": 2 }, "makes": 1 },
          "canBeDamaged": true, "requiresPillars": false, "terrainTestHeight": 4, "effect": "dust",
          "salvageItem": "stone", "drops": { "item": "stone", "min": 1, "max": 3 } },
        { "key": "lantern", "health": 20, "build": "torch", "radius": 0.25, "offset": 0.5 },
    ]);
    let records = json!([
        { "id": 1, "item": "floor_maple", "position": [0, 0, 0], "owner": { "type": "player", "id": "zoë" }, "activeAt": 1.5 },
        { "id": 2, "item": "gate_house", "position": [0, 2.125, 3], "rotation": [0, 0.6, 0, 0.8], "health": 7, "group": "red" },
        { "id": 9, "item": "lantern", "position": [1, 0.5, 1], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [1, 2, 3], "host": 1,
          "owner": { "type": "faction", "id": "red" },
          "data": { "tags": ["lit"], "attributes": { "fuel": 0.25 }, "extension": "{}" } },
        { "id": 4_000_000_000u32, "item": "unknown:777", "kind": "barricade", "position": [-900, 3, 70.1], "host": null,
          "game": { "instanceId": 5, "build": 6, "stateBase64": "AQID" } },
    ]);
    let area = OrientedBox { center: Vec3::new(40.0, 1.0, 2.0), size: Vec3::new(3.0, 4.0, 5.0), yaw: 0.5 };
    let ball = Volume::Sphere { center: Vec3::splat(-50.0), radius: 9.0 };
    let mut rules = Rules::from(Preset::Survival);
    (rules.reach, rules.barricades.decay, rules.structures.weapons.melee) = (12.0, None, 0.125);
    let options = WorldOptions {
        rules,
        catalog: Catalog::stock().with(from_value::<Vec<_>>(items).unwrap()).unwrap(),
        terrain: Terrain::Heightmap(Arc::new(
            Heightmap::new([-8.0, -4.0], 8.0, 2, vec![0.0, -1.0, -2.5, 0.25]).unwrap(),
        )),
        obstacles: vec![area],
        zones: vec![
            Zone { volume: Volume::Box(area), no_build: true, no_damage: false, clip: false },
            Zone { volume: ball, no_build: false, no_damage: true, clip: true },
        ],
        bounds: Aabb { min: Vec3::splat(-1000.0), max: Vec3::splat(2000.0) },
        seed: u64::MAX - 1,
        time: 1234.0,
        history: 0,
    };
    World::from_records(from_value::<Vec<_>>(records).unwrap(), options).unwrap()
}

const SAVED_AT: u32 = 1_700_000_000;
const PLAYER: u64 = 76_561_197_960_265_729;

/// A file whose records are all in region (32, 32).
fn save_file(header: &[&[u8]], records: &[Vec<u8>], ending: &[u8]) -> Vec<u8> {
    let (before, after) = (vec![0; 2 * (32 * 64 + 32)], vec![0; 2 * (31 * 64 + 31)]);
    [&header.concat(), &before, &[records.len() as u8, 0][..], &records.concat(), &after, ending].concat()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn party_and_time(time: u32) -> Vec<u8> {
    [&PLAYER.to_le_bytes()[..], &[0; 8], &time.to_le_bytes()].concat()
}

/// Version 9, with an unknown item at every kind of angle. The last piece stands in another region.
pub fn structures() -> Vec<u8> {
    let record = |id: u32, pose: [f32; 6]| {
        [&[16, 0][..], &[7; 16], &id.to_le_bytes(), &[100, 0], &floats(&pose), &party_and_time(SAVED_AT - id)].concat()
    };
    let records = [
        record(3, [10.0, 1.0, 10.0, 270.0, 90.0, 0.0]),
        record(4, [20.0, 1.0, 10.0, 270.0, 12.5, 0.0]),
        record(4, [30.0, 1.0, 10.0, 280.0, 4.0, 6.0]),
        record(1, [400.0, 1.0, 10.0, 270.02, 12.5, 359.9]),
    ];
    save_file(&[&[9], &SAVED_AT.to_le_bytes(), &9u32.to_le_bytes()], &records, &[])
}

/// Version 8, with legacy angles: a storage that holds one item, and another on a vehicle.
pub fn barricades() -> Vec<u8> {
    let state = [&PLAYER.to_le_bytes()[..], &[0; 8], &[1, 2, 3, 1, 9, 0, 1, 100, 0]].concat();
    let head = [&328u16.to_le_bytes()[..], &[50, 0, state.len() as u8, 0], &state].concat();
    let record = [head, floats(&[60.0, 9.0, 60.0]), vec![0, 45, 0], party_and_time(SAVED_AT)].concat();
    save_file(&[&[8], &SAVED_AT.to_le_bytes()], std::slice::from_ref(&record), &[&[1, 0, 1, 0], &record[..]].concat())
}

pub fn imported() -> World {
    let save = GameSave { structures: Some(&structures()[..]), barricades: Some(&barricades()[..]) };
    read_game_save(save, ReadOptions::default()).unwrap().world
}

pub fn region_files() -> Vec<NamedFile> {
    write_region_files(&built(), Losses { lossy: true, drop_pieces: true }).unwrap().files
}

pub fn from_regions() -> World {
    read_region_files(&region_files(), ReadOptions::default()).unwrap().world
}
