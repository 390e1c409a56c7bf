use std::collections::BTreeSet;

use basewright::catalog::Build;
use basewright::glam::Vec3;
use basewright::grid::Ray;
use basewright::world::{Damage, Piece, Placement, Preset, Terrain, World, WorldOptions};

use crate::model;
use crate::support::{RealSave, data};

fn saves(names: &[&'static str]) -> impl Iterator<Item = RealSave> {
    names.iter().copied().map(RealSave::named)
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn real_bases_can_be_rebuilt_by_placing() {
    for save in saves(&["small-vanilla", "old-vanilla", "oldest", "large-modded"]) {
        let original = save.read().world;
        let on_grid = original.pieces().filter(|piece| piece.construct().is_some());
        let mut waiting: Vec<_> = on_grid.map(|piece| Placement::at(&piece.item().key, &piece.pose())).collect();
        let options = WorldOptions { rules: Preset::Vanilla.into(), terrain: Terrain::Unknown, ..Default::default() };
        let mut world = World::new(options).unwrap();
        let mut size = None;
        while size.replace(world.len()) != Some(world.len()) {
            waiting.retain(|placement| world.place(placement, None).is_err());
        }
        let expected = std::fs::read(data(&format!("saves/{}/expected.json", save.name))).unwrap();
        let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
        let share = world.len() as f64 / expected["grid"]["replayable"].as_f64().unwrap();
        println!("{}: {} placed, {:.1}% of those that are replayable", save.name, world.len(), 100.0 * share);
        assert!((0.97..=1.03).contains(&share), "{}: {share}", save.name);
    }
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn destroying_every_floor_removes_exactly_what_was_grounded_and_what_that_hosts() {
    for save in saves(&["small-vanilla", "old-vanilla"]) {
        let mut world = save.read().world;
        world.set_rules(Preset::Survival.into()).unwrap();
        let (floating, doomed) = (model::floating(&world), model::with_tenants(&world, model::grounded(&world)));
        assert!(doomed.iter().any(|&id| world.get(id).unwrap().host.is_some()));

        let mut removed = BTreeSet::new();
        for floor in model::select(&world, |piece| piece.is_floor()) {
            removed.extend(world.damage(floor, &Damage::of(1e6), None).unwrap().removed);
        }
        assert_eq!((removed, world.floating()), (doomed, floating), "{}", save.name);
    }
}

/// Others hang in the air, since the game leaves a barricade where it is when its host goes.
#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn real_furniture_that_stands_on_a_floor_or_roof_has_a_host() {
    for save in saves(&["small-vanilla", "old-vanilla"]) {
        let world = save.read().world;
        let stands = |piece: &&Piece| {
            let hit = world.raycast(&Ray { origin: piece.position, direction: Vec3::NEG_Y }, 4.0).unwrap();
            let hit = hit.filter(|hit| world.get(hit.id.unwrap()).unwrap().construct().is_some());
            let gap = hit.filter(|hit| hit.normal.y > 0.99).map(|hit| hit.distance - piece.item().offset.unwrap());
            gap.is_some_and(|gap| gap.abs() < 0.2)
        };
        let is_furniture = |piece: &&Piece| matches!(piece.build(), Some(Build::Storage | Build::Bed | Build::Claim));
        let standing: Vec<_> = world.pieces().filter(is_furniture).filter(stands).collect();
        assert!(standing.len() > 40, "{}: {}", save.name, standing.len());
        assert!(standing.iter().all(|piece| piece.host.is_some()), "{}", save.name);
    }
}
