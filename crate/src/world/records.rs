//! Pieces as plain data, for a game's own storage.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize, Serializer};

use super::links::Links;
use super::placing::rotation_from;
use super::store::Store;
use super::{GameFields, Link, Loader, Owner, Party, Piece, PieceData, PieceExtras, PieceId};
use crate::catalog::{Item, Kind};
use crate::grid::Pose;
use crate::sections::WithExtras;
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
    #[serde(default, deserialize_with = "crate::encoding::present")]
    #[cfg_attr(feature = "wasm", tsify(type = "PieceId | null"))]
    pub host: Option<Option<PieceId>>,
    /// The game's own data.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "PieceData"))]
    pub data: Option<PieceData>,
    /// Its snap tree, with at most 32 pieces at each part. Rebuilding a world ignores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub links: Option<Vec<Link>>,
    /// What it brought from a game save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<GameFields>,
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

impl PieceRecord {
    pub(crate) fn whole(piece: &Piece, store: &Store) -> Self {
        Self { links: Some(Links::brief(store).of(piece)), game: GameFields::of(piece), ..piece.into() }
    }
}

impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Described(self.into(), self).serialize(serializer)
    }
}

/// A piece's record with the rest of that piece, as one object.
pub(crate) struct Described<'a>(pub PieceRecord, pub &'a Piece);

impl Serialize for Described<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WithSecret<'a> {
            #[serde(flatten)]
            record: PieceRecord,
            data: WithExtras<'a, &'a PieceData, PieceExtras>,
        }
        let (Self(record, piece), mut extras) = (self, self.1.described_extras());
        let Some(secret) = extras.secret.take() else { return WithExtras(record, &extras).serialize(serializer) };
        let data = WithExtras(&piece.details().data, &PieceExtras { secret: Some(secret), ..PieceExtras::NONE });
        WithExtras(WithSecret { record: PieceRecord { data: None, ..record.clone() }, data }, &extras)
            .serialize(serializer)
    }
}

impl Loader {
    pub fn add_record(&mut self, record: PieceRecord, extras: PieceExtras) -> Result<(), Error> {
        validate::name("item", &record.item)?;
        let catalog = &self.settings.catalog;
        let item = catalog.get(&record.item).cloned().unwrap_or_else(|| {
            let unknown = Item::unknown_key(&record.item);
            catalog.counterpart(&unknown).map_or_else(|| Arc::new(unknown), |found| found.item)
        });
        let kind = record.kind.or_else(|| catalog.definition(&item.key)?.kind()).ok_or_else(|| {
            Error::new(ErrorCode::UnknownItem, format!("the catalog has no item \"{}\", so give its kind", item.key))
        })?;
        // `yaw` is derived from `rotation`, so it only counts where that is missing.
        let rotation = rotation_from(record.yaw.filter(|_| record.rotation.is_none()), record.rotation)?;
        let scale = record.scale.unwrap_or(Vec3::ONE);
        let pose = Pose { position: record.position, rotation: rotation.unwrap_or_default(), scale };
        let party = self.party(Party { owner: record.owner, group: record.group })?;

        let mut piece = Piece::new(record.id, self.template(&item, kind), pose, party);
        piece.health = record.health.or(piece.health);
        piece.active_at = record.active_at.unwrap_or(self.counters.time);
        piece.host = record.host.flatten().filter(|&host| kind == Kind::Barricade && host != record.id);
        record.game.unwrap_or_default().give_to(&mut piece)?;
        piece.edit_details(|details| details.data = record.data.unwrap_or_default());
        piece.set_extras(extras);
        if record.host.is_some() { self.add(piece) } else { self.add_unhosted(piece) }
    }
}
