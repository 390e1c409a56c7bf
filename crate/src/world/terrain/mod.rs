//! The ground: stored, patched, or asked of the game.

mod heightmap;
mod land;
mod patch;
mod stored;
mod surface;

pub use heightmap::Heightmap;
pub(crate) use land::{HeightFunction, Land, LandChange};
pub(crate) use patch::Run;
pub use patch::TerrainPatch;
pub use stored::Terrain;
