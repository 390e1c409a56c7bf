//! [`World`], the public face of the parts. It has no rules of its own.

mod commands;
mod hooks;
mod queries;
#[cfg(test)]
mod scaling;
mod settings;
mod transaction;
mod world;

pub use hooks::Hooks;
pub use transaction::Transaction;
pub use world::{Listener, World};
