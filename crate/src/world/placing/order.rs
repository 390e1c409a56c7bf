//! Placing many pieces in an order that works, since one may need another first.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::Error;
use crate::catalog::Kind;
use crate::grid::{Aabb, Geometry, Pose};
use crate::sorting::sorted_by;
use crate::world::store::BodyIndex;
use crate::world::{Failure, Outcome, Reason, Refusal, Step, Template};

/// An item, and where it is to go.
pub type Task = (Arc<Template>, Pose);

/// Sorts structures from the ground up, and then barricades, those for slots first.
fn building_order(template: &Template, pose: &Pose) -> (u8, i64, u8) {
    let Geometry { corners, joins, fits, .. } = &template.geometry;
    let foot = pose.position.y + corners.iter().map(|corner| corner.at.y).reduce(f32::min).unwrap_or(0.0);
    let stage = if template.kind == Kind::Structure || !template.is_known() { 0 } else { 2 - u8::from(fits.is_some()) };
    let needs_a_join = joins.as_ref().is_some_and(|joins| joins.ground.is_none());
    (
        stage,
        (foot * 4.0).round() as i64,
        template.model.construct.map_or(needs_a_join.into(), |construct| construct.cell() as u8),
    )
}

/// Tries each task, and again whenever another has gone up beside it. Gives back those that are left, and why.
pub fn try_all(
    step: &mut Step,
    tasks: &[Task],
    attempt: &mut dyn FnMut(&mut Step, usize) -> Outcome,
) -> Result<Vec<(usize, Refusal)>, Error> {
    let ranks: Vec<_> = tasks.iter().map(|(template, pose)| building_order(template, pose)).collect();
    let order = sorted_by((0..tasks.len()).collect(), |&a, &b| ranks[a].cmp(&ranks[b]));
    let storey = step.rules().grid.storey as f32;
    // What a piece needs is no further off than this: a roof needs a rampart a storey below it.
    let reach = |(template, pose): &Task| -> Aabb { pose.bounds(template.model.bounds).grown(storey / 2.0) };

    // Tasks are named by their rank in that order.
    let (mut due, mut waiting) = ((0..tasks.len() as u32).collect::<BTreeSet<_>>(), BodyIndex::default());
    let (mut refused, mut lacks) = (Vec::new(), vec![None; tasks.len()]);
    let mut is_upwards = true;
    loop {
        let (mut last, mut has_progressed) = (None, false);
        while let Some(rank) = next(&due, last, is_upwards) {
            let task = order[rank as usize];
            (_, last, lacks[rank as usize]) = (due.remove(&rank), Some(rank), None);
            match Failure::split(attempt(step, task))? {
                Ok(()) => {
                    has_progressed = true;
                    for beside in waiting.meeting(reach(&tasks[task])) {
                        waiting.remove(beside, reach(&tasks[order[beside as usize]]));
                        due.insert(beside);
                    }
                }
                Err(refusal) if may_find_support(&refusal, &tasks[task].0) => {
                    waiting.insert(rank, reach(&tasks[task]));
                    lacks[rank as usize] = Some((task, refusal));
                }
                Err(refusal) => refused.push((task, refusal)),
            }
        }
        if !has_progressed {
            if !is_upwards {
                lacks.reverse();
            }
            // These come last, since what they lack is often one of the others.
            refused.extend(lacks.into_iter().flatten());
            return Ok(refused);
        }
        // Turning round lets a run that was listed away from its support go up in one pass.
        is_upwards = !is_upwards;
    }
}

/// A form that is too high above the ground may still get a join.
fn may_find_support(refusal: &Refusal, template: &Template) -> bool {
    matches!(refusal.reason, Reason::NoSupport | Reason::MissingPillar)
        || (refusal.reason == Reason::NoGround && template.has_joins())
}

fn next(due: &BTreeSet<u32>, last: Option<u32>, is_upwards: bool) -> Option<u32> {
    if is_upwards { due.range(last.unwrap_or(0)..).next() } else { due.range(..last.unwrap_or(u32::MAX)).next_back() }
        .copied()
}
