use glam::Vec3;

use super::site::{Dice, Site, Tile};
use crate::analysis::find_bases;
use crate::world::{Owner, Party, Placement, Preset, World};

#[test]
fn a_base_has_its_owners_age_support_and_cost() {
    let mut site = Site::new(Preset::Vanilla);
    site.hut("pine", &Tile::block(1, 1));
    site.world.advance(100.0).unwrap();
    let stray = site.spawn("roof_pine", Vec3::new(0.0, 14.0, 0.0), 0.0);
    let far = site.spawn("locker", Vec3::X * 40.0, 0.0);
    for id in 1..=7 {
        site.world.set_owner(id, Party { owner: Some(Owner::player("ann")), group: None }).unwrap();
    }
    let [base, other] = &find_bases(&site.world, None).unwrap()[..] else { panic!("not two bases") };
    assert_eq!((base.pieces.len(), base.pieces.last(), &other.pieces[..]), (11, Some(&stray), &[far][..]));
    let owners: Vec<_> = base.owners.iter().map(|share| (share.owner.clone(), share.count)).collect();
    assert_eq!(owners, [(Some(Owner::player("ann")), 7), (None, 4)]);
    assert_eq!((base.active_at, base.floating, other.floating), (100.0, 1.0 / 11.0, 0.0));
    assert_eq!(base.cost.supplies[0].item, "log_pine");
    assert!(base.bounds.contains(base.center));

    let sizes = |gap| find_bases(&site.world, Some(gap)).unwrap().iter().map(|it| it.pieces.len()).collect::<Vec<_>>();
    assert_eq!((sizes(0.0), sizes(50.0)), (vec![10, 1, 1], vec![12]));
    assert!(find_bases(&site.world, Some(f64::NAN)).is_err());
}

#[test]
fn nearness_groups_as_comparing_every_pair_does() {
    let (mut world, mut dice) = (World::default(), Dice(7));
    for _ in 0..400 {
        let position = Vec3::new(dice.roll(300) as f32, dice.roll(30) as f32, dice.roll(300) as f32) - 150.0;
        world.spawn(&Placement::new("torch_pine", position, 0.0).into()).unwrap();
    }
    let points: Vec<Vec3> = world.pieces().map(|piece| piece.position).collect();
    let mut labels: Vec<usize> = (0..points.len()).collect();
    for (a, b) in (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let (from, to) = (labels[a], labels[b]);
        if points[a].distance(points[b]) <= 12.0 {
            labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
        }
    }
    let bases = find_bases(&world, None).unwrap();
    assert!(bases.len() > 20 && bases[0].pieces.len() > 3);
    for base in bases {
        let label = labels[base.pieces[0] as usize - 1];
        assert_eq!(base.pieces, (1..).zip(&labels).filter(|it| *it.1 == label).map(|it| it.0).collect::<Vec<u32>>());
    }
}
