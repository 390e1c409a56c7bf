use super::World;
use crate::world::writer::{Ask, Writer};
use crate::world::{Actor, DamageRequest, DataRequest, MoveRequest, Outcome, PieceId, PlaceRequest, RepairRequest};
use crate::world::{Placement, Receipt, Request, Subscription, ThreadSafe, UpgradeRequest, UseRequest};

/// Runs before commands. Change the request to alter one; return a [`Refusal::veto`](crate::world::Refusal::veto) to stop it.
///
/// ```
/// use basewright::glam::Vec3;
/// use basewright::world::{Actor, Hooks, Outcome, PlaceRequest, Placement, Refusal, World};
///
/// struct KeepOffTheRoad;
///
/// impl Hooks for KeepOffTheRoad {
///     fn place(&mut self, _: &World, request: &mut PlaceRequest, _: Option<&Actor>) -> Outcome {
///         if request.position.x.abs() < 10.0 { Err(Refusal::veto("This is the road.").into()) } else { Ok(()) }
///     }
/// }
///
/// let mut world = World::default();
/// world.add_hooks(KeepOffTheRoad);
/// let refused = world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), None).unwrap_err();
/// assert_eq!(refused.to_string(), "This is the road.");
/// ```
pub trait Hooks: ThreadSafe {
    /// Before a placement is validated.
    fn place(&mut self, _world: &World, _request: &mut PlaceRequest, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Before damage, explosions and decay take health.
    fn damage(&mut self, _world: &World, _request: &mut DamageRequest, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Before a repair.
    fn repair(&mut self, _world: &World, _request: &mut RepairRequest, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Before a piece is picked up.
    fn salvage(&mut self, _world: &World, _id: PieceId, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Before a requested move is validated.
    fn move_piece(&mut self, _world: &World, _request: &mut MoveRequest, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Before a piece's tags, attributes or extension change.
    fn set_data(&mut self, _world: &World, _request: &mut DataRequest, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Before a piece is opened or shut, once its lock has let the actor through.
    fn use_piece(&mut self, _world: &World, _request: &UseRequest, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Before a piece gets another item.
    fn upgrade(&mut self, _world: &World, _request: &UpgradeRequest, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }

    /// Once for each actor of a whole step, after all else has agreed and before anything is journalled or sent.
    /// The world has the changes already. A veto takes all of the step back, unless it is a blast or time passing.
    fn commit(&mut self, _world: &World, _receipt: &Receipt, _by: Option<&Actor>) -> Outcome {
        Ok(())
    }
}

impl<H: Hooks> Ask for H {
    fn ask(&mut self, view: Writer, request: &mut Request, by: Option<&Actor>) -> Outcome {
        let world = &World::from(view);
        match request {
            Request::Place(request) => self.place(world, request, by),
            Request::Damage(request) => self.damage(world, request, by),
            Request::Repair(request) => self.repair(world, request, by),
            Request::Salvage(id) => self.salvage(world, *id, by),
            Request::Move(request) => self.move_piece(world, request, by),
            Request::SetData(request) => self.set_data(world, request, by),
            Request::Use(request) => self.use_piece(world, request, by),
            Request::Upgrade(request) => self.upgrade(world, request, by),
            Request::Commit(receipt) => self.commit(world, receipt, by),
        }
    }
}

impl World {
    /// Adds hooks, to run after those that are there.
    pub fn add_hooks(&mut self, hooks: impl Hooks + 'static) -> Subscription {
        self.writer.hooks.add(Box::new(hooks))
    }

    /// Removes hooks.
    pub fn remove_hooks(&mut self, subscription: Subscription) {
        self.writer.hooks.remove(subscription);
    }

    /// Adds a rule of placing, which gives a [`Refusal::veto`](crate::world::Refusal::veto) to say no. It must have no
    /// side effects, since checks, snaps and previews run it too. It gets the final placement, before any other rule.
    pub fn add_condition(
        &mut self,
        condition: impl Fn(&Self, &Placement, Option<&Actor>) -> Outcome + ThreadSafe + 'static,
    ) -> Subscription {
        let asked =
            move |view: Writer, placement: &Placement, by: Option<&Actor>| condition(&view.into(), placement, by);
        self.writer.conditions.add(Box::new(asked))
    }

    /// Removes a condition.
    pub fn remove_condition(&mut self, subscription: Subscription) {
        self.writer.conditions.remove(subscription);
    }
}
