//! A map's folder: its size, its terrain, and where its picture lies.

mod folder;
mod frame;
mod old_ground;
mod tiles;

use std::sync::Arc;

use self::folder::MapFolder;
pub use self::folder::Picture;
pub use self::frame::MapFrame;
use super::NamedFile;
use super::text::{Node, decode, parse_json};
use crate::world::Terrain;
use crate::{Error, ErrorCode, Problem};

/// The side and the border of each size of map, in metres.
const SIZES: [(u32, u32); 5] = [(512, 16), (1024, 64), (2048, 64), (4096, 64), (8192, 128)];
/// After the version and the author.
const SIZE_BYTE: usize = 9;

/// One of the game's maps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameMap {
    /// Its folder's name.
    pub name: String,
    /// Its side in metres. It is centred on the origin.
    pub size: u32,
    /// Unknown if the folder has none. Where a map has no ground, this lies 1,024 m below zero.
    pub terrain: Terrain,
    /// The path of its `Map.png`, or else of its `Chart.png`.
    pub image: Option<String>,
    /// The part of the world that such a picture shows.
    pub frame: MapFrame,
    /// What is missing or damaged.
    pub problems: Vec<Problem>,
}

/// Reads the map among these files: the only one, or else the one called `name`.
///
/// Old maps keep their heights in `Terrain/Heightmap.png` and `Heightmap2.png`. Give those decoded, as `pictures`.
pub fn read_map(files: &[NamedFile], pictures: &[Picture], name: Option<&str>) -> Result<GameMap, Error> {
    let (folder, level) = MapFolder::choose(files, pictures, name)?;
    let &(size, border) =
        level.bytes.get(SIZE_BYTE).and_then(|&size| SIZES.get(usize::from(size))).ok_or_else(|| {
            Error::new(
                ErrorCode::Corrupt,
                format!("{} is not a map's Level.dat: it gives no size from 0 to 4", level.path),
            )
        })?;
    let mut problems = Vec::new();
    let old = if has_old_ground(&folder, &mut problems) { old_ground::read(&folder, size)? } else { None };
    let ground = if old.is_some() { old } else { tiles::read(&folder)? };
    let image = ["map.png", "chart.png"].into_iter().find_map(|name| folder.file(name)).map(|file| file.path.clone());
    let name = level.folder_and_name().0.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let lacking = [
        (ground.is_none(), "no terrain: neither tiles in Landscape/Heightmaps nor a Terrain/Heightmap.png"),
        (image.is_none(), "no picture: neither Map.png nor Chart.png"),
    ];
    for (_, what) in lacking.into_iter().filter(|&(is_lacking, _)| is_lacking) {
        problems.push(level.problem(format!("The map of {} has {what}", level.path)));
    }
    let frame = MapFrame::read(&folder, &mut problems).unwrap_or(MapFrame::square((size - 2 * border) as f32));
    let terrain = ground.map_or(Terrain::Unknown, |heights| Terrain::Heightmap(Arc::new(heights)));
    Ok(GameMap { name, size, terrain, image, frame, problems })
}

fn has_old_ground(folder: &MapFolder, problems: &mut Vec<Problem>) -> bool {
    let read = |file: &NamedFile| {
        let text = decode(&file.path, &file.bytes).map_err(|error| file.problem(error.message))?;
        parse_json(&text).map_err(|error| error.to_problem(&file.path))
    };
    let config = folder.file("config.json").and_then(|file| read(file).map_err(|problem| problems.push(problem)).ok());
    let is_asked_for = config.and_then(|config| config.get("Use_Legacy_Ground").and_then(Node::boolean));
    is_asked_for != Some(false) && folder.file("terrain/terrainwasautoconverted.txt").is_none()
}
