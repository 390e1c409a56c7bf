use std::sync::Arc;

use super::{VERSION, checksum};
use crate::codec::{PieceReader, StoredCounters};
use crate::encoding::{Reader, malformed};
use crate::sections::Sections;
use crate::sync::setup;
use crate::world::configuring::redefine;
use crate::world::hosts::replace_missing_hosts;
use crate::world::store::IdSet;
use crate::world::{Counters, Piece, PieceId, Review, Run, Settings, State, Step, World};
use crate::{Error, ErrorCode};

struct Entry {
    /// The checksum of the world that it was made in.
    before: Option<[u8; 8]>,
    counters: Counters,
    settings: Option<Settings>,
    /// A patch of the terrain.
    runs: Vec<Run>,
    removed: Vec<PieceId>,
    pieces: Vec<Piece>,
}

/// Makes the change that a [`Journal`](super::Journal) was given. It runs no hooks.
///
/// The world must be as it was just before that change. Otherwise it is left as it is, with a `Corrupt` error.
pub fn replay(world: &mut World, entry: &[u8]) -> Result<(), Error> {
    let entry = Entry::read(Reader::new(entry), &world.state().settings).map_err(|error| match error.code {
        ErrorCode::UnsupportedVersion => error.within("the journal entry cannot be read"),
        _ => Error::new(ErrorCode::Corrupt, format!("the journal entry is damaged: {error}")),
    })?;
    world.step(None, |step| {
        step.set_review(Review::None);
        let sum = entry.before.map(|_| step.checksum.unwrap_or_else(|| checksum::of_pieces(step)));
        if sum.map(|sum| checksum::of_world(sum, step.counters)) != entry.before || !entry.could_follow(step) {
            let message = "the journal entry belongs to another world, or to another moment of this one";
            return Err(Error::new(ErrorCode::Corrupt, message));
        }
        entry.apply(step)?;
        let sum = sum.map(|sum| sum.wrapping_add(checksum::of_changes(&step.pending_changes())));
        step.keep_checksum(sum);
        Ok(())
    })
}

impl Entry {
    fn read(mut reader: Reader, current: &Settings) -> Result<Self, Error> {
        let version = reader.take::<u8>()?;
        if version > VERSION {
            let message = format!("it has version {version}, and this release reads up to {VERSION}");
            return Err(Error::new(ErrorCode::UnsupportedVersion, message));
        }
        let before = (version > 1).then(|| reader.take()).transpose()?;
        let counters = reader.take::<StoredCounters>()?.restore()?;
        let mut settings = reader.take::<bool>()?.then(|| setup::read(&mut reader, current)).transpose()?;
        if version > 1 {
            settings = settings.map(|it| setup::complete(it, Sections::read(&mut reader)?)).transpose()?;
        }
        let runs = if version > 1 { reader.take()? } else { Vec::new() };
        let removed: Vec<PieceId> = reader.take()?;
        let pieces = PieceReader::read(&mut reader, settings.as_ref().unwrap_or(current))?;
        reader.finish()?;

        let mut ids = IdSet::default();
        let mut named = removed.iter().copied().chain(pieces.iter().map(|piece| piece.id));
        if version == 0 || !named.all(|id| id <= counters.last_id && ids.insert(id)) {
            return Err(malformed());
        }
        Ok(Self { before, counters, settings, runs, removed, pieces })
    }

    /// All that can be told without a checksum, which an entry of version 1 lacks.
    fn could_follow(&self, state: &State) -> bool {
        let may_change_items = self.before.is_some() || self.settings.is_some();
        let is_the_same_piece = |piece: &Piece| {
            may_change_items || state.get(piece.id).is_none_or(|old| old.item().key == piece.item().key)
        };
        self.counters.last_id >= state.counters.last_id
            && self.removed.iter().all(|&id| state.get(id).is_some())
            && self.pieces.iter().all(is_the_same_piece)
    }

    fn apply(self, step: &mut Step) -> Result<(), Error> {
        match self.settings {
            Some(settings) if settings.defines_like(&step.settings) => step.set_settings(Arc::new(settings)),
            Some(settings) => _ = redefine(step, settings.clone(), &settings.catalog)?,
            None => {}
        }
        if !self.runs.is_empty() {
            step.patch_heights(&self.runs).map_err(|error| {
                Error::new(ErrorCode::Corrupt, format!("the journal entry is for another terrain: {error}"))
            })?;
        }
        step.set_counters(self.counters);
        let ids: Vec<PieceId> = self.pieces.iter().map(|piece| piece.id).chain(self.removed.iter().copied()).collect();
        let kept = self.pieces.into_iter().map(|piece| (piece.id, Some(piece)));
        step.restore(self.removed.into_iter().map(|id| (id, None)).chain(kept).collect());
        replace_missing_hosts(step, &ids);
        Ok(())
    }
}
