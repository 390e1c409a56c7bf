use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::Commit;

type Commits = Mutex<Vec<Arc<Commit>>>;

/// Collects a world's commits for as long as it lives, for a game that would rather ask than be called.
///
/// ```
/// use basewright::glam::Vec3;
/// use basewright::world::{Event, Placement, World};
///
/// let mut world = World::default();
/// let queue = world.event_queue();
/// world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), None)?;
/// let commits = queue.poll();
/// assert!(matches!(commits[0].events[..], [(Event::Spawned(_), None)]));
/// assert!(queue.poll().is_empty());
/// # Ok::<(), basewright::world::Failure>(())
/// ```
#[derive(Debug)]
pub struct EventQueue(Arc<Commits>);

impl EventQueue {
    /// The commits since the last call, oldest first.
    pub fn poll(&self) -> Vec<Arc<Commit>> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The queues of one world. One that has been dropped is forgotten.
#[derive(Default)]
pub(super) struct Queues(Vec<Weak<Commits>>);

impl Queues {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self) -> EventQueue {
        let commits = Arc::default();
        self.0.retain(|queue| queue.strong_count() > 0);
        self.0.push(Arc::downgrade(&commits));
        EventQueue(commits)
    }

    pub fn push(&mut self, commit: &Arc<Commit>) {
        let push = |queue: Arc<Commits>| queue.lock().unwrap_or_else(PoisonError::into_inner).push(commit.clone());
        self.0.retain(|queue| queue.upgrade().map(push).is_some());
    }
}
