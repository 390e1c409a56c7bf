//! The terrain of today's maps: square tiles, joined into one raster.

use glam::IVec2;

use super::folder::MapFolder;
use crate::world::Heightmap;
use crate::{Error, ErrorCode};

const CELLS: usize = 256;
const POINTS: usize = CELLS + 1;
const SIDE: f32 = 1024.0;
const LOWEST: f32 = -1024.0;
/// The tiles that lie over the game's regions. Nothing can be built on any other.
const PLACES: std::ops::Range<i32> = -4..4;

pub(super) fn read(folder: &MapFolder) -> Result<Option<Heightmap>, Error> {
    let tiles: Vec<_> = folder.files().filter_map(|(path, file)| Some((place_of(path)?, file))).collect();
    let places = || tiles.iter().map(|&(place, _)| place);
    let Some((low, high)) = places().reduce(IVec2::min).zip(places().reduce(IVec2::max)) else { return Ok(None) };
    let [columns, rows] = (high - low + 1).to_array().map(|tiles| tiles as usize * CELLS + 1);

    let mut heights = vec![LOWEST; columns * rows];
    for (place, file) in tiles {
        let (length, wanted) = (file.bytes.len(), 2 * POINTS * POINTS);
        if length != wanted {
            let message = format!("{} is damaged: it has {length} bytes, and a tile has {wanted}", file.path);
            return Err(Error::new(ErrorCode::Corrupt, message));
        }
        let [first_column, first_row] = (place - low).to_array().map(|tiles| tiles as usize * CELLS);
        for (index, &sample) in file.bytes.as_chunks().0.iter().enumerate() {
            let at = (first_row + index / POINTS) * columns + first_column + index % POINTS;
            heights[at] = LOWEST + f32::from(u16::from_be_bytes(sample)) / f32::from(u16::MAX) * -2.0 * LOWEST;
        }
    }
    Heightmap::new((low.as_vec2() * SIDE).into(), SIDE / CELLS as f32, columns, heights).map(Some)
}

fn place_of(path: &str) -> Option<IVec2> {
    let (x, z) = path.strip_prefix("landscape/heightmaps/tile_")?.strip_suffix("_source.heightmap")?.split_once('_')?;
    let [x, z] = [x, z].map(|number| number.parse().ok().filter(|number| PLACES.contains(number)));
    Some(IVec2::new(x?, z?))
}
