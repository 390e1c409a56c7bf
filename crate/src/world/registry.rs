//! Lists of a game's callbacks.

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

/// Names hooks, a condition or a listener, to remove them by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription(u64);

/// Callbacks in the order they were added.
pub(crate) struct Registry<T: ?Sized> {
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

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().filter_map(|entry| entry.1.as_deref())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().filter_map(|entry| entry.1.as_deref_mut())
    }

    /// Takes a callback out while it runs, so that it can be given the world that holds it.
    pub fn lend(&mut self, subscription: Subscription) -> Option<Box<T>> {
        self.entries.iter_mut().find(|entry| entry.0 == subscription)?.1.take()
    }

    pub fn give_back(&mut self, subscription: Subscription, callback: Box<T>) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.0 == subscription) {
            entry.1 = Some(callback);
        }
    }
}
