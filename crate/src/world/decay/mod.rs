//! The clock, and what it does to pieces that nobody visits.

mod activity;
mod advancing;
mod schedule;

pub(super) use activity::{mark, restart_overdue, resume, touch};
pub(super) use advancing::advance;
pub(crate) use schedule::Schedule;
