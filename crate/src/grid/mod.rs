//! The geometry of the housing grid: corners, edges, bodies and slots. It knows nothing of a world.

mod aabb;
mod corner;
mod dimensions;
mod geometry;
mod joins;
mod model;
mod opening;
mod overlap;
mod pose;
mod ray;
mod shapes;
mod slot;
mod solid;
mod spot;
mod stand_ins;

pub use aabb::Aabb;
pub(crate) use corner::Corner;
pub use dimensions::{CORNER_TOLERANCE, Grid, HEIGHT, PILLAR, SLAB, WALL, same_corner, snap_to_grid};
pub(crate) use geometry::{Geometry, Opened};
pub(crate) use joins::{Joins, Pair, is_above};
pub use model::{Corners, Model};
pub(crate) use opening::{Opening, SlotShape};
pub(crate) use overlap::Interior;
pub use pose::Pose;
pub use ray::Ray;
pub(crate) use slot::THRESHOLD;
pub use slot::{SLOT_TOLERANCE, SlotFrame};
pub use solid::{Plane, Solid};
pub(crate) use spot::{Attachment, level_pose};

pub use crate::rotation::{upright, yaw_of};
