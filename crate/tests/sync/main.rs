//! The authority and its replicas, joined by queues.
#![cfg(not(target_arch = "wasm32"))]

mod editors;
mod guards;
mod journal;
mod privacy;
mod room;
mod simulation;
mod views;
