//! Builds a hut in a native game, with a hook that charges for each piece: `cargo run --example toll`.

use basewright::glam::Vec3;
use basewright::world::{Actor, Damage, Failure, Hooks, Outcome, PlaceRequest, Placement, Refusal, World};

/// Takes one plank for every piece that a player places.
struct Toll {
    planks: u32,
}

impl Hooks for Toll {
    fn place(&mut self, _world: &World, _request: &mut PlaceRequest, _by: Option<&Actor>) -> Outcome {
        self.planks = self.planks.checked_sub(1).ok_or_else(|| Refusal::veto("You are out of planks."))?;
        Ok(())
    }
}

fn main() -> Result<(), Failure> {
    let mut world = World::default();
    world.add_hooks(Toll { planks: 10 });
    let ada = Actor::player("ada");

    let floor = world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), Some(&ada))?;
    for (item, count) in [("pillar_maple", 4), ("wall_maple", 3), ("doorway_maple", 1), ("roof_maple", 1)] {
        for spot in world.spots(item, Vec3::Y * 4.0, 6.0)?.iter().take(count) {
            world.place(spot, Some(&ada))?;
        }
    }
    println!("Built a hut of {} pieces.", world.len());

    let door = world.spots("door_maple", Vec3::ZERO, 6.0)?.remove(0);
    let refusal = world.place(&door, Some(&ada)).expect_err("the planks are used up");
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
