//! Ten times the input must be about ten times the work. The meter counts it, so these tests read no clock.

use glam::Vec3;

use super::World;
use crate::world::*;

/// Copies of one item, within `spread` of one spot.
fn pile(item: &str, count: u32, spread: f32) -> World {
    let template = samples::piece(item, Vec3::ZERO);
    let record = |id: u32| {
        let position = Vec3::new((id * 7 % 101) as f32, 0.0, (id * 13 % 103) as f32) / 100.0 * spread + Vec3::Y;
        PieceRecord { id, position, host: None, ..PieceRecord::from(&template) }
    };
    World::from_records((1..=count).map(record), WorldOptions::default()).unwrap()
}

fn assert_linear(name: &str, small: u32, work_for: impl Fn(u32) -> World) {
    let [small, large] = [small, 10 * small].map(|count| work_for(count).state().store.work.read());
    assert!(large < 13 * small, "{name}: {small} units, and then {large}");
}

#[test]
fn a_pile_is_loaded_walked_and_removed_in_linear_work() {
    for (item, spread) in [("locker", 0.0), ("floor_maple", 0.0), ("roof_maple", 0.01), ("floor_maple", 0.3)] {
        assert_linear(item, 1100, |count| {
            let mut world = pile(item, count, spread);
            let all = (1..=count).collect();
            assert!(world.connected(1).contains(&1));
            world.run(&[Command::RemoveAll { ids: all }], None).unwrap();
            world
        });
    }
}

#[test]
fn a_pile_is_blown_up_in_linear_work() {
    for item in ["locker", "floor_maple"] {
        assert_linear(item, 1100, |count| {
            let (mut world, center) = (pile(item, count, 0.0), Vec3::Y * 4.0);
            world.explode(&Blast { center, radius: 9.0, structure_damage: 6e4, barricade_damage: 6e4 }, None).unwrap();
            assert_eq!(
                world.len(),
                if world.get(1).is_some_and(|it| it.item().has_flag("proof_explosion")) { count as usize } else { 0 }
            );
            world
        });
    }
}

#[test]
fn the_records_of_a_pile_name_only_some_links() {
    let world = pile("floor_maple", 300, 0.0);
    let longest = |links: Vec<Link>| links.iter().map(|link| link.pieces.len()).max();
    assert_eq!(world.records().map(|record| longest(record.links.unwrap())).max(), Some(Some(32)));
    assert_eq!(longest(world.links(1)), Some(299));
}

#[test]
fn a_run_that_is_listed_in_the_worst_order_goes_up_in_linear_work() {
    assert_linear("placeAll", 60, |count| {
        let mut world = World::default();
        world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), None).unwrap();
        let order = (1..=count).step_by(2).chain((2..=count).step_by(2));
        let placements = order.map(|step| Placement::new("roof_maple", Vec3::X * 6.0 * step as f32, 0.0)).collect();
        assert_eq!(
            world.run(&[Command::PlaceAll { placements, partial: false }], None).unwrap().added.len() as u32,
            count
        );
        world
    });
}
