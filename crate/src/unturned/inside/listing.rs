//! Things with their contents.

use serde::{Deserialize, Serialize};

use super::{Contents, ItemNames, Parking, Thing, state_version};
use crate::Error;
use crate::unturned::game::on_vehicles;
use crate::unturned::level::GameVehicle;
use crate::world::{Piece, PieceId, World};

/// What to look into. By default: each piece that has contents, and all that is on vehicles.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct InsideOptions {
    /// Only those of these pieces that have contents.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly PieceId[] | Uint32Array"))]
    pub ids: Option<Vec<PieceId>>,
    /// Only what is on vehicles.
    #[serde(rename = "onVehicles")]
    pub on_vehicles: bool,
    /// From `Vehicles.dat`. They add their places and their trunks.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly GameVehicle[]"))]
    pub vehicles: Vec<GameVehicle>,
}

/// A thing, and what it holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Inside {
    /// What it is, where and whose.
    pub thing: Thing,
    /// None for a barricade on a vehicle that holds nothing, such as a plate.
    pub contents: Option<Contents>,
}

/// Lists what a game save's barricades hold: pieces first, then barricades on vehicles, then trunks that are not empty.
pub fn look_inside(world: &World, options: &InsideOptions) -> Result<Vec<Inside>, Error> {
    let find = |&id: &PieceId| world.get(id).ok_or_else(|| Error::invalid(format!("the world has no piece {id}")));
    let pieces: Vec<&Piece> = match &options.ids {
        Some(_) if options.on_vehicles => {
            return Err(Error::invalid("ids cannot go with onVehicles: nothing there has an id"));
        }
        Some(ids) => ids.iter().map(find).collect::<Result<_, _>>()?,
        None => world.pieces().filter(|_| !options.on_vehicles).collect(),
    };
    let mut all = in_pieces(world, &pieces, &|_| true);
    if options.ids.is_none() {
        all.extend(in_vehicles(world, &options.vehicles));
    }
    let names = ItemNames::of(world.catalog());
    all.iter_mut().flat_map(|it| &mut it.contents).for_each(|contents| names.fill_in(contents.items_mut()));
    Ok(all)
}

pub(super) fn in_pieces(world: &World, pieces: &[&Piece], is_wanted: &dyn Fn(&Contents) -> bool) -> Vec<Inside> {
    let inside = |&piece: &&Piece| {
        let contents = Contents::of(piece, state_version(world)).filter(is_wanted)?;
        Some(Inside { thing: piece.into(), contents: Some(contents) })
    };
    pieces.iter().filter_map(inside).collect()
}

pub(super) fn in_vehicles(world: &World, vehicles: &[GameVehicle]) -> Vec<Inside> {
    let (parking, mut all) = (Parking::new(world, vehicles), Vec::new());
    for aboard in on_vehicles(world) {
        all.push(Inside { thing: parking.thing(&aboard), contents: Contents::of(&aboard.piece, state_version(world)) });
    }
    for vehicle in vehicles.iter().filter(|vehicle| !vehicle.trunk.is_empty()) {
        all.push(Inside {
            thing: Parking::trunk(vehicle),
            contents: Some(Contents::Storage { items: vehicle.trunk.clone() }),
        });
    }
    all
}
