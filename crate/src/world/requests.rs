//! What hooks are asked about, before it happens.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Owner, PieceData, PieceId, Receipt};

/// A piece that is about to be placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct PlaceRequest {
    /// The item's key. Changing it has no effect.
    pub item: String,
    /// Its pivot.
    pub position: Vec3,
    /// The identity is upright.
    pub rotation: Quat,
    /// Whose it will be.
    pub owner: Option<Owner>,
    /// Who else will have access.
    pub group: Option<String>,
}

/// Damage that is about to be done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DamageRequest {
    /// The piece. Changing it has no effect.
    pub id: PieceId,
    /// The total, after armor.
    pub amount: f64,
    /// What does it, such as `explosion` or `decay`. Changing it has no effect.
    pub origin: String,
}

/// A repair that is about to be made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RepairRequest {
    /// The piece. Changing it has no effect.
    pub id: PieceId,
    /// The health to add.
    pub amount: f64,
}

/// A move that is about to be made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MoveRequest {
    /// The piece. Changing it has no effect.
    pub id: PieceId,
    /// Its new pivot.
    pub position: Vec3,
    /// Its new rotation.
    pub rotation: Quat,
}

/// Data that a piece is about to get.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DataRequest {
    /// The piece. Changing it has no effect.
    pub id: PieceId,
    /// All of its data afterwards.
    #[cfg_attr(feature = "wasm", tsify(type = "SharedData"))]
    pub data: PieceData,
}

/// A piece that is about to be opened or shut.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct UseRequest {
    /// The piece.
    pub id: PieceId,
    /// Whether it will be open.
    pub open: bool,
}

/// An upgrade that is about to be made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct UpgradeRequest {
    /// The piece.
    pub id: PieceId,
    /// The key of the item that it will be.
    pub item: String,
}

pub(crate) enum Request<'a> {
    Place(&'a mut PlaceRequest),
    Damage(&'a mut DamageRequest),
    Repair(&'a mut RepairRequest),
    Salvage(PieceId),
    Move(&'a mut MoveRequest),
    SetData(&'a mut DataRequest),
    Use(&'a UseRequest),
    Upgrade(&'a UpgradeRequest),
    Commit(&'a Receipt),
}
