//! Naming a piece, a barricade on a vehicle or a trunk in a report.

use glam::Vec3;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::state_version;
use crate::catalog::Kind;
use crate::rotation::rotate;
use crate::unturned::game::{Aboard, Layout};
use crate::unturned::level::GameVehicle;
use crate::unturned::party::owner_of;
use crate::world::{Piece, PieceId, World};

/// A piece, a barricade on a vehicle, or a vehicle's trunk.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Thing {
    /// None on a vehicle, where nothing is a piece.
    pub id: Option<PieceId>,
    /// The id of the vehicle that it is on. Old saves have none, and give its place in the file.
    pub vehicle: Option<u32>,
    /// Its item's key. None for a trunk.
    pub item: Option<String>,
    /// What players call it.
    pub name: String,
    /// Where it is in the world. On a vehicle this is known only from `Vehicles.dat`, and never on a train's car.
    pub position: Option<Vec3>,
    /// Its owner's id.
    pub owner: Option<String>,
    /// Its group's id.
    pub group: Option<String>,
}

impl From<&Piece> for Thing {
    fn from(piece: &Piece) -> Self {
        Self {
            id: Some(piece.id),
            vehicle: None,
            item: Some(piece.item().key.clone()),
            name: piece.item().label().into(),
            position: Some(piece.position),
            owner: owner_of(&piece.party).cloned(),
            group: piece.party.group.clone(),
        }
    }
}

/// Where a save's vehicles stand, as far as that is known.
#[derive(Default)]
pub(in crate::unturned) struct Parking<'a>(FxHashMap<u32, &'a GameVehicle>);

impl<'a> Parking<'a> {
    pub fn new(world: &World, vehicles: &'a [GameVehicle]) -> Self {
        let has_ids =
            state_version(world).is_none_or(|version| Layout { kind: Kind::Barricade, version }.has_vehicle_ids());
        Self((0..).zip(vehicles).map(|(place, it)| (if has_ids { it.id } else { place }, it)).collect())
    }

    pub fn thing(&self, Aboard { vehicle, part, piece }: &Aboard) -> Thing {
        let carrier = self.0.get(vehicle).filter(|_| *part == 0);
        let position = carrier.map(|it| it.position + rotate(it.rotation, piece.position));
        Thing { id: None, vehicle: Some(*vehicle), position, ..piece.into() }
    }

    pub(super) fn trunk(GameVehicle { id, position, owner, group, .. }: &GameVehicle) -> Thing {
        let (position, owner, group) = (Some(*position), owner.clone(), group.clone());
        Thing { id: None, vehicle: Some(*id), item: None, name: "Trunk".into(), position, owner, group }
    }
}
