//! Pieces, and the queries and commands that work on them.
//!
//! [`World`] is the face. Behind it a `State` holds the pieces and answers questions, every change passes through one
//! `Writer`, and each command is a function of an open `Step`.

mod api;
mod archetype;
#[cfg(any(feature = "analysis", feature = "unturned"))]
pub(crate) mod bases;
mod body;
mod change;
pub(crate) mod command;
mod conditions;
pub(crate) mod configuring;
mod costs;
mod counters;
mod damage;
mod data;
mod decay;
pub(crate) mod doors;
pub(crate) mod editing;
mod events;
mod explosion;
mod ground;
mod history;
pub(crate) mod hosts;
mod imported;
mod layout;
pub(crate) mod links;
mod loader;
mod mounting;
mod moving;
mod owner;
mod patching;
mod permission;
mod piece;
mod piece_extras;
mod placing;
mod queue;
mod records;
mod refusal;
mod registry;
mod removal;
mod requests;
mod rule_overrides;
mod rules;
#[cfg(test)]
mod samples;
mod settings;
mod shelter;
mod stability;
mod standing;
mod state;
mod step;
pub(crate) mod store;
mod support;
mod terrain;
mod upgrading;
mod volumes;
mod writer;

pub use api::{Hooks, Listener, Transaction, World};
pub use archetype::Archetype;
pub(crate) use archetype::Template;
pub use change::Change;
pub use command::{Batch, Command, CommandName};
#[cfg(feature = "sync")]
pub(crate) use costs::Charge;
pub use costs::{Price, Receipt, Stack};
pub use counters::Counters;
pub use damage::{Damage, Damaged, Repair, Repaired, WeaponClass};
pub use data::{DataPatch, PieceData};
pub use events::{Cause, Commit, Effect, Event, Removal};
pub use explosion::{Blast, Exploded};
pub use imported::{GameFields, Provenance, SourceFile, StoredAngles};
pub use layout::Arrangement;
pub use links::{Link, LinkKind, Slot, TypedSlot};
pub(crate) use loader::Loader;
pub use moving::Transform;
pub use owner::{Actor, Owner, OwnerType, Party};
use piece::MIDDLE_REGION;
pub use piece::{Details, Piece, PieceId, REGION_SIZE, region_of};
pub use piece_extras::PieceExtras;
pub(crate) use placing::Validator;
pub use placing::{Placement, Skipped, Snap, SnapOptions, Spawn};
pub use queue::EventQueue;
pub use records::PieceRecord;
pub use refusal::{Failure, FineReason, Outcome, Reason, Refusal};
pub use registry::{Subscription, ThreadSafe};
pub use removal::Salvaged;
pub(crate) use requests::Request;
pub use requests::{DamageRequest, DataRequest, MoveRequest, PlaceRequest, RepairRequest, UpgradeRequest, UseRequest};
#[cfg(all(feature = "wasm-core", target_arch = "wasm32"))]
pub(crate) use rule_overrides::RuleOverrides;
pub use rules::{Armor, Decay, DecayScope, KindRules, Overlap, Preset, RuleExtras, Rules, WeaponRules};
pub(crate) use settings::Settings;
pub use settings::WorldOptions;
pub use shelter::Shelter;
pub use stability::Material;
pub(crate) use state::State;
pub use state::{Hit, RayFilter, Support};
pub(crate) use step::Step;
pub(crate) use terrain::{HeightFunction, Land};
pub use terrain::{Heightmap, Terrain, TerrainPatch};
#[cfg(feature = "sync")]
pub(crate) use terrain::{LandChange, Run};
pub use volumes::{OrientedBox, Volume, Zone};
#[cfg(feature = "sync")]
pub(crate) use writer::Review;
pub(crate) use writer::Writer;
#[cfg(all(feature = "wasm-core", target_arch = "wasm32"))]
pub(crate) use {records::Described, refusal::FromFailure};
