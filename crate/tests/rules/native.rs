//! What a native game relies on.

use std::panic::{AssertUnwindSafe, catch_unwind};

use basewright::glam::{Quat, Vec3, Vec4};
use basewright::world::*;

fn floor(x: f32) -> Placement {
    Placement::new("floor_maple", Vec3::X * x, 0.0)
}

#[test]
fn a_transaction_that_panics_is_taken_back_and_the_world_goes_on() {
    let mut world = World::default();
    let queue = world.event_queue();
    let panicking = |world: &mut World| -> Outcome {
        world.place(&floor(0.0), None)?;
        panic!("the game's own fault")
    };
    assert!(catch_unwind(AssertUnwindSafe(|| world.transaction(panicking))).is_err());
    assert_eq!((world.digest(), queue.poll().len()), (World::default().digest(), 0));
    assert_eq!((world.place(&floor(0.0), None), queue.poll().len()), (Ok(1), 1));
}

struct PanicsFarOut;

impl Hooks for PanicsFarOut {
    fn place(&mut self, _: &World, request: &mut PlaceRequest, _: Option<&Actor>) -> Outcome {
        assert!(request.position.x < 10.0);
        Err(Refusal::veto("Still here.").into())
    }
}

#[test]
fn a_hook_that_panics_stays_in_force() {
    let mut world = World::default();
    world.add_hooks(PanicsFarOut);
    assert!(catch_unwind(AssertUnwindSafe(|| world.place(&floor(60.0), None))).is_err());
    assert_eq!(world.place(&floor(0.0), None).unwrap_err().to_string(), "Still here.");
    assert_eq!(world.undo(), Ok(false));
}

#[test]
fn an_inner_transaction_that_is_dropped_leaves_the_outer_one_whole() {
    let mut world = World::default();
    let queue = world.event_queue();
    let mut outer = world.begin_transaction();
    outer.place(&floor(0.0), None).unwrap();
    outer.begin_transaction().place(&floor(6.0), None).unwrap();
    outer.commit().unwrap();
    assert_eq!((world.len(), queue.poll().iter().map(|it| it.changes.len()).collect()), (1, vec![1]));
}

#[test]
fn rules_come_back_from_json_and_from_postcard_and_bad_ones_are_refused() {
    let rules = Rules { reach: 3.5, ..Preset::Lattice.into() };
    assert_eq!(serde_json::from_value::<Rules>(serde_json::to_value(&rules).unwrap()).unwrap(), rules);
    assert_eq!(postcard::from_bytes::<Rules>(&postcard::to_stdvec(&rules).unwrap()).unwrap(), rules);
    for (text, cause) in [(r#"{ "reach": -1 }"#, "reach"), (r#"{ "colapse": true }"#, "colapse")] {
        assert!(serde_json::from_str::<Rules>(text).unwrap_err().to_string().contains(cause));
    }
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn the_games_own_glam_keeps_its_simd() {
    assert_eq!((align_of::<Vec4>(), align_of::<Quat>()), (16, 16));
}

#[test]
fn a_new_reason_is_also_its_nearest_old_one() {
    let (mut world, mut extras) = (World::default(), RuleExtras::default());
    extras.max_pieces = Some(0);
    world.set_rules_with_extras(Rules::default(), extras).unwrap();
    let Err(Failure::Refused(refusal)) = world.place(&floor(0.0), Some(&Actor::player("ada"))) else { panic!() };
    assert_eq!((refusal.reason, refusal.fine_reason()), (Reason::NotAllowed, Some(FineReason::TooManyPieces)));
    assert_eq!(Refusal::veto(refusal.message).fine_reason(), None);
}
