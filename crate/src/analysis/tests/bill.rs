use glam::Vec3;

use super::site::{Site, Tile};
use crate::analysis::{BillLine, bill_of_materials};
use crate::catalog::{Build, Catalog, Item, Recipe};
use crate::world::{Placement, Preset, World, WorldOptions};

/// An item, its inputs, and how many they make.
type Craft<'a> = (&'a str, &'a [(&'a str, u32)], u32);

fn counts(lines: &[BillLine]) -> Vec<(&str, f64)> {
    lines.iter().map(|line| (line.item.as_str(), line.count)).collect()
}

/// A world with one piece for each key, of items that are made as given.
fn world_of(recipes: &[Craft], keys: &[&str]) -> World {
    let item = |&(key, inputs, makes): &(&str, &[(&str, u32)], u32)| {
        let inputs = inputs.iter().map(|&(input, count)| (input.to_owned(), count)).collect();
        Item {
            key: key.into(),
            health: 1,
            build: Some(Build::Storage),
            recipe: Some(Recipe { inputs, makes }),
            ..Item::default()
        }
    };
    let catalog = Catalog::stock().with(recipes.iter().map(item)).unwrap();
    let mut world = World::new(WorldOptions { catalog, ..WorldOptions::default() }).unwrap();
    keys.iter().for_each(|key| _ = world.spawn(&Placement::new(key, Vec3::ZERO, 0.0).into()).unwrap());
    world
}

#[test]
fn it_goes_down_to_raw_supplies() {
    let mut site = Site::new(Preset::Survival);
    let shell = site.hut("metal", &Tile::block(1, 1));
    let bill = bill_of_materials(&site.world, None).unwrap();
    assert_eq!(
        counts(&bill.pieces),
        [("pillar_metal", 4.0), ("wall_metal", 4.0), ("floor_metal", 1.0), ("roof_metal", 1.0)]
    );
    let sheets = |key: &str| site.world.catalog().get(key).unwrap().recipe.as_ref().unwrap().inputs["sheet_metal"];
    let scrap =
        2 * (4 * sheets("pillar_metal") + 4 * sheets("wall_metal") + sheets("floor_metal") + sheets("roof_metal"));
    assert_eq!(counts(&bill.supplies), [("scrap_metal", scrap.into())]);
    assert_eq!(bill.supplies[0].name, "Metal Scrap");

    let one_wall = bill_of_materials(&site.world, Some(&[shell[0], shell[0]])).unwrap();
    assert_eq!(counts(&one_wall.pieces), [("wall_metal", 1.0)]);
    assert!(bill_of_materials(&site.world, Some(&[99])).unwrap_err().message.contains("no piece 99"));
}

#[test]
fn leftovers_of_a_batch_are_shared() {
    // A log gives three planks, and a plank four sticks.
    let world = world_of(&[("a", &[("plank_pine", 1)], 1), ("b", &[("stick_pine", 3)], 1)], &["a", "b", "b"]);
    assert_eq!(counts(&bill_of_materials(&world, None).unwrap().supplies), [("log_pine", 1.0)]);
    let world = world_of(&[("a", &[("log_pine", 5)], 2)], &["a", "a", "a"]);
    assert_eq!(counts(&bill_of_materials(&world, None).unwrap().supplies), [("log_pine", 10.0)]);
}

#[test]
fn a_ring_of_recipes_ends_and_what_has_none_is_listed() {
    let world = world_of(&[("a", &[("b", 2)], 1), ("b", &[("a", 1), ("ore", 1)], 1)], &["a", "carepackage"]);
    let bill = bill_of_materials(&world, None).unwrap();
    assert_eq!(counts(&bill.supplies), [("a", 2.0), ("ore", 2.0)]);
    assert_eq!(counts(&bill.without_recipe), [("carepackage", 1.0)]);
}
