//! The client's side: requests go out, and notices change a world that nothing else should.

mod copy;
mod predictions;
mod updating;

pub use copy::{Answer, Replica, Status};
