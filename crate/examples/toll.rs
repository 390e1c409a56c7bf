//! Builds a hut in a native game, with a hook that charges for each piece: `cargo run --example toll`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use basewright::glam::Vec3;
use basewright::world::{Actor, Commit, Damage, Failure, Hooks, Listener, Outcome, Placement, Receipt, Refusal};
use basewright::world::{Stack, World};

/// A bag of wood. The hook looks into it, and the listener takes from it, so only what really happens is paid for.
#[derive(Clone)]
struct Toll(Arc<AtomicU32>);

fn total(stacks: &[Stack]) -> u32 {
    stacks.iter().map(|stack| stack.count).sum()
}

impl Hooks for Toll {
    fn commit(&mut self, _world: &World, receipt: &Receipt, _by: Option<&Actor>) -> Outcome {
        let can_pay = total(&receipt.price.cost) <= self.0.load(Relaxed);
        if can_pay { Ok(()) } else { Err(Refusal::veto("You are out of wood.").into()) }
    }
}

impl Listener for Toll {
    fn committed(&mut self, _world: &mut World, commit: &Commit) {
        for receipt in &commit.receipts {
            self.0.fetch_sub(total(&receipt.price.cost), Relaxed);
            self.0.fetch_add(total(&receipt.price.refund), Relaxed);
        }
    }
}

fn main() -> Result<(), Failure> {
    let (mut world, toll) = (World::default(), Toll(Arc::new(100.into())));
    world.add_hooks(toll.clone());
    world.add_listener(toll.clone());
    let ada = Actor::player("ada");

    let floor = world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), Some(&ada))?;
    for (item, count) in [("pillar_maple", 4), ("wall_maple", 3), ("doorway_maple", 1), ("roof_maple", 1)] {
        for spot in world.spots(item, Vec3::Y * 4.0, 6.0)?.iter().take(count) {
            world.place(spot, Some(&ada))?;
        }
    }
    let left = toll.0.load(Relaxed);
    println!("Built a hut of {} pieces, with {left} wood left.", world.len());

    world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), Some(&ada)).expect_err("the place is taken");
    assert_eq!(toll.0.swap(0, Relaxed), left, "what is refused costs nothing");

    let door = world.spots("door_maple", Vec3::ZERO, 6.0)?.remove(0);
    let refusal = world.place(&door, Some(&ada)).expect_err("the bag has been emptied");
    println!("No door: {refusal}");

    let hit = world.damage(floor, &Damage::of(1000.0), None)?;
    println!("Without its floor, {} pieces are gone.", hit.removed.len());
    assert!(world.is_empty());
    Ok(())
}

#[test]
fn runs() -> Result<(), Failure> {
    main()
}
