use std::collections::BTreeSet;

use basewright::world::{Damage, Placement, Preset, Terrain, World, WorldOptions};

use crate::model;
use crate::support::RealSave;

fn saves(names: &[&'static str]) -> impl Iterator<Item = RealSave> {
    names.iter().copied().filter_map(RealSave::named)
}

#[test]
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
        let share = world.len() as f64 / save.expected["grid"]["replayable"].as_f64().unwrap();
        println!("{}: {} placed, {:.1}% of those that are replayable", save.name, world.len(), 100.0 * share);
        assert!((0.97..=1.03).contains(&share), "{}: {share}", save.name);
    }
}

#[test]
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

#[test]
fn most_real_barricades_in_a_base_find_their_host() {
    for save in saves(&["small-vanilla", "old-vanilla"]) {
        let world = save.read().world;
        let mut counts = std::collections::BTreeMap::<_, (u32, u32)>::new();
        for piece in world.pieces().filter(|piece| piece.build().is_some()) {
            let below = basewright::grid::Ray { origin: piece.position, direction: basewright::glam::Vec3::NEG_Y };
            if world
                .raycast(&below, 4.0)
                .unwrap()
                .and_then(|hit| world.get(hit.id?))
                .is_some_and(|it| it.construct().is_some())
            {
                let entry = counts.entry(piece.build().unwrap()).or_default();
                if piece.host.is_none() { println!("{} {:?} {:?}", piece.item().key, piece.item().offset, world.raycast(&below, 4.0).unwrap().map(|h| (h.distance, world.get(h.id.unwrap()).unwrap().item().key.clone()))); }
                *entry = (entry.0 + u32::from(piece.host.is_some()), entry.1 + 1);
            }
        }
        println!("{} {counts:?}", save.name);
        let (hosted, all) = counts.values().fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        assert!(hosted * 10 >= all * 9, "{}: {hosted} of {all}", save.name);
    }
}
