//! Moving the clock on, and taking the decay that is due.

use glam::Vec3;

use super::schedule::{Due, Timeline, ids_of, run_of};
use crate::catalog::Kind;
use crate::sorting::sorted_by;
use crate::world::damage::Wound;
use crate::world::store::IdSet;
use crate::world::{Cause, Counters, DecayScope, Failure, Piece, PieceId, State, Step};
use crate::{Error, validate};

/// What one interval does to one piece.
struct Loss {
    /// When its health runs out, which may be after the interval.
    death: Due,
    timeline: Timeline,
}

/// Gives back the pieces that decay removed.
pub(in crate::world) fn advance(step: &mut Step, seconds: f64) -> Result<Vec<PieceId>, Error> {
    let end = step.counters.time + validate::non_negative("seconds", seconds)?;
    validate::finite("the time after advancing", end)?;
    let (mut removed, mut may_split) = (Vec::new(), true);
    while step.counters.time < end {
        let runs = take_runs(step, end);
        let losses = sorted_by(losses_until(step, &runs, end), |a, b| b.death.cmp(&a.death));
        // A death can take a base off its obstacle, so the interval ends there and the rest is worked out anew.
        let splits = may_split && step.schedule.on_obstacles.is_some();
        let first_death = losses.first().map_or(end, |loss| loss.death.0).clamp(step.counters.time, end);
        let count = removed.len();
        let taken = take_losses(step, &losses, if splits { first_death } else { end }, &mut removed);
        taken.inspect_err(|_| step.schedule_mut().forget())?;
        let dues: Vec<Due> = runs.iter().filter_map(|&run| due_of(step, run)).collect();
        step.schedule_mut().queue.iter_mut().for_each(|queue| queue.extend(&dues));
        may_split = removed.len() > count;
    }
    Ok(removed)
}

fn take_losses(step: &mut Step, losses: &[Loss], until: f64, removed: &mut Vec<PieceId>) -> Result<(), Error> {
    let (before, origin) = (step.counters, &"decay".into());
    step.set_counters(Counters { time: until, ..before });
    for &Loss { death: Due(death, id), timeline } in losses {
        let Some(health) = step.get(id).and_then(|piece| piece.health) else { continue };
        let due = timeline.points_due(until) - timeline.points_due(before.time);
        let total = if death <= until { health.max(1) } else { due as u16 };
        if total > 0 {
            let wound = Wound { total, origin, direction: Vec3::ZERO, cause: Cause::Decay };
            removed.extend(Failure::split(wound.inflict(step, id))?.into_iter().flat_map(|hit| hit.removed));
        }
    }
    Ok(())
}

/// Takes the runs that need a look by `end` off the schedule.
fn take_runs(step: &mut Step, end: f64) -> Vec<u32> {
    update_schedule(step);
    let (mut runs, queue) = (IdSet::default(), step.schedule_mut().queue.get_or_insert_default());
    while queue.peek().is_some_and(|due| due.0 <= end) {
        runs.extend(queue.pop().map(|due| due.1));
    }
    runs.sorted()
}

fn losses_until(step: &Step, runs: &[u32], end: f64) -> Vec<Loss> {
    let is_due = |piece: &&Piece| next_loss(step, piece).is_some_and(|time| time <= end);
    let mut ids: IdSet = runs.iter().flat_map(|&run| pieces_of(step, run)).filter(is_due).map(|it| it.id).collect();
    let on_obstacles = step.schedule.on_obstacles.as_ref();
    ids.extend(on_obstacles.into_iter().flat_map(IdSet::iter));

    let loss = |piece: &Piece| {
        let timeline = Timeline::of(piece, step.rules())?;
        let applies = timeline.scope == DecayScope::All || on_obstacles.is_some_and(|ids| ids.contains(piece.id));
        let death = Due(timeline.time_to_lose(piece.health?, step.counters.time), piece.id);
        applies.then_some(Loss { death, timeline })
    };
    step.store.all(ids.sorted()).filter_map(loss).collect()
}

fn pieces_of(state: &State, run: u32) -> impl Iterator<Item = &Piece> {
    state.store.all(ids_of(run))
}

/// When a piece that decays wherever it stands next loses health.
fn next_loss(state: &State, piece: &Piece) -> Option<f64> {
    let timeline = Timeline::of(piece, state.rules()).filter(|timeline| timeline.scope == DecayScope::All)?;
    Some(timeline.time_to_lose(1, state.counters.time))
}

/// The entry that a run needs now.
fn due_of(state: &State, run: u32) -> Option<Due> {
    pieces_of(state, run).filter_map(|piece| next_loss(state, piece)).reduce(f64::min).map(|time| Due(time, run))
}

fn update_schedule(step: &mut Step) {
    let rules = step.rules();
    let scopes = [rules.structures, rules.barricades].map(|rules| rules.decay.map(|decay| decay.scope));
    // Removed pieces leave their entries behind.
    if step.schedule.queue.as_ref().is_none_or(|queue| queue.len() > 2 * step.store.len() + 1024) {
        let runs: IdSet = step.store.ids().into_iter().map(run_of).collect();
        step.schedule_mut().queue = Some(runs.iter().filter_map(|run| due_of(step, run)).collect());
    }
    if scopes.contains(&Some(DecayScope::OnObstacles)) && step.schedule.on_obstacles.is_none() {
        step.schedule_mut().on_obstacles = Some(bases_on_obstacles(step));
    }
}

fn bases_on_obstacles(state: &State) -> IdSet {
    let mut found = IdSet::default();
    for obstacle in &state.settings.obstacles.solids {
        let rests = |piece: &&Piece| {
            let stands = state.support.is_on_ground(piece) || (piece.kind() == Kind::Barricade && piece.host.is_none());
            stands && piece.model().body.placed(&piece.pose()).overlaps(obstacle, -0.1)
        };
        state.add_connected(state.store.near(obstacle.bounds().grown(0.1)).filter(rests).collect(), &mut found);
    }
    found
}
