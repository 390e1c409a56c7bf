//! The authority and its replicas, joined by queues.
#![cfg(all(feature = "sync", not(target_arch = "wasm32")))]

mod editors;
mod fairness;
mod guards;
mod journal;
mod privacy;
mod room;
mod simulation;
mod views;
