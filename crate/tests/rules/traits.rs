use std::sync::{Arc, Mutex};

use basewright::glam::Vec3;
use basewright::world::*;

fn floor(x: f32) -> Placement {
    Placement::new("floor_maple", Vec3::X * x, 0.0)
}

struct OneEach;

impl Hooks for OneEach {
    fn place(&mut self, world: &World, request: &mut PlaceRequest, by: Option<&Actor>) -> Outcome {
        if by.is_some_and(|actor| !world.owned_by(&actor.owner()).is_empty()) {
            return Err(Refusal::veto("One each.").into());
        }
        request.position.y += 1.0;
        Ok(())
    }
}

#[test]
fn hooks_read_the_world_and_change_or_veto_the_request() {
    let (mut world, alice) = (World::default(), Actor::player("alice"));
    let hooks = world.add_hooks(OneEach);
    let id = world.place(&floor(0.0), Some(&alice)).unwrap();
    assert_eq!(world.get(id).unwrap().position, Vec3::Y);
    assert_eq!(world.place(&floor(20.0), Some(&alice)), Err(Refusal::veto("One each.").into()));
    world.remove_hooks(hooks);
    assert_eq!(world.place(&floor(20.0), Some(&alice)), Ok(2));
}

struct Vandal(Arc<Mutex<Vec<String>>>);

impl Listener for Vandal {
    fn event(&mut self, world: &mut World, event: &Event, by: Option<&Actor>) {
        let line = match event {
            Event::Spawned(piece) => {
                world.damage(piece.id, &Damage::of(5.0), None).unwrap();
                format!("spawned by {}", by.unwrap().id)
            }
            Event::Damaged { amount, .. } => format!("lost {amount}"),
            other => format!("{other:?}"),
        };
        self.0.lock().unwrap().push(line);
    }

    fn committed(&mut self, _: &mut World, commit: &Commit) {
        self.0.lock().unwrap().push(format!("{} changed", commit.changes.len()));
    }
}

#[test]
fn listeners_hear_events_in_order_and_may_give_commands() {
    let (mut world, heard) = (World::default(), Arc::default());
    let listener = world.add_listener(Vandal(Arc::clone(&heard)));
    world.place(&floor(0.0), Some(&Actor::player("alice"))).unwrap();
    world.remove_listener(listener);
    world.remove(1).unwrap();
    assert_eq!(*heard.lock().unwrap(), ["spawned by alice", "1 changed", "lost 5", "1 changed"]);
}

#[test]
fn a_fork_and_its_world_change_apart_also_on_another_thread() {
    let mut world = World::default();
    world.place(&floor(0.0), None).unwrap();
    let mut fork = world.fork();
    let fork = std::thread::spawn(move || fork.remove(1).map(|_| fork)).join().unwrap().unwrap();
    assert_eq!((world.len(), fork.len()), (1, 0));
}
