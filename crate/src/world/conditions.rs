//! A game's own rules of placing. Unlike hooks they change nothing, so they also run where nothing is placed.

use super::placing::{Spot, Validator};
use super::{Actor, Outcome, Placement, Template, Writer};
use crate::grid::Pose;

impl Writer {
    pub(super) fn check_conditions(&self, placement: &Placement, by: Option<&Actor>) -> Outcome {
        self.conditions.iter().try_for_each(|condition| condition(self.view(), placement, by))
    }

    /// Asks the conditions about the spot that a request is moved onto.
    pub(super) fn check_conditions_near(&self, template: &Template, request: &Pose, by: Option<&Actor>) -> Outcome {
        if self.conditions.is_empty() {
            return Ok(());
        }
        let pose = Validator::new(self, by).pose_for(template, request);
        self.check_conditions(&Placement::at(&template.item.key, &pose), by)
    }

    /// The spot that a request is moved onto, if the conditions and all the rules allow it.
    pub(super) fn spot_for(&self, template: &Template, request: &Pose, by: Option<&Actor>) -> Outcome<Spot> {
        self.check_conditions_near(template, request, by)?;
        Ok(Validator::new(self, by).spot_for(template, request)?)
    }
}
