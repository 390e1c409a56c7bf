use super::site::{Dice, Site, Tile};
use crate::analysis::{WeakPointOptions, find_weak_points};
use crate::catalog::Kind;
use crate::world::{PieceId, Preset};

#[test]
fn they_are_what_removing_each_piece_in_turn_shows() {
    let mut total = 0;
    for seed in 0..80 {
        let (mut site, mut dice) = (Site::new(Preset::Survival), Dice(seed));
        let last = site.random_base(&mut dice, &Tile::block(3, 2), 3);
        // Floors are spared, or little would be left to hold anything up.
        for _ in 0..last {
            let id = 1 + dice.roll(last as usize) as PieceId;
            if site.world.get(id).is_some_and(|piece| !piece.is_floor()) {
                site.world.remove(id).unwrap();
            }
        }
        let mut expected = Vec::new();
        for piece in site.world.pieces() {
            let mut falls = site.world.fork().remove(piece.id).unwrap().split_off(1);
            falls.sort_unstable();
            if falls.iter().any(|&id| site.world.get(id).unwrap().kind() == Kind::Structure) {
                expected.push((piece.id, falls));
            }
        }
        expected.sort_by_key(|(_, falls)| std::cmp::Reverse(falls.len()));
        let options = WeakPointOptions { limit: Some(1000), ..WeakPointOptions::default() };
        let found: Vec<_> =
            find_weak_points(&site.world, &options).unwrap().into_iter().map(|it| (it.id, it.falls)).collect();
        assert_eq!(found, expected, "seed {seed}");
        total += found.len();
    }
    assert!(total > 40, "{total}");
}

#[test]
fn without_collapse_there_are_none_unless_it_is_assumed() {
    let mut site = Site::new(Preset::Vanilla);
    site.hut("pine", &Tile::block(1, 1));
    assert_eq!(find_weak_points(&site.world, &WeakPointOptions::default()).unwrap(), []);
    let assumed =
        find_weak_points(&site.world, &WeakPointOptions { assume_collapse: true, ..Default::default() }).unwrap();
    assert_eq!((assumed.len(), assumed[0].id, assumed[0].falls.len()), (1, 1, 9));
    assert!(!site.world.rules().collapse);
}

#[test]
fn a_long_bridge_needs_no_deep_stack() {
    let mut site = Site::new(Preset::Survival);
    site.slab("floor_pine", Tile::square(0, 0), 0);
    for step in 1..500 {
        site.spawn("roof_pine", glam::Vec3::X * 6.0 * -step as f32, 0.0);
    }
    let search = move || find_weak_points(&site.world, &WeakPointOptions::default()).unwrap();
    let found = std::thread::Builder::new().stack_size(32 << 10).spawn(search).unwrap().join().unwrap();
    assert_eq!((found.len(), found[0].id, found[0].falls.len()), (20, 1, 499));
}
