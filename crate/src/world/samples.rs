//! Pieces and states for the unit tests of the parts.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::store::{Slab, Store};
use super::{Counters, Piece, Settings, State, WorldOptions};
use crate::grid::Pose;

pub fn settings() -> Settings {
    Settings::new(WorldOptions::default()).unwrap()
}

pub fn piece(item: &str, position: Vec3) -> Piece {
    thread_local!(static SETTINGS: Settings = settings());
    let template = SETTINGS.with(|settings| settings.template(item).unwrap().clone());
    Piece::new(1, template, Pose::new(position, Quat::IDENTITY), Arc::default())
}

pub fn floor(x: f32) -> Piece {
    piece("floor_maple", Vec3::X * x)
}

pub fn roof(x: f32) -> Piece {
    piece("roof_maple", Vec3::X * x)
}

fn slab_of(pieces: impl IntoIterator<Item = Piece>) -> Slab {
    let mut slab = Slab::default();
    for (mut piece, id) in pieces.into_iter().zip(1..) {
        piece.id = id;
        slab.insert(piece);
    }
    slab
}

/// The pieces get ids from 1.
pub fn store_of(pieces: impl IntoIterator<Item = Piece>) -> Store {
    slab_of(pieces).into()
}

pub fn state_of(pieces: impl IntoIterator<Item = Piece>) -> State {
    let slab = slab_of(pieces);
    let counters = Counters { last_id: slab.len() as u32, ..Counters::default() };
    State::new(settings(), slab, counters, Default::default())
}
