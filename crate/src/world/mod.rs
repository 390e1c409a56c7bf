//! Pieces, and the queries and commands that work on them.
//!
//! [`World`] is the face. Behind it a `State` holds the pieces and answers questions, every change passes through one
//! `Writer`, and each command is a function of an open `Step`.

mod api;
mod archetype;
pub(crate) mod command;
pub(crate) mod configuring;
mod counters;
mod damage;
mod data;
mod decay;
mod editing;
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
mod state;
mod step;
pub(crate) mod store;
mod support;
mod terrain;
mod volumes;
mod writer;

pub use api::{Hooks, Listener, Transaction, World};
pub use archetype::Archetype;
pub(crate) use archetype::Template;
pub use command::{Batch, Command, CommandName};
pub use counters::Counters;
pub use damage::{Damage, Damaged, Repair, Repaired, WeaponClass};
pub use data::{DataPatch, PieceData};
pub use events::{Cause, Change, Commit, Effect, Event, Removal, Stack};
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
pub use requests::{DamageRequest, DataRequest, MoveRequest, PlaceRequest, RepairRequest};
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) use rule_overrides::RuleOverrides;
pub use rules::{Armor, Decay, DecayScope, KindRules, Overlap, Preset, RuleExtras, Rules, WeaponRules};
pub(crate) use settings::Settings;
pub use settings::WorldOptions;
pub(crate) use state::State;
pub use state::{Hit, Support};
pub(crate) use step::Step;
pub use terrain::{Heightmap, Terrain};
pub use volumes::{OrientedBox, Volume, Zone};
pub(crate) use writer::Writer;
