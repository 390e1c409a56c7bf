//! Changes as stored entries. An entry holds results, not commands, so replaying it needs no hooks or rules.
//!
//! Version 1: the version, the counters, the settings if they changed, the removed ids, and the changed pieces.

use std::sync::Arc;

use super::setup::{self, Known};
use crate::formats::blob::v1::{Reader, StoredCounters, put, put_pieces};
use crate::world::{Change, Counters, PieceId, ThreadSafe, World};
use crate::{Error, ErrorCode};

const VERSION: u8 = 1;

/// Stores an authority's changes. A saved world and the entries since, given to [`replay`], make the world again.
pub trait Journal: ThreadSafe {
    /// Stores a client's change before it is kept, and says whether that worked. If not, the request is refused.
    fn try_append(&mut self, entry: &[u8]) -> bool;

    /// Stores a change that the host has made, and that cannot be refused any more.
    fn append(&mut self, entry: &[u8]);
}

/// `reconfigured` is what the journal knew before the settings changed, if they did.
pub(super) fn entry(world: &World, changes: &[Change], counters: Counters, reconfigured: Option<&Known>) -> Vec<u8> {
    let mut entry = vec![VERSION];
    put(&mut entry, &StoredCounters::from(counters));
    put(&mut entry, &reconfigured.is_some());
    if reconfigured.is_some() {
        setup::write(&mut entry, world, reconfigured);
    }
    let removed: Vec<PieceId> = changes.iter().filter(|it| it.after.is_none()).map(|it| it.id).collect();
    put(&mut entry, &removed);
    put_pieces(&mut entry, &mut changes.iter().filter_map(|change| change.after.as_ref()));
    entry
}

/// Makes the change that a [`Journal`] was given, in a world that is as it was just before. It runs no hooks.
pub fn replay(world: &mut World, entry: &[u8]) -> Result<(), Error> {
    let mut reader = Reader::new(entry);
    let version = reader.take::<u8>();
    if let Some(later) = version.ok().filter(|&version| version > VERSION) {
        let message = format!("the journal entry has version {later}, and this release reads up to {VERSION}");
        return Err(Error::new(ErrorCode::UnsupportedVersion, message));
    }
    let replayed = world.transaction(|world| {
        let counters = reader.take::<StoredCounters>()?.restore()?;
        if reader.take()? {
            world.set_settings(Arc::new(setup::read(&mut reader, world.settings())?));
        }
        let removed: Vec<PieceId> = reader.take()?;
        let pieces = setup::read_pieces(&mut reader, world.settings())?;
        reader.finish()?;
        if pieces.iter().any(|piece| piece.id > counters.last_id) {
            return Err(Error::invalid("a piece has an id that was never given out"));
        }
        // An id must never be given out twice, whatever the entry says.
        world.set_counters(Counters { last_id: counters.last_id.max(world.counters().last_id), ..counters });
        let ids: Vec<PieceId> = pieces.iter().map(|piece| piece.id).chain(removed.iter().copied()).collect();
        let kept = pieces.into_iter().map(|piece| (piece.id, Some(piece)));
        world.restore(removed.into_iter().map(|id| (id, None)).chain(kept).collect());
        world.replace_missing_hosts(&ids);
        Ok(())
    });
    replayed.map_err(|error| Error::new(ErrorCode::Corrupt, format!("the journal entry is damaged: {error}")))
}
