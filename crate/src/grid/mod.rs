//! The geometry of the housing grid: corners, edges, bodies and slots. It knows nothing of a world.

mod aabb;
mod dimensions;
mod model;
mod modelling;
mod pose;
mod ray;
mod shapes;
mod slot;
mod solid;
mod spot;
mod stand_ins;

pub use aabb::Aabb;
pub use dimensions::{CORNER_TOLERANCE, Grid, HEIGHT, PILLAR, SLAB, WALL, same_corner, snap_to_grid};
pub use model::{Corners, Model};
pub use pose::Pose;
pub use ray::Ray;
pub(crate) use slot::THRESHOLD;
pub use slot::{SLOT_TOLERANCE, SlotFrame};
pub use solid::{Plane, Solid};
pub(crate) use spot::Attachment;

pub use crate::rotation::{upright, yaw_of};
