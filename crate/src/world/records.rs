//! Pieces as plain data, for a game's own storage.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::placing::rotation_from;
use super::{Link, Loader, Owner, Party, Piece, PieceData, PieceId, World, WorldOptions};
use crate::catalog::{Item, Kind};
use crate::grid::Pose;
use crate::{Error, ErrorCode, validate};

/// A piece as plain, JSON-safe data. It is a copy: it doesn't follow later changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null, rename = "StoredRecord"))]
#[serde(rename_all = "camelCase")]
pub struct PieceRecord {
    /// From 1 up, and never given out twice.
    pub id: PieceId,
    /// Its item's key. An unknown item's is `unknown:` and its GUID or legacy id.
    pub item: String,
    /// Whether it is a structure or a barricade.
    #[cfg_attr(feature = "wasm", tsify(type = "Kind"))]
    pub kind: Option<Kind>,
    /// Its pivot.
    pub position: Vec3,
    /// The identity is upright.
    #[cfg_attr(feature = "wasm", tsify(type = "Quat"))]
    pub rotation: Option<Quat>,
    /// Along side, up and forward.
    #[cfg_attr(feature = "wasm", tsify(type = "Vec3"))]
    pub scale: Option<Vec3>,
    /// Absent when it is tilted.
    pub yaw: Option<f64>,
    /// The x and z indexes of the region of its pivot.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly [x: number, z: number]"))]
    pub region: Option<[i32; 2]>,
    /// Whose it is.
    pub owner: Option<Owner>,
    /// Who else has access.
    pub group: Option<String>,
    /// Absent for a stranger's piece on a replica.
    pub health: Option<u16>,
    /// Absent for an unknown item.
    pub max_health: Option<u16>,
    /// Absent where its health or its maximum is.
    pub health_percent: Option<u8>,
    /// When it was last active, on the world's clock.
    #[cfg_attr(feature = "wasm", tsify(type = "number"))]
    pub active_at: Option<f64>,
    /// For a barricade: the piece whose slot or surface holds it. If the field is left out, it is worked out.
    #[serde(default, deserialize_with = "super::present")]
    #[cfg_attr(feature = "wasm", tsify(type = "PieceId | null"))]
    pub host: Option<Option<PieceId>>,
    /// The game's own data.
    #[cfg_attr(feature = "wasm", tsify(type = "PieceData"))]
    pub data: Option<PieceData>,
    /// Its snap tree. Rebuilding a world ignores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub links: Option<Vec<Link>>,
    /// What it brought from a game save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<GameFields>,
}

/// What a piece brought from a game save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct GameFields {
    /// Its number there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance_id: Option<u32>,
    /// Its build byte.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<u8>,
    /// Its state bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state_base64: Option<String>,
}

impl From<&Piece> for PieceRecord {
    /// Without its links and what it brought from a game save. Adding 0 turns −0, which JSON cannot hold, into 0.
    fn from(piece: &Piece) -> Self {
        Self {
            id: piece.id,
            item: piece.item().key.clone(),
            kind: Some(piece.kind()),
            position: piece.position + 0.0,
            rotation: Some(Quat::from_vec4(Vec4::from(piece.rotation) + 0.0)),
            scale: Some(piece.details().scale),
            yaw: piece.pose().yaw().map(|yaw| yaw + 0.0),
            region: Some(piece.region()),
            owner: piece.party.owner.clone(),
            group: piece.party.group.clone(),
            health: piece.health,
            max_health: piece.archetype.max_health(),
            health_percent: piece.health_percent(),
            active_at: Some(piece.active_at),
            host: Some(piece.host),
            data: Some(piece.details().data.clone()),
            links: None,
            game: None,
        }
    }
}

impl World {
    /// Every piece as plain data, in id order.
    pub fn records(&self) -> impl Iterator<Item = PieceRecord> {
        self.pieces().map(|piece| {
            let state_base64 = piece.details().state.as_ref().map(|state| BASE64_STANDARD.encode(state));
            let game = GameFields { instance_id: piece.instance_id, build: piece.details().build, state_base64 };
            let game = Some(game).filter(|game| *game != GameFields::default());
            PieceRecord { links: Some(self.links(piece.id)), game, ..piece.into() }
        })
    }

    /// Rebuilds a world from records. Ids and unknown items are kept; regions, links and support are worked out anew.
    pub fn from_records(records: impl IntoIterator<Item = PieceRecord>, options: WorldOptions) -> Result<Self, Error> {
        let mut loader = Loader::new(options)?;
        for (index, record) in records.into_iter().enumerate() {
            loader.add_record(record).map_err(|error| error.within(&format!("records[{index}]")))?;
        }
        Ok(loader.finish())
    }
}

impl Loader {
    pub fn add_record(&mut self, record: PieceRecord) -> Result<(), Error> {
        validate::name("item", &record.item)?;
        let catalog = &self.settings().catalog;
        let item = catalog.get(&record.item).cloned().unwrap_or_else(|| {
            let unknown = Item::unknown_key(&record.item);
            catalog.counterpart(&unknown).cloned().unwrap_or_else(|| Arc::new(unknown))
        });
        let kind = record.kind.or(item.kind()).ok_or_else(|| {
            Error::new(ErrorCode::UnknownItem, format!("the catalog has no item \"{}\", so give its kind", item.key))
        })?;
        // `yaw` is derived from `rotation`, so it only counts where that is missing.
        let rotation = rotation_from(record.yaw.filter(|_| record.rotation.is_none()), record.rotation)?;
        let scale = record.scale.unwrap_or(Vec3::ONE);
        let pose = Pose { position: record.position, rotation: rotation.unwrap_or_default(), scale };
        let party = self.party(Party { owner: record.owner, group: record.group })?;

        let mut piece = Piece::new(record.id, self.archetype(&item, kind), pose, party);
        piece.health = record.health.or(piece.health);
        piece.active_at = record.active_at.unwrap_or(self.counters.time);
        piece.host = record.host.flatten().filter(|&host| kind == Kind::Barricade && host != record.id);
        let game = record.game.unwrap_or_default();
        let state = game.state_base64.map(|text| BASE64_STANDARD.decode(text)).transpose();
        let state = state.map_err(|_| Error::invalid("game.stateBase64 is not base64"))?;
        piece.instance_id = game.instance_id;
        piece.edit_details(|details| {
            (details.data, details.state, details.build) = (record.data.unwrap_or_default(), state, game.build);
        });
        if record.host.is_some() { self.add(piece) } else { self.add_unhosted(piece) }
    }
}
