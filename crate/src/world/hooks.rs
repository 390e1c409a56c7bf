//! A game's say in commands, before they happen.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Actor, Outcome, Owner, PieceId, World};

/// `Send + Sync`, so that a world can go to another thread. Wasm has one thread, and asks for nothing.
#[cfg(not(target_arch = "wasm32"))]
pub trait ThreadSafe: Send + Sync {}
#[cfg(not(target_arch = "wasm32"))]
impl<T: Send + Sync> ThreadSafe for T {}
/// `Send + Sync` on targets that have threads.
#[cfg(target_arch = "wasm32")]
pub trait ThreadSafe {}
#[cfg(target_arch = "wasm32")]
impl<T> ThreadSafe for T {}

/// A piece that is about to be placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct PlaceRequest {
    /// The item's key. Changing it has no effect.
    pub item: String,
    /// Its pivot.
    pub position: Vec3,
    /// The identity is upright.
    pub rotation: Quat,
    /// Whose it will be.
    pub owner: Option<Owner>,
    /// Who else will have access.
    pub group: Option<String>,
}

/// Damage that is about to be done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DamageRequest {
    /// The piece. Changing it has no effect.
    pub id: PieceId,
    /// The total, after armor.
    pub amount: f64,
    /// What does it, such as `explosion` or `decay`. Changing it has no effect.
    pub origin: String,
}

/// A repair that is about to be made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RepairRequest {
    /// The piece. Changing it has no effect.
    pub id: PieceId,
    /// The health to add.
    pub amount: f64,
}

/// A move that is about to be made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MoveRequest {
    /// The piece. Changing it has no effect.
    pub id: PieceId,
    /// Its new pivot.
    pub position: Vec3,
    /// Its new rotation.
    pub rotation: Quat,
}

/// Runs before commands. Change the request to alter one; return a [`Refusal::veto`](super::Refusal::veto) to stop it.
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
}

/// Names hooks or a listener, to remove them by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription(u64);

/// Callbacks in the order they were added. One is lent out while it runs, since it gets the world that holds it.
pub(super) struct Registry<T: ?Sized> {
    entries: Vec<(Subscription, Option<Box<T>>)>,
    added: u64,
}

impl<T: ?Sized> Default for Registry<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), added: 0 }
    }
}

impl<T: ?Sized> Registry<T> {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn add(&mut self, callback: Box<T>) -> Subscription {
        self.added += 1;
        self.entries.push((Subscription(self.added), Some(callback)));
        Subscription(self.added)
    }

    pub fn remove(&mut self, subscription: Subscription) {
        self.entries.retain(|entry| entry.0 != subscription);
    }

    pub fn subscriptions(&self) -> Vec<Subscription> {
        self.entries.iter().map(|entry| entry.0).collect()
    }

    pub fn lend(&mut self, subscription: Subscription) -> Option<Box<T>> {
        self.entries.iter_mut().find(|entry| entry.0 == subscription)?.1.take()
    }

    pub fn give_back(&mut self, subscription: Subscription, callback: Box<T>) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.0 == subscription) {
            entry.1 = Some(callback);
        }
    }
}

impl World {
    /// Adds hooks, to run after those that are there.
    pub fn add_hooks(&mut self, hooks: impl Hooks + 'static) -> Subscription {
        self.hooks.add(Box::new(hooks))
    }

    /// Removes hooks.
    pub fn remove_hooks(&mut self, subscription: Subscription) {
        self.hooks.remove(subscription);
    }

    /// Asks each hook in turn, until one vetoes.
    pub(super) fn ask(&mut self, ask: &mut dyn FnMut(&mut dyn Hooks, &Self) -> Outcome) -> Outcome {
        let mut hooks = std::mem::take(&mut self.hooks);
        let mut all = hooks.entries.iter_mut().filter_map(|entry| entry.1.as_deref_mut());
        let verdict = all.try_for_each(|hook| ask(hook, self));
        self.hooks = hooks;
        verdict
    }
}
