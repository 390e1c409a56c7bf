//! Random commands, checked after each against the slow model.

use std::collections::BTreeSet;

use basewright::catalog::{Catalog, Drops, Item};
use basewright::formats::LoadOptions;
use basewright::glam::{Quat, Vec3};
use basewright::grid::Ray;
use basewright::world::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::model;

/// Across the corner where four regions meet.
const SITE: Vec3 = Vec3::new(1024.0, 0.0, -512.0);
const ITEMS: &[&str] = &[
    "floor_maple",
    "floor_maple_triangle",
    "pillar_maple",
    "pillar_brick",
    "pillar_metal",
    "post_maple",
    "wall_maple",
    "doorway_maple",
    "window_maple",
    "rampart_maple",
    "roof_maple",
    "roof_maple_triangle",
    "hole_maple",
    "stairs_maple",
    "door_maple",
    "hatch_maple",
    "ladder_maple",
    "fortification_maple",
    "chest",
    "torch_maple",
];

/// Numbers that choose among the pieces there are when the action runs.
type Pick = prop::sample::Index;

#[derive(Clone, Debug)]
enum Action {
    Build { item: Pick, at: Vec3, turn: f64, by: Option<u8> },
    Spawn { item: Pick, like: Pick, shift: [i8; 3], is_tilted: bool },
    Damage(Pick, u16),
    Repair(Pick),
    Explode(Vec3),
    Remove(Pick),
    RemoveMany(Vec<Pick>),
    Salvage(Pick),
    Move(Pick, [i8; 3]),
    Replace(Pick, Pick),
    Relocate(Pick, [i8; 3]),
    SetOwner(Pick, Option<u8>),
    Advance(u16),
    Touch(u8),
    Undo,
    Redo,
    Transaction { actions: Vec<Action>, fails: bool },
}

fn point() -> impl Strategy<Value = Vec3> {
    (-11f32..11.0, 0f32..8.0, -11f32..11.0).prop_map(|(x, y, z)| SITE + Vec3::new(x, y, z))
}

fn action() -> impl Strategy<Value = Action> {
    let (pick, shift, player) = (any::<Pick>, || prop::array::uniform3(-1i8..=1), || prop::option::of(0u8..3));
    let command = prop_oneof![
        40 => (pick(), point(), 0.0..6.3, player()).prop_map(|(item, at, turn, by)| Action::Build { item, at, turn, by }),
        6 => (pick(), pick(), shift(), prop::bool::weighted(0.2))
            .prop_map(|(item, like, shift, is_tilted)| Action::Spawn { item, like, shift, is_tilted }),
        3 => (pick(), 0u16..900).prop_map(|(id, amount)| Action::Damage(id, amount)),
        1 => pick().prop_map(Action::Repair),
        1 => point().prop_map(Action::Explode),
        3 => pick().prop_map(Action::Remove),
        1 => prop::collection::vec(pick(), 2..5).prop_map(Action::RemoveMany),
        1 => pick().prop_map(Action::Salvage),
        3 => (pick(), shift()).prop_map(|(id, shift)| Action::Move(id, shift)),
        2 => (pick(), pick()).prop_map(|(id, item)| Action::Replace(id, item)),
        1 => (pick(), shift()).prop_map(|(id, shift)| Action::Relocate(id, shift)),
        1 => (pick(), player()).prop_map(|(id, owner)| Action::SetOwner(id, owner)),
        2 => (0u16..400).prop_map(Action::Advance),
        1 => (0u8..3).prop_map(Action::Touch),
    ]
    .boxed();
    let transaction = (prop::collection::vec(command.clone(), 1..8), any::<bool>())
        .prop_map(|(actions, fails)| Action::Transaction { actions, fails });
    prop_oneof![30 => command, 3 => transaction, 3 => Just(Action::Undo), 2 => Just(Action::Redo)]
}

/// Vetoes by id and position alone, so that a loaded world can be given the same.
struct Fussy;

fn unless(condition: bool) -> Outcome {
    if condition { Err(Refusal::veto("no").into()) } else { Ok(()) }
}

impl Hooks for Fussy {
    fn place(&mut self, _: &World, request: &mut PlaceRequest, _: Option<&Actor>) -> Outcome {
        unless(request.position.x > SITE.x + 14.0)
    }

    fn damage(&mut self, _: &World, request: &mut DamageRequest, _: Option<&Actor>) -> Outcome {
        unless(request.id.is_multiple_of(7))
    }

    fn move_piece(&mut self, _: &World, request: &mut MoveRequest, _: Option<&Actor>) -> Outcome {
        unless(request.id.is_multiple_of(5))
    }
}

fn player(number: u8) -> Actor {
    Actor { group: (number > 0).then(|| "crew".to_owned()), ..Actor::player(number.to_string()) }
}

fn piece(world: &World, pick: &Pick) -> Outcome<Piece> {
    let found = world.pieces().nth(pick.index(world.len().max(1)));
    found.cloned().ok_or_else(|| Refusal::new(Reason::NotFound, "the world is empty").into())
}

fn cells(piece: &Piece, [x, y, z]: [i8; 3]) -> Vec3 {
    piece.rotation * Vec3::new(f32::from(x) * 6.0, f32::from(y) * 4.25, f32::from(z) * 6.0)
}

fn apply(world: &mut World, action: &Action) -> Outcome {
    let id = |pick: &Pick| piece(world, pick).map(|piece| piece.id);
    let command = match action {
        Action::Build { item, at, turn, by } => {
            let ray = Ray { origin: *at + Vec3::new(3.0, 20.0, 1.0), direction: Vec3::new(-3.0, -20.0, -1.0) };
            let (item, by) = (if world.is_empty() { ITEMS[0] } else { item.get(ITEMS) }, by.map(player));
            let snap = world.snap(item, &ray, SnapOptions { turn: *turn, ..Default::default() })?;
            let Some(Snap { placement, .. }) = snap else { return Ok(()) };
            let mut placements = world.pillars_for(&placement, "pillar_maple")?;
            placements.push(placement);
            return world.run(&[Command::PlaceAll { placements, partial: false }], by.as_ref()).map(drop);
        }
        Action::Spawn { item, like, shift, is_tilted } => {
            let like = piece(world, like)?;
            let rotation = if *is_tilted { Quat::from_xyzw(0.28, 0.0, 0.0, 0.96) } else { like.rotation };
            let item = if shift[1] == 0 { item.get(ITEMS).to_string() } else { like.item().key.clone() };
            let position = like.position + cells(&like, *shift);
            Command::Spawn(Spawn { item, position, rotation: Some(rotation), ..Spawn::default() })
        }
        Action::Damage(pick, amount) => Command::Damage { id: id(pick)?, damage: Damage::of((*amount).into()) },
        Action::Repair(pick) => Command::Repair { id: id(pick)?, repair: Repair::of(90.0) },
        Action::Explode(center) => {
            Command::Explode(Blast { center: *center, radius: 5.0, structure_damage: 700.0, barricade_damage: 700.0 })
        }
        Action::Remove(pick) => Command::Remove { id: id(pick)? },
        Action::RemoveMany(picks) => Command::RemoveAll { ids: picks.iter().map(id).collect::<Outcome<_>>()? },
        Action::Salvage(pick) => Command::Salvage { id: id(pick)? },
        Action::Move(pick, shift) => {
            let piece = piece(world, pick)?;
            Command::Move { id: piece.id, to: Transform::to(piece.position + cells(&piece, *shift)) }
        }
        Action::Replace(pick, item) => Command::Replace { id: id(pick)?, item: item.get(ITEMS).to_string() },
        Action::Relocate(pick, shift) => {
            let piece = piece(world, pick)?;
            let ids = world.connected(piece.id);
            let how = Arrangement { offset: cells(&piece, *shift) / 6.0, ..Default::default() };
            Command::Relocate { placements: world.arrange(&world.blueprint(&ids), &how)?, ids }
        }
        Action::SetOwner(pick, owner) => {
            Command::SetOwner { id: id(pick)?, owner: owner.map(|it| player(it).owner()), group: None }
        }
        Action::Advance(seconds) => Command::Advance((*seconds).into()),
        Action::Touch(number) => return Ok(world.touch(&player(*number))?),
        Action::Undo => return Ok(world.undo().map(drop)?),
        Action::Redo => return Ok(world.redo().map(drop)?),
        Action::Transaction { actions, fails } => {
            return world.transaction(|world| {
                actions.iter().for_each(|action| drop(apply(world, action)));
                unless(*fails)
            });
        }
    };
    world.run(&[command], None).map(drop)
}

fn check_indexes(world: &World, probe: Vec3) {
    assert_eq!(world.floating(), model::floating(world));
    for piece in world.pieces() {
        assert!(piece.host.is_none_or(|host| world.get(host).is_some()), "the host of {} is gone", piece.id);
        if piece.position.distance(probe) < 7.0 {
            let links: Vec<_> = world.links(piece.id).into_iter().map(|link| (link.kind, link.pieces)).collect();
            assert_eq!(links, model::links(world, piece));
        }
    }
    let mut within = world.within(probe, 9.0).unwrap();
    within.sort_unstable();
    assert_eq!(within, model::select(world, |piece| piece.position.distance_squared(probe) <= 81.0));
    assert_eq!(world.in_region(region_of(probe)), model::select(world, |piece| piece.region() == region_of(probe)));
    let owner = player(1).owner();
    assert_eq!(world.owned_by(&owner), model::select(world, |piece| piece.party.owner.as_ref() == Some(&owner)));

    let ray = Ray { origin: probe, direction: SITE + Vec3::Y * 9.0 - probe }.normalized().unwrap();
    let (found, expected) = (world.raycast(&ray, 1e6).unwrap().map(|hit| hit.distance), model::first_hit(world, &ray));
    assert!(found.zip(expected).map_or(found == expected, |(a, b)| (a - b).abs() < 1e-3), "{found:?} {expected:?}");
}

/// Only what was grounded before a removal, and is not after it, may fall; and all of that must.
fn check_collapse(before: &World, after: &World, id: PieceId) {
    let mut uncollapsed = before.fork();
    uncollapsed.set_rules(Rules { collapse: false, ..before.rules().clone() }).unwrap();
    uncollapsed.remove(id).unwrap();
    let mut gone: BTreeSet<_> = model::grounded(before).difference(&model::grounded(&uncollapsed)).copied().collect();
    gone.insert(id);
    let gone = model::with_tenants(before, gone);
    assert_eq!(model::select(after, |_| true), model::select(before, |piece| !gone.contains(&piece.id)));
    assert_eq!(before.would_fall(&[id]), gone.into_iter().filter(|&other| other != id).collect::<Vec<_>>());
}

fn new_world(collapse: bool) -> World {
    let drops = Some(Drops { item: "log".to_owned(), min: 0, max: 5 });
    let chest = Item {
        key: "chest".to_owned(),
        guid: None,
        legacy_id: None,
        drops,
        ..Item::clone(Catalog::stock().get("crate_maple").unwrap())
    };
    let mut rules = Rules { collapse, drop_hosted: collapse, ..Rules::default() };
    rules.structures.decay = Some(Decay { after: 300.0, over: 900.0, scope: DecayScope::All });
    rules.barricades.decay = Some(Decay { after: 500.0, over: 0.0, scope: DecayScope::All });
    let catalog = Catalog::stock().with([chest]).unwrap();
    let mut world = World::new(WorldOptions { rules, catalog, history: 1000, ..Default::default() }).unwrap();
    world.add_hooks(Fussy);
    world
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_commands_keep_the_world_sound(
        collapse in prop::bool::weighted(0.7),
        steps in prop::collection::vec((action(), point()), 150),
    ) {
        let mut world = new_world(collapse);
        let mut states = vec![Vec::new()];
        for (action, probe) in &steps {
            let before = world.fork();
            let mut loaded = World::load(&world.save(), LoadOptions { catalog: Some(world.catalog().clone()), history: 0 }).unwrap();
            loaded.add_hooks(Fussy);

            let outcome = apply(&mut world, action);
            assert!(!matches!(outcome, Err(Failure::Error(_))), "{outcome:?}");
            check_indexes(&world, *probe);
            if outcome.is_err() {
                assert_eq!(world.digest(), before.digest());
            }
            if let (Action::Remove(pick), Ok(()), true) = (action, &outcome, collapse) {
                check_collapse(&before, &world, piece(&before, pick).unwrap().id);
            }
            let pieces: Vec<Piece> = world.pieces().cloned().collect();
            if matches!(action, Action::Undo | Action::Redo) {
                assert!(states.contains(&pieces), "undo and redo only visit earlier states");
            } else {
                assert_eq!(apply(&mut loaded, action), outcome);
                assert_eq!(loaded.digest(), world.digest(), "a loaded world behaves the same");
                states.push(pieces);
            }
        }

        while world.redo().unwrap() {}
        let (last, last_id): (Vec<Piece>, _) = (world.pieces().cloned().collect(), world.counters().last_id);
        while world.undo().unwrap() {
            assert_eq!(world.floating(), model::floating(&world));
        }
        assert_eq!((world.len(), world.counters().last_id), (0, last_id));
        while world.redo().unwrap() {}
        assert!(world.pieces().eq(&last));
    }
}
