//! The terrain of old maps: a picture of the level, and a coarser one of twice its size.

use super::folder::{MapFolder, Picture};
use crate::world::Heightmap;
use crate::{Error, ErrorCode};

const CELL: u32 = 8;
const OUTER_CELL: u32 = 32;
const HIGHEST: f32 = 256.0;

pub(super) fn read(folder: &MapFolder, size: u32) -> Result<Option<Heightmap>, Error> {
    let has_floats = |layer: usize| folder.file("terrain/heights.dat").and_then(|it| it.bytes.get(layer)) > Some(&0);
    let Some(inner) = folder.picture("terrain/heightmap.png") else { return Ok(None) };
    let inner = heights_of(inner, size, CELL, has_floats(0))?;
    let Some(outer) = folder.picture("terrain/heightmap2.png") else { return Ok(Some(inner)) };
    let outer = heights_of(outer, 2 * size, OUTER_CELL, has_floats(1))?;

    let (points, half) = (2 * size / CELL + 1, size as f32 / 2.0);
    let along = |index: u32| (index * CELL) as f32 - size as f32;
    let higher = |index: u32| {
        let (x, z) = (along(index % points), along(index / points));
        if x.abs().max(z.abs()) <= half { outer.height(x, z).max(inner.height(x, z)) } else { outer.height(x, z) }
    };
    Heightmap::new([along(0); 2], CELL as f32, points as usize, (0..points * points).map(higher).collect()).map(Some)
}

fn heights_of(Picture { pixels, width }: &Picture, side: u32, cell: u32, has_floats: bool) -> Result<Heightmap, Error> {
    let points = (side / cell + 1) as usize;
    if *width as usize != points || pixels.bytes.len() != 4 * points * points {
        let message = format!("{} must have {points} by {points} pixels in a map of this size", pixels.path);
        return Err(Error::new(ErrorCode::Corrupt, message));
    }
    // The picture is transposed: z grows along its rows, and x towards its top.
    let height = |index: usize| {
        let pixel: [u8; 4] = pixels.bytes.as_chunks().0[(points - 1 - index % points) * points + index / points];
        HIGHEST * if has_floats { f32::from_le_bytes(pixel) } else { f32::from(pixel[0]) / 255.0 }
    };
    let heights =
        Heightmap::new([side as f32 / -2.0; 2], cell as f32, points, (0..points * points).map(height).collect());
    heights.map_err(|error| Error::new(ErrorCode::Corrupt, error.within(&pixels.path).message))
}
