//! Gameplay through the Rust API. The package's tests, in `tests/gameplay`, go through its rules.

use std::sync::{Arc, Mutex};

use basewright::glam::Vec3;
use basewright::world::*;

fn floor(x: f32) -> Placement {
    Placement::new("floor_maple", Vec3::X * x, 0.0)
}

/// Refuses a step that costs more than this many things.
struct Budget(u32);

impl Hooks for Budget {
    fn commit(&mut self, _: &World, receipt: &Receipt, _: Option<&Actor>) -> Outcome {
        let total: u32 = receipt.price.cost.iter().map(|stack| stack.count).sum();
        if total > self.0 { Err(Refusal::veto("Too dear.").into()) } else { Ok(()) }
    }
}

#[test]
fn a_commit_hook_stops_a_batch_and_a_transaction_that_can_say_so() {
    let (mut world, ada) = (World::default(), Actor::player("ada"));
    let (_, price) = world.preview_priced(&[Command::Place(floor(0.0))], Some(&ada)).unwrap();
    world.add_hooks(Budget(price.cost.iter().map(|stack| stack.count).sum()));
    let both =
        |world: &mut World| [0.0, 6.0].into_iter().try_for_each(|x| world.place(&floor(x), Some(&ada)).map(drop));

    let batch = world.run(&[0.0, 6.0].map(|x| Command::Place(floor(x))), Some(&ada));
    assert_eq!(batch.unwrap_err().reason(), Some(Reason::Vetoed));
    assert_eq!((world.try_transaction(both).unwrap_err().reason(), world.len()), (Some(Reason::Vetoed), 0));
    assert_eq!((world.transaction(both), world.len()), (Ok(()), 2));
}

#[test]
fn a_condition_and_a_terrain_function_are_asked_by_a_check() {
    let (mut world, asked) = (World::default(), Arc::new(Mutex::new(Vec::new())));
    world.set_terrain_function(|x, _| if x > 50.0 { -99.0 } else { 0.0 }).unwrap();
    let log = asked.clone();
    let condition = world.add_condition(move |_, placement, _| {
        log.lock().unwrap().push(placement.position.x);
        if placement.position.x < 0.0 { Err(Refusal::veto("West is closed.").into()) } else { Ok(()) }
    });
    let reasons =
        |world: &World| [-9.0, 9.0, 90.0].map(|x| world.check(&floor(x), None).err().and_then(|it| it.reason()));
    assert_eq!(reasons(&world), [Some(Reason::Vetoed), None, Some(Reason::NoGround)]);
    world.remove_condition(condition);
    assert_eq!((reasons(&world)[0], asked.lock().unwrap().len()), (None, 3));
}

#[test]
fn a_patched_heightmap_gives_all_its_heights() {
    let map = Heightmap::new([0.0, 0.0], 1.0, 2, vec![0.0; 6]).unwrap();
    let mut world =
        World::new(WorldOptions { terrain: Terrain::Heightmap(map.into()), ..WorldOptions::default() }).unwrap();
    world.patch_terrain(&TerrainPatch { column: 1, row: 1, columns: 1, heights: vec![5.0] }).unwrap();
    let Terrain::Heightmap(map) = world.terrain() else { panic!("it is still a heightmap") };
    assert_eq!(map.heights(), [0.0, 0.0, 0.0, 5.0, 0.0, 0.0]);
}

#[test]
fn a_lock_refuses_with_an_exact_reason() {
    let (mut world, bob) = (World::default(), Actor::player("bob"));
    let door = Spawn { item: "door_maple".into(), owner: Some(Owner::player("ada")), ..Spawn::default() };
    let id = world.spawn(&door).unwrap();
    let Err(Failure::Refused(refusal)) = world.use_piece(id, Some(&bob)) else { panic!("it is locked") };
    assert_eq!((refusal.reason, refusal.fine_reason()), (Reason::NotOwner, Some(FineReason::Locked)));
    world.set_guests(id, &[bob.owner()], None).unwrap();
    assert_eq!(world.use_piece(id, Some(&bob)), Ok(true));
}
