//! Marking pieces as active, which puts their decay off.

use super::schedule::Timeline;
use crate::world::writer::Review;
use crate::world::{Actor, Piece, PieceId, Step};
use crate::{Error, validate};

pub(in crate::world) fn touch(step: &mut Step, actor: &Actor) -> Result<(), Error> {
    mark(step, step.accessible_to(actor))
}

pub(in crate::world) fn restart_overdue(step: &mut Step) -> Result<(), Error> {
    let is_overdue =
        |piece: &&Piece| Timeline::of(piece, step.rules()).is_some_and(|it| it.start <= step.counters.time);
    mark(step, step.store.iter().filter(is_overdue).map(|piece| piece.id).collect())
}

pub(in crate::world) fn resume(step: &mut Step, downtime: f64) -> Result<(), Error> {
    validate::finite("downtime", downtime)?;
    let rules = step.rules();
    let is_forgiven = |piece: &&Piece| {
        let decay = rules.of(piece.kind()).decay.filter(|_| rules.is_vanilla());
        decay.is_some_and(|decay| downtime < 0.0 || downtime > decay.after / 2.0)
    };
    mark(step, step.store.iter().filter(is_forgiven).map(|piece| piece.id).collect())
}

pub(in crate::world) fn mark(step: &mut Step, ids: Vec<PieceId>) -> Result<(), Error> {
    step.set_review(Review::Advisory);
    let now = step.counters.time;
    for id in ids {
        if step.get(id).is_some_and(|piece| piece.active_at != now) {
            step.edit(id, |piece| piece.active_at = now);
        }
    }
    Ok(())
}
