//! An editor's commands that place by the rules: many at once, in another's stead, or somewhere else.

use std::sync::Arc;

use glam::Vec3;

use super::{Placement, Site};
use crate::Error;
use crate::catalog::Kind;
use crate::grid::Pose;
use crate::world::store::IdSet;
use crate::world::{Actor, Archetype, Cause, Event, Failure, Outcome, Piece, PieceId, Reason, Refusal, Removal};
use crate::world::{Skipped, Support, World};

/// Sorts structures from the ground up, and then barricades, those for slots first.
fn building_order(archetype: &Archetype, pose: &Pose) -> (u8, i64, u8) {
    let model = &archetype.model;
    let foot = pose.position.y + model.corners.first().map_or(0.0, |corner| corner.y);
    let stage = archetype.build().map_or(0, |build| if build.slot().is_some() { 1 } else { 2 });
    (stage, (foot * 4.0).round() as i64, model.construct.map_or(0, |construct| construct.cell() as u8))
}

impl World {
    /// Tries each task until no more succeed, since one may need another first. Gives back those that are left.
    fn until_stuck(
        &mut self,
        tasks: &[(Arc<Archetype>, Pose)],
        attempt: &mut dyn FnMut(&mut Self, usize) -> Outcome,
    ) -> Result<Vec<(usize, Refusal)>, Error> {
        let mut waiting: Vec<usize> = (0..tasks.len()).collect();
        waiting.sort_by_key(|&task| building_order(&tasks[task].0, &tasks[task].1));
        let mut refused = Vec::new();
        loop {
            let (mut unsupported, mut progressed) = (Vec::new(), false);
            for task in waiting {
                match Failure::split(attempt(self, task))? {
                    Ok(()) => progressed = true,
                    Err(it) if matches!(it.reason, Reason::NoSupport | Reason::MissingPillar) => {
                        unsupported.push((task, it))
                    }
                    Err(it) => refused.push((task, it)),
                }
            }
            if !progressed {
                // These come last, since what they lack is often one of the others.
                refused.extend(unsupported);
                return Ok(refused);
            }
            // Turning round lets a run that was listed away from its support go up in one pass.
            waiting = unsupported.into_iter().rev().map(|(task, _)| task).collect();
        }
    }

    pub(in crate::world) fn place_all(
        &mut self,
        placements: &[Placement],
        partial: bool,
        by: Option<&Actor>,
    ) -> Outcome<Vec<Skipped>> {
        let task = |placement: &Placement| Ok((self.settings().archetype(&placement.item)?.clone(), placement.pose()?));
        let tasks = placements.iter().map(task).collect::<Result<Vec<_>, Error>>()?;
        let refused = self.until_stuck(&tasks, &mut |world, task| world.place(&placements[task], by).map(drop))?;
        let mut skipped =
            refused.into_iter().map(|(task, refusal)| Skipped { placement: placements[task].clone(), refusal });
        if partial { Ok(skipped.collect()) } else { skipped.next().map_or(Ok(Vec::new()), |it| Err(it.refusal.into())) }
    }

    pub(in crate::world) fn replace(&mut self, id: PieceId, item: &str, by: Option<&Actor>) -> Outcome {
        let archetype = self.settings().archetype(item)?.clone();
        let old = self.find(id)?.clone();
        Self::check_access(&old, by)?;
        let cut_loose = self.put(id, None);
        self.emit(|_| Event::Removed(Removal::quiet(old.clone(), Cause::Removed)));

        let (pose, party) = self.ask_to_place(&archetype, old.pose(), (*old.party).clone(), by)?;
        // Another material fits wherever the old piece was, also in an imported base that breaks the rules.
        let is_alike = archetype.kind == old.kind() && archetype.model == *old.model() && pose == old.pose();
        let site = if is_alike {
            self.check_permission(&archetype, &pose, by)?;
            Site { pose, host: old.host }
        } else {
            self.judge(&archetype, &pose, by)?
        };
        let mut piece = Piece::new(0, archetype, site.pose, Arc::new(party));
        piece.host = site.host;
        piece.edit_details(|details| details.data = old.details().data.clone());
        let new_id = self.admit(piece)?;

        let mut homeless = Vec::new();
        for tenant in self.store().hosted_by(id).to_vec() {
            self.edit(tenant, |tenant| tenant.host = is_alike.then_some(new_id));
            if !is_alike {
                self.rehost(tenant);
            }
            homeless
                .extend(self.get(tenant).filter(|it| it.host.is_none() && self.rules().drop_hosted).map(|it| it.id));
        }
        let falls = |piece: &&Piece| self.rules().collapse && self.support(piece) == Support::Floating;
        let fallen: Vec<PieceId> = self.store().all(cut_loose).filter(falls).map(|piece| piece.id).collect();
        self.take_away(&homeless, Cause::HostRemoved, Vec3::ZERO);
        self.take_away(&fallen, Cause::Collapse, Vec3::ZERO);
        Ok(())
    }

    pub(in crate::world) fn relocate(
        &mut self,
        ids: &[PieceId],
        placements: &[Placement],
        by: Option<&Actor>,
    ) -> Outcome {
        let mut lifted: IdSet = ids.iter().copied().collect();
        if ids.len() != placements.len() || ids.len() != lifted.len() {
            return Err(Error::invalid("relocate needs distinct ids, and one placement for each").into());
        }
        let (mut pieces, mut tasks) = (Vec::new(), Vec::new());
        for (&id, placement) in ids.iter().zip(placements) {
            let piece = self.find(id)?.clone();
            let pose = self.ask_to_move(&piece, Pose { scale: piece.details().scale, ..placement.pose()? }, by)?;
            tasks.push((piece.archetype.clone(), pose));
            pieces.push((self.tenants_of(id, &mut lifted), piece));
        }
        let moved = lifted.sorted();
        self.put_all(moved.iter().map(|&id| (id, None)).collect());

        let refused = self.until_stuck(&tasks, &mut |world, task| {
            let (tenants, piece) = &pieces[task];
            let site = world.judge_move(piece, &tasks[task].1, &lifted, by)?;
            let carried = tenants.iter().map(|it| (it, it.pose().carried(&piece.pose(), &site.pose), it.host));
            for (piece, pose, host) in [(piece, site.pose, site.host)].into_iter().chain(carried) {
                world.check_bounds(pose.position)?;
                let mut piece = piece.clone();
                piece.set_pose(pose);
                piece.host = host;
                world.put(piece.id, Some(piece));
            }
            Ok(())
        })?;
        if let Some((_, refusal)) = refused.into_iter().next() {
            return Err(refusal.into());
        }
        for id in moved {
            self.emit_moved(id, self.find(id)?.pose());
        }
        Ok(())
    }

    /// What is off the grid, or goes along with its host, has no spot to look for.
    fn judge_move(&self, piece: &Piece, pose: &Pose, lifted: &IdSet, by: Option<&Actor>) -> Result<Site, Refusal> {
        let host = piece.host.filter(|&host| lifted.contains(host));
        let has_rules =
            if piece.kind() == Kind::Structure { piece.construct().is_some() } else { piece.archetype.is_known() };
        if has_rules && host.is_none() {
            return self.judge(&piece.archetype, pose, by);
        }
        self.check_permission(&piece.archetype, pose, by)?;
        self.check_pivot(&piece.archetype, pose.position, None)?;
        Ok(Site { pose: *pose, host })
    }
}
