//! The short updates that wait for a paced client's next message.

use crate::sync::wire::Update;
use crate::world::PieceId;

const MOST_UPDATES: usize = 64;

/// They make one notice, in which a piece can be named only once.
#[derive(Debug, Default)]
pub struct Gathered {
    ids: Vec<PieceId>,
    updates: Vec<Update>,
}

impl Gathered {
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Takes all of one commit's updates out of the list, or none.
    pub fn try_add(&mut self, list: &mut Vec<Update>) -> bool {
        let is_new = |update: &Update| id_of(update).is_some_and(|id| !self.ids.contains(&id));
        let fits = self.ids.len() + list.len() <= MOST_UPDATES && list.iter().all(is_new);
        if fits {
            self.ids.extend(list.iter().filter_map(id_of));
            self.updates.append(list);
        }
        fits
    }

    pub fn take(&mut self) -> Vec<Update> {
        self.ids.clear();
        self.updates.split_off(0)
    }
}

fn id_of(update: &Update) -> Option<PieceId> {
    match update {
        Update::Placed(placed) => Some(placed.id),
        Update::Moved { id, .. } | Update::Percent(id, _) | Update::Health(id, _) | Update::Removed { id, .. } => {
            Some(*id)
        }
        Update::Dropped(_) | Update::Clock(_) => None,
    }
}
