use glam::Vec3;

use super::siege::Siege;
use super::{RaidOptions, RaidPlan, RaidTarget, arms, plan_raid};
use crate::ErrorCode;
use crate::analysis::find_rooms;
use crate::analysis::tests::oracle::{ball_reaches, is_clear};
use crate::analysis::tests::site::{Dice, Site, Tile, edges};
use crate::world::{PieceId, Preset, Volume, World, WorldOptions, Zone};

fn using(prices: &[(&str, f64)]) -> RaidOptions {
    let prices: std::collections::BTreeMap<_, _> = prices.iter().map(|&(key, price)| (key.to_owned(), price)).collect();
    RaidOptions { weapons: Some(prices.keys().cloned().collect()), prices, ..RaidOptions::default() }
}

fn plan(world: &World, target: PieceId, options: &RaidOptions) -> RaidPlan {
    plan_raid(world, RaidTarget::Piece(target), options).unwrap().unwrap()
}

fn carried_out(world: &World, plan: &RaidPlan) -> World {
    let mut world = world.fork();
    for step in &plan.steps {
        let mut removed = Vec::new();
        for _ in 0..step.count {
            removed.extend(match (&step.blast, &step.shot) {
                (Some(blast), None) => world.explode(blast, None).unwrap().removed,
                (None, Some(shot)) => world.damage(step.id, shot, None).unwrap().removed,
                _ => panic!("a step is a blast or a shot"),
            });
        }
        removed.sort_unstable();
        assert_eq!(removed, step.removed);
    }
    world
}

fn arsenal(dice: &mut Dice) -> RaidOptions {
    match dice.roll(4) {
        0 => RaidOptions::default(),
        1 => using(&[("charge", 7.0), ("charge_precision", 9.0)]),
        2 => using(&[("charge", 10.0), ("grizzly", 0.4)]),
        _ => using(&[("launcher_rocket", 5.0), ("charge_precision", 3.0)]),
    }
}

fn seeded_site(dice: &mut Dice) -> Site {
    let rules = dice.pick(&[Preset::Survival, Preset::Vanilla]).into();
    Site::with(WorldOptions { rules, ..WorldOptions::default() }, dice.pick(&[0.0, 0.0, 2.0]))
}

#[test]
fn every_plan_really_opens_the_way() {
    for seed in 0..24 {
        let mut dice = Dice(seed);
        let mut site = seeded_site(&mut dice);
        let mut tiles = [Tile::block(3, 3), Tile::hexagon(), Tile::boat()][dice.roll(3)].clone();
        let middle = tiles.len() / 2;
        tiles.swap(0, middle * usize::from(middle > 3));
        let locker = site.random_base(&mut dice, &tiles, 2);
        let (place, digest) = (site.world.get(locker).unwrap().position, site.world.digest());
        assert!(!ball_reaches(&site, &site.world, place), "seed {seed}");

        let plan = plan(&site.world, locker, &RaidOptions { effort: Some(0.2), ..arsenal(&mut dice) });
        let after = carried_out(&site.world, &plan);
        assert!(ball_reaches(&site, &after, place), "seed {seed}: {:?}", plan.steps);
        assert!(plan.route.len() >= 3 && is_clear(&after, &plan.route), "seed {seed}: {:?}", plan.route);
        assert!(after.get(locker).is_none() || find_rooms(&after, None).unwrap().leaks[0].id == locker);
        assert_eq!(site.world.digest(), digest);
    }
}

/// Whether some sequence of choices wins for less than `budget`. It tries them all, each on a copy of its own.
fn wins_for_less(siege: &mut Siege, budget: f64) -> bool {
    let (ways, before) = (siege.ways_in(), siege.world.fork());
    siege.is_won(&ways)
        || siege.choices(&ways).into_iter().any(|attack| {
            let left = budget - siege.price(attack);
            left > 1e-9 && {
                siege.world = before.fork();
                siege.strike(attack);
                wins_for_less(siege, left)
            }
        })
}

#[test]
fn on_small_bases_the_cost_is_that_of_an_exhaustive_search() {
    let mut longer_plans = 0;
    for seed in 0..40 {
        let mut dice = Dice(seed);
        let mut site = seeded_site(&mut dice);
        let tiles = [Tile::block(1, 1), Tile::block(2, 1), Tile::boat()][dice.roll(3)].clone();
        let locker = site.random_base(&mut dice, &tiles, 1);
        let options = RaidOptions { destroy: dice.roll(2) == 0, ..arsenal(&mut dice) };
        let plan = plan(&site.world, locker, &options);

        let siege = || {
            Siege::new(&site.world, RaidTarget::Piece(locker), options.destroy, arms(&site.world, &options).unwrap())
                .unwrap()
        };
        assert!(!wins_for_less(&mut siege(), plan.cost), "seed {seed}: {} can be beaten", plan.cost);
        assert!(wins_for_less(&mut siege(), plan.cost + 0.01), "seed {seed}");
        assert!(plan.exact, "seed {seed}");
        assert!(!options.destroy || carried_out(&site.world, &plan).get(locker).is_none());
        longer_plans += usize::from(plan.steps.len() > 1);
    }
    assert!(longer_plans >= 5, "{longer_plans}");
}

#[test]
fn the_cost_follows_the_worlds_armor_and_comes_with_its_supplies() {
    // A metal wall has 1,100 health, and a charge does 993 damage from 5 cm away.
    for (armor, charges) in [(1.0, 2.0), (0.5, 3.0), (0.25, 5.0)] {
        let mut options = WorldOptions::default();
        options.rules.structures.armor.high = armor;
        let mut site = Site::with(options, 0.0);
        site.hut("metal", &Tile::block(2, 2));
        let locker = site.locker(Tile::square(0, 0), 0);
        let plan = plan(&site.world, locker, &using(&[("charge", 1.0)]));
        assert_eq!((plan.cost, plan.bill.pieces[0].count), (charges, charges));
        assert_eq!(plan.bill.supplies.iter().find(|line| line.item == "explosives").unwrap().count, 2.0 * charges);
        assert_eq!(plan.rooms[0].cost, Some(charges as f32));
    }
}

#[test]
fn one_blast_goes_through_two_thin_walls() {
    let (mut site, tiles) = (Site::new(Preset::Vanilla), Tile::block(3, 3));
    site.slabs("floor_birch", &tiles, 0);
    site.pillars("pillar_birch", &tiles, 0);
    edges(&tiles).into_iter().for_each(|edge| _ = site.wall("wall_birch", edge, 0));
    site.slabs("roof_metal", &tiles, 1);
    let locker = site.locker(Tile::square(1, 1), 0);
    assert_eq!(plan(&site.world, locker, &using(&[("launcher_rocket", 1.0)])).cost, 1.0);
    assert_eq!(plan(&site.world, locker, &using(&[("charge_precision", 1.0)])).cost, 2.0);
}

#[test]
fn a_fortress_on_one_weak_foundation_falls_where_collapse_is_on() {
    for (preset, is_cheap) in [(Preset::Survival, true), (Preset::Vanilla, false)] {
        let mut site = Site::new(preset);
        let tiles = &Tile::block(5, 1)[1..];
        let foundation = site.slab("floor_birch", Tile::square(0, 0), 0);
        site.slabs("roof_metal", tiles, 0);
        site.pillars("pillar_brick", tiles, 0);
        site.outer_walls("wall_brick", tiles, 0);
        site.slabs("roof_metal", tiles, 1);
        let locker = site.locker(tiles[3], 0);
        let plan = plan(&site.world, locker, &using(&[("grizzly", 1.0)]));
        assert_eq!((plan.steps[0].id == foundation, plan.cost == 13.0), (is_cheap, is_cheap));
    }
}

#[test]
fn an_open_way_costs_nothing_and_a_protected_base_has_none() {
    let mut site = Site::new(Preset::Survival);
    let shell = site.hut("pine", &Tile::block(1, 1));
    let inside = RaidTarget::Point(site.frame.point(Vec3::Y));
    let volume = Volume::Sphere { center: site.frame.position, radius: 50.0 };
    site.world.set_zones(vec![Zone { volume, no_build: false, no_damage: true, clip: false }]).unwrap();
    assert_eq!(plan_raid(&site.world, inside, &RaidOptions::default()), Ok(None));

    site.world.remove(shell[0]).unwrap();
    let free = plan_raid(&site.world, inside, &RaidOptions::default()).unwrap().unwrap();
    assert_eq!((free.cost, free.steps.len(), free.exact, free.route.len()), (0.0, 0, true, 3));
}

#[test]
fn mistakes_are_named() {
    let mut site = Site::new(Preset::Survival);
    site.hut("pine", &Tile::block(1, 1));
    let fault = |target, options| plan_raid(&site.world, target, &options).unwrap_err();
    assert_eq!(fault(RaidTarget::Piece(1), using(&[("spoon", 1.0)])).code, ErrorCode::UnknownItem);
    assert!(fault(RaidTarget::Piece(1), using(&[("charge", 0.0)])).message.contains("prices.charge"));
    assert!(fault(RaidTarget::Piece(1), using(&[])).message.contains("at least one weapon"));
    assert!(fault(RaidTarget::Piece(99), RaidOptions::default()).message.contains("no piece 99"));
    assert!(fault(RaidTarget::Point(Vec3::NAN), RaidOptions::default()).message.contains("target"));
}
