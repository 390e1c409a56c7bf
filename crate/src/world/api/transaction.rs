use std::ops::{Deref, DerefMut};

use super::World;
use crate::world::Outcome;
use crate::world::writer::Review;

/// Commands that are one step: one commit and one undo. Unless it is committed, all of them are taken back.
///
/// ```
/// use basewright::glam::Vec3;
/// use basewright::world::{Placement, World};
///
/// let mut world = World::default();
/// let mut transaction = world.begin_transaction();
/// transaction.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), None)?;
/// assert_eq!(transaction.len(), 1);
/// drop(transaction);
/// assert!(world.is_empty());
/// # Ok::<(), basewright::world::Failure>(())
/// ```
#[derive(Debug)]
#[must_use = "a transaction that is dropped is taken back"]
pub struct Transaction<'a> {
    world: &'a mut World,
    depth: usize,
}

impl Transaction<'_> {
    /// Keeps its changes and tells of them, unless a `commit` hook stops it.
    pub fn commit(self) -> Outcome {
        self.world.writer.review()?;
        let mut transaction = std::mem::ManuallyDrop::new(self);
        let depth = transaction.depth;
        transaction.world.writer.end(depth, true);
        transaction.world.publish();
        Ok(())
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        self.world.writer.end(self.depth, false);
    }
}

impl Deref for Transaction<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Transaction<'_> {
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

impl World {
    /// Opens a transaction, which takes commands as the world does.
    pub fn begin_transaction(&mut self) -> Transaction<'_> {
        let depth = self.writer.depth();
        self.writer.begin(None);
        Transaction { world: self, depth }
    }

    /// Makes several commands one step: one commit, one undo, and a full rollback if `commands` gives an `Err` or panics.
    ///
    /// It has no way to report a veto, so `commit` hooks cannot stop it. They can stop [`Self::try_transaction`].
    pub fn transaction<T, E>(&mut self, commands: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let mut transaction = self.begin_transaction();
        let value = commands(&mut transaction)?;
        transaction.writer.set_terms(|terms| terms.review = Review::Advisory);
        _ = transaction.writer.review();
        _ = transaction.commit();
        Ok(value)
    }

    /// Like [`Self::transaction`], and also taken back if a `commit` hook says so.
    pub fn try_transaction<T>(&mut self, commands: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let mut transaction = self.begin_transaction();
        let value = commands(&mut transaction)?;
        transaction.commit().map(|()| value)
    }
}
