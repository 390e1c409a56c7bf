use std::f64::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use super::oracle::{ball_reaches, is_clear};
use super::site::{Dice, STOREY, Site, Tile, edges};
use crate::analysis::find_rooms;
use crate::world::{OrientedBox, PieceId, Preset, Terrain, World, WorldOptions};

const NONE: [PieceId; 0] = [];

fn leaks(world: &World) -> Vec<PieceId> {
    find_rooms(world, None).unwrap().leaks.iter().map(|leak| leak.id).collect()
}

fn assert_sealed_by_each(site: &Site, locker: PieceId, shell: &[PieceId]) {
    let place = site.world.get(locker).unwrap().position;
    assert_eq!(leaks(&site.world), NONE);
    assert!(!ball_reaches(site, &site.world, place));
    for &id in shell {
        let (mut world, item) = (site.world.fork(), &site.world.get(id).unwrap().item().key);
        world.remove(id).unwrap();
        let found = find_rooms(&world, None).unwrap().leaks;
        assert_eq!(found.len(), 1, "without {item} {id}");
        assert_eq!((found[0].id, found[0].path.last()), (locker, Some(&place)));
        assert!(is_clear(&world, &found[0].path), "without {item} {id}: {:?}", found[0].path);
    }
}

#[test]
fn any_one_wall_or_roof_of_squares_and_triangles_is_a_leak() {
    for plan in [Tile::block(1, 1), Tile::block(3, 2), Tile::hexagon(), Tile::boat(), Tile::hexagon()[..1].to_vec()] {
        let mut site = Site::new(Preset::Survival);
        let shell = site.hut("maple", &plan);
        let locker = site.locker(plan[0], 0);
        assert_sealed_by_each(&site, locker, &shell);
    }
}

#[test]
fn a_room_has_its_cells_volume_and_storage() {
    let mut site = Site::new(Preset::Survival);
    site.hut("maple", &Tile::boat());
    let locker = site.locker(Tile::square(0, 0), 0);
    let [room] = &find_rooms(&site.world, None).unwrap().rooms[..] else { panic!("not one room") };
    assert_eq!((room.sealed, room.cells.len(), &room.storage[..]), (true, 3, &[locker][..]));
    assert!((room.volume - (36.0 + 2.0 * 15.588) * STOREY).abs() < 0.2, "{}", room.volume);
}

#[test]
fn doors_gates_hatches_and_filled_windows_close_an_opening() {
    for filling in ["shutter_pine", "glass_weak", "fortification_maple"] {
        let (mut site, plan) = (Site::new(Preset::Vanilla), Tile::block(1, 1));
        site.slabs("floor_pine", &plan, 0);
        site.pillars("pillar_pine", &plan, 0);
        let shapes = ["doorway_pine", "garage_pine", "window_pine", "wall_pine"];
        let mut hosts: Vec<_> = shapes.iter().zip(edges(&plan)).map(|(item, edge)| site.wall(item, edge, 0)).collect();
        hosts[3] = site.slab("hole_pine", plan[0], 1);
        let locker = site.locker(plan[0], 0);
        assert_eq!(find_rooms(&site.world, None).unwrap().rooms[0].gaps.len(), 4);

        let items = ["door_pine", "gate_pine", filling, "hatch_pine"];
        let closers: Vec<_> = hosts.iter().zip(items).map(|(&host, item)| site.fill(host, item)).collect();
        assert_eq!(leaks(&site.world), NONE);
        for id in [closers, hosts].concat() {
            let mut world = site.world.fork();
            world.remove(id).unwrap();
            assert_eq!(leaks(&world), [locker], "without {id}");
        }
    }
}

#[test]
fn stairs_and_ramps_join_two_storeys() {
    for (item, yaw) in [("stairs_pine", FRAC_PI_2), ("ramp_pine", FRAC_PI_2), ("stairs_pine", PI)] {
        let (mut site, plan) = (Site::new(Preset::Survival), Tile::block(3, 2));
        site.slabs("floor_pine", &plan, 0);
        site.pillars("pillar_pine", &plan, 0);
        let mut shell = site.outer_walls("wall_pine", &plan, 0);
        for (index, &tile) in plan.iter().enumerate() {
            site.slab(if index == 2 { item } else { "roof_pine" }, Tile { yaw, ..tile }, 1);
        }
        site.pillars("pillar_pine", &plan, 1);
        shell.extend(site.outer_walls("wall_pine", &plan, 1));
        shell.extend(site.slabs("roof_pine", &plan, 2));
        let locker = site.locker(plan[5], 0);
        assert_eq!(find_rooms(&site.world, None).unwrap().rooms.len(), 1);
        assert_sealed_by_each(&site, locker, &shell);
    }
}

#[test]
fn stairs_are_a_roof_to_what_is_under_them() {
    let (mut site, plan) = (Site::new(Preset::Vanilla), Tile::block(1, 1));
    site.slabs("floor_pine", &plan, 0);
    site.pillars("pillar_pine", &plan, 0);
    let [back, right, _, left] = edges(&plan)[..] else { unreachable!() };
    let mut shell = vec![site.wall("wall_pine", back, 0)];
    shell
        .extend([right, left].map(|edge| site.wall("wall_ramp_pine", super::site::Edge { yaw: FRAC_PI_2, ..edge }, 0)));
    shell.push(site.slab("stairs_pine", plan[0], 1));
    let locker = site.put("locker", Vec3::new(0.0, 1.0, -1.8), 0.0);
    assert_sealed_by_each(&site, locker, &shell);
}

#[test]
fn a_rampart_is_no_wall_but_a_parapet_does_no_harm() {
    let (mut site, plan) = (Site::new(Preset::Survival), Tile::block(2, 1));
    let shell = site.hut("maple", &plan);
    let locker = site.locker(plan[0], 0);
    site.pillars("pillar_maple", &plan, 1);
    site.outer_walls("rampart_maple", &plan, 1);
    site.slabs("roof_maple", &plan, 2);
    assert_sealed_by_each(&site, locker, &shell);

    let upstairs = site.locker(plan[1], 1);
    assert_eq!(leaks(&site.world), [upstairs]);
    site.world.remove(shell[0]).unwrap();
    site.wall("rampart_maple", edges(&plan)[0], 0);
    assert_eq!(leaks(&site.world), [locker, upstairs]);
}

#[test]
fn a_tall_hall_is_one_room() {
    let (mut site, plan) = (Site::new(Preset::Survival), Tile::block(2, 2));
    site.slabs("floor_pine", &plan, 0);
    let mut shell = Vec::new();
    for level in 0..3 {
        site.pillars("pillar_pine", &plan, level);
        shell.extend(site.outer_walls("wall_pine", &plan, level));
    }
    shell.extend(site.slabs("roof_pine", &plan, 3));
    let locker = site.locker(plan[0], 0);
    assert_eq!(find_rooms(&site.world, None).unwrap().rooms.len(), 1);
    assert_sealed_by_each(&site, locker, &shell);
}

#[test]
fn the_ground_is_a_floor_unless_one_can_crawl_under_the_walls() {
    for (terrain, lift, is_open) in
        [(Terrain::Flat(0.0), 0.4, false), (Terrain::Flat(0.0), 2.0, true), (Terrain::Unknown, 2.0, false)]
    {
        let (mut site, plan) =
            (Site::with(WorldOptions { terrain, ..WorldOptions::default() }, lift), Tile::block(2, 1));
        site.hut("maple", &plan);
        let locker = site.locker(plan[0], 0);
        assert_eq!(leaks(&site.world), NONE);
        site.world.remove(2).unwrap();
        assert_eq!(leaks(&site.world) == [locker], is_open, "{lift} m up");
    }
}

#[test]
fn a_rock_closes_a_side() {
    let (mut site, plan) = (Site::new(Preset::Survival), Tile::block(1, 1));
    let shell = site.hut("maple", &plan);
    let locker = site.locker(plan[0], 0);
    let wall = site.world.get(shell[0]).unwrap().pose();
    site.world.remove(shell[0]).unwrap();
    assert_eq!(leaks(&site.world), [locker]);
    let rock = OrientedBox { center: wall.position, size: Vec3::new(9.0, 9.0, 2.0), yaw: wall.yaw().unwrap() };
    site.world.set_obstacles(vec![rock]).unwrap();
    assert_eq!(leaks(&site.world), NONE);
}

#[test]
fn other_grids_seal_and_leak_alike() {
    let (mut site, plan) = (Site::new(Preset::Vanilla), Tile::block(2, 1));
    let shell = site.hut("maple", &plan);
    let locker = site.locker(plan[0], 0);
    let mut world = World::new(WorldOptions { rules: Preset::Lattice.into(), ..WorldOptions::default() }).unwrap();
    for piece in site.world.pieces() {
        let position = site.frame.local_point(piece.position) * world.rules().grid.stretch();
        let yaw = piece.pose().yaw().unwrap() - site.frame.yaw().unwrap();
        world.spawn(&crate::world::Placement::new(&piece.item().key, position, yaw).into()).unwrap();
    }
    assert_eq!(leaks(&world), NONE);
    for id in shell {
        let mut world = world.fork();
        world.remove(id).unwrap();
        assert_eq!(leaks(&world), [locker]);
    }
}

#[test]
fn leaks_in_ruins_agree_with_a_ball_rolled_through_them() {
    let mut verdicts = [0, 0];
    for seed in 0..30 {
        let (mut site, mut dice) = (Site::new(Preset::Survival), Dice(seed));
        let plan = [Tile::block(2, 2), Tile::hexagon(), Tile::boat()][dice.roll(3)].clone();
        let locker = site.random_base(&mut dice, &plan, 2);
        let (mut ruin, place) = (site.world.fork(), site.world.get(locker).unwrap().position);
        for _ in 0..10 {
            let id = (plan.len() + 1 + dice.roll(locker as usize - plan.len() - 1)) as PieceId;
            _ = ruin.remove(id);
        }
        let is_open = ball_reaches(&site, &ruin, place);
        assert_eq!(leaks(&ruin) == [locker], is_open, "seed {seed}");
        verdicts[usize::from(is_open)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}
