//! Building together. One [`Authority`] owns the world, and each client has a [`Replica`] of what it may see.
//!
//! Neither knows of the transport, which must be reliable and ordered.
//!
//! ```
//! use basewright::glam::Vec3;
//! use basewright::sync::{Authority, AuthorityOptions, Replica, Request};
//! use basewright::world::{Actor, Command, Placement, World};
//!
//! let (mut world, mut copy) = (World::default(), World::default());
//! let mut authority = Authority::new(&mut world, AuthorityOptions::default())?;
//! let (mut replica, ada) = (Replica::default(), authority.connect(Actor::player("ada"))?);
//!
//! let floor = Command::Place(Placement::new("floor_maple", Vec3::ZERO, 0.0));
//! let (_ticket, message) = replica.request(&Request::Run(vec![floor]))?;
//! authority.receive(&mut world, ada, &message, 0.0)?;
//! for outgoing in authority.flush(&world) {
//!     replica.receive(&mut copy, &outgoing.message)?;
//! }
//! assert_eq!(copy.len(), 1);
//! # Ok::<(), basewright::Error>(())
//! ```

mod authority;
mod journal;
mod replica;
mod setup;
mod visibility;
mod wire;

pub use authority::{Allowed, Authority, AuthorityOptions, ConnectionId, Interest, Outgoing};
pub use journal::{Journal, replay};
pub use replica::{Answer, Replica, Status};
pub use wire::{FRAME_BYTES, Request, Ticket};
