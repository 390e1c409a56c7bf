//! The changes themselves, each inside a step. They keep support and the decay schedule up to date.

use std::sync::Arc;

use super::{SupportChange, Writer};
use crate::Error;
use crate::world::decay::Schedule;
use crate::world::standing::Loss;
use crate::world::store::{IdSet, Slab, Store, work};
use crate::world::terrain::{LandChange, Run};
use crate::world::{Counters, Piece, PieceId, Provenance, Settings, State, ground};

impl Writer {
    /// Adds, replaces or removes a piece.
    pub fn put(&mut self, id: PieceId, after: Option<Piece>) -> SupportChange {
        let stays = self.get(id).zip(after.as_ref()).is_some_and(|(before, after)| before.takes_same_space(after));
        let lost =
            if stays || self.get(id).is_none() { Vec::new() } else { self.withdraw_support(IdSet::from_iter([id])) };
        let arrives = !stays && after.is_some();
        self.put_without_support(id, after);
        let gained = if arrives { self.state_mut().add_support(&[id]) } else { Vec::new() };
        SupportChange { lost, gained }
    }

    /// Like [`Self::put`] for many distinct pieces, with one search for support in all.
    pub fn put_all(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) -> SupportChange {
        let before: Vec<_> = pieces.iter().map(|&(id, _)| (id, self.get(id).cloned())).collect();
        self.replaced.extend(before);
        self.write_all(pieces)
    }

    /// Changes a piece that exists, and leaves it where it is.
    pub fn edit(&mut self, id: PieceId, edit: impl FnOnce(&mut Piece)) {
        if let Some(mut piece) = self.get(id).cloned() {
            edit(&mut piece);
            self.put(id, Some(piece));
        }
    }

    /// For so many pieces that go at once. Each must then be [`Self::take_out`].
    pub fn start_removal(&mut self, loss: Loss, count: usize) {
        self.replaced.reserve(count);
        self.state_mut().withdraw_support(loss);
    }

    /// Removes a piece that holds nothing up any more.
    pub fn take_out(&mut self, id: PieceId) {
        self.state_mut().support.forget(id);
        self.put_without_support(id, None);
    }

    /// Swaps every piece for a copy with a new template. `changed` has the old ones whose definition differs.
    pub fn put_redefined(&mut self, pieces: Slab, changed: Vec<Piece>) {
        self.replaced.extend(changed.into_iter().map(|old| (old.id, Some(old))));
        let (mut store, state) = (Store::from(pieces), self.state_mut());
        store.work = state.store.work.clone();
        (state.store, state.checksum) = (store, None);
        state.find_support();
    }

    pub fn set_counters(&mut self, counters: Counters) {
        let state = self.state_mut();
        if counters.time < state.counters.time {
            state.schedule.forget();
        }
        state.counters = counters;
    }

    /// Draws a number from `low` to `high`, both included.
    pub fn draw(&mut self, low: u32, high: u32) -> u32 {
        self.state_mut().counters.draw(low, high)
    }

    pub fn set_settings(&mut self, settings: Arc<Settings>) {
        let state = self.state_mut();
        let old = std::mem::replace(&mut state.settings, settings.clone());
        let bears_alike = Arc::ptr_eq(&old.obstacles, &settings.obstacles)
            && old.rule_extras.stability == settings.rule_extras.stability;
        if !old.is_like_but_for_terrain(&settings) {
            state.schedule.forget();
        }
        match settings.terrain.change_since(&old.terrain) {
            LandChange::None if bears_alike => {}
            LandChange::Patched { old, new } if bears_alike => {
                let differs = |it: &&Piece| state.support.is_on_ground(it) != ground::is_on_ground(&settings, it);
                let ids: Vec<_> = ground::above_patch(&state.store, old, new).filter(differs).map(|it| it.id).collect();
                self.withdraw_support(ids.iter().copied().collect());
                self.state_mut().add_support(&ids);
            }
            _ => state.find_support(),
        }
    }

    /// Changes the heights alone, and not which floors of the housing grid are grounded.
    pub fn patch_heights(&mut self, runs: &[Run]) -> Result<(), Error> {
        let settings = self.settings.with_terrain(self.terrain().patched(runs)?);
        self.set_settings(Arc::new(settings));
        Ok(())
    }

    /// Rollback and undo follow this. A journal and a replica learn of it only from their next snapshot.
    pub fn set_provenance(&mut self, provenance: Arc<Provenance>) {
        self.state_mut().provenance = provenance;
    }

    pub fn keep_checksum(&mut self, checksum: Option<u64>) {
        self.state_mut().checksum = checksum;
    }

    /// The decay schedule is derived from the pieces, so changing it needs no entry in the log.
    pub fn schedule_mut(&mut self) -> &mut Schedule {
        &mut self.state_mut().schedule
    }

    fn put_without_support(&mut self, id: PieceId, after: Option<Piece>) {
        let before = self.write(id, after);
        self.replaced.push((id, before));
    }

    /// Gives back the structures that this leaves failing.
    fn withdraw_support(&mut self, leaving: IdSet) -> Vec<PieceId> {
        let loss = self.loss_of(leaving, false);
        let failing = loss.failing();
        self.state_mut().withdraw_support(loss);
        failing
    }

    fn write(&mut self, id: PieceId, after: Option<Piece>) -> Option<Piece> {
        let State { store, schedule, settings, counters, checksum, .. } = self.state_mut();
        *checksum = None;
        // Data is copied to be changed, and the log keeps each copy.
        let data = after.as_ref().filter(|piece| !piece.is_plain()).map_or(0, Piece::most_stored_bytes);
        store.work.add(work::WRITE + data / 16);
        schedule.follow(store.get(id), after.as_ref(), &settings.rules, counters.time);
        store.set(id, after)
    }

    pub(super) fn write_all(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) -> SupportChange {
        let (mut leaving, mut arriving) = (IdSet::default(), Vec::new());
        for (id, after) in &pieces {
            let before = self.get(*id);
            if !before.zip(after.as_ref()).is_some_and(|(before, after)| before.takes_same_space(after)) {
                leaving.extend(before.map(|_| *id));
                arriving.extend(after.as_ref().map(|_| *id));
            }
        }
        let lost = self.withdraw_support(leaving);
        pieces.into_iter().for_each(|(id, after)| drop(self.write(id, after)));
        SupportChange { lost, gained: self.state_mut().add_support(&arriving) }
    }
}
