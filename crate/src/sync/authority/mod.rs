//! The side that owns the world: connections, and the messages that keep their replicas up to date.

mod answering;
mod client;
mod connections;
mod gathered;
mod history;
mod interest;
mod news;
mod options;
mod rate;
mod view;

pub use client::Outgoing;
pub use connections::Authority;
pub use interest::ConnectionId;
pub use options::{Allowed, AuthorityOptions, Interest};
