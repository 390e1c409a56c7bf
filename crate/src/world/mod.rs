//! Pieces, and the queries and commands that work on them.

mod archetype;
mod batch;
mod changes;
mod configuring;
mod counters;
mod damage;
mod data;
mod decay;
mod editing;
mod events;
mod explosion;
mod history;
mod hooks;
mod hosts;
mod layout;
mod links;
mod loader;
mod moving;
mod owner;
mod piece;
mod placing;
mod provenance;
mod queries;
mod records;
mod refusal;
mod removal;
mod rules;
mod settings;
pub(crate) mod store;
mod terrain;
mod volumes;

use std::fmt;
use std::sync::Arc;

pub use archetype::Archetype;
pub use batch::{Batch, Command, Skipped};
pub use changes::Change;
pub use counters::Counters;
pub use damage::{Damage, Damaged, Repair, Repaired, WeaponClass};
pub use data::{DataPatch, PieceData};
pub(crate) use events::Feed;
pub use events::{Cause, Commit, Effect, Event, Listener, Removal, Stack};
pub use explosion::{Blast, Exploded};
pub use hooks::{DamageRequest, Hooks, MoveRequest, PlaceRequest, RepairRequest, Subscription, ThreadSafe};
pub use layout::Arrangement;
pub use links::{Link, LinkKind, Slot};
pub(crate) use loader::Loader;
pub use moving::Transform;
pub use owner::{Actor, Owner, OwnerType, Party};
pub use piece::{Details, Piece, PieceId, REGION_SIZE, region_of};
pub use placing::{Placement, Snap, SnapOptions, Spawn};
pub use provenance::{Provenance, SourceFile, StoredAngles};
pub use queries::{Hit, Support};
pub use records::{GameFields, PieceRecord};
pub use refusal::{Failure, Outcome, Reason, Refusal};
pub use removal::Salvaged;
pub(crate) use removal::effect_of;
pub use rules::{Armor, Decay, DecayScope, KindRules, Preset, Rules, WeaponRules};
use serde::{Deserialize, Deserializer};
pub(crate) use settings::Settings;
pub use settings::WorldOptions;
pub use terrain::{Heightmap, Terrain};
pub use volumes::{OrientedBox, Volume, Zone};

use crate::catalog::Catalog;
use crate::grid::Aabb;
use crate::{Error, Problem};

/// A set of pieces, and the rules that they live by.
///
/// Every command happens whole or changes nothing. A world reads no clock and no random source, so the same commands
/// give the same world on every machine.
pub struct World {
    /// Shared with forks until either side changes it.
    state: Arc<State>,
    log: changes::Log,
    history: history::History,
    hooks: hooks::Registry<dyn Hooks>,
    audience: events::Audience,
}

#[derive(Clone)]
struct State {
    settings: Arc<Settings>,
    store: store::Store,
    counters: Counters,
    schedule: decay::Schedule,
    provenance: Arc<Provenance>,
}

impl Default for World {
    fn default() -> Self {
        Self::new(WorldOptions::default()).expect("the default options are valid")
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("World").field("len", &self.len()).field("time", &self.time()).finish_non_exhaustive()
    }
}

impl World {
    /// An empty world.
    pub fn new(options: WorldOptions) -> Result<Self, Error> {
        Ok(Loader::new(options)?.finish())
    }

    fn around(state: Arc<State>, history: usize) -> Self {
        let history = history::History::new(history);
        Self { state, history, log: Default::default(), hooks: Default::default(), audience: Default::default() }
    }

    /// A copy with no hooks, listeners or history. It costs nothing until one of the two changes.
    #[must_use]
    pub fn fork(&self) -> Self {
        Self::around(self.state.clone(), 0)
    }

    /// The number of pieces.
    pub fn len(&self) -> usize {
        self.store().len()
    }

    /// Whether it has no pieces.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The clock, in seconds. Only [`Self::advance`] moves it.
    pub fn time(&self) -> f64 {
        self.state.counters.time
    }

    /// The clock, the last id given and the random state.
    pub fn counters(&self) -> Counters {
        self.state.counters
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.settings().rules
    }

    /// What can be built in it.
    pub fn catalog(&self) -> &Catalog {
        &self.settings().catalog
    }

    /// Its ground.
    pub fn terrain(&self) -> &Terrain {
        &self.settings().terrain
    }

    /// What the host game has in its level.
    pub fn obstacles(&self) -> &[OrientedBox] {
        &self.settings().obstacles.boxes
    }

    /// The parts of it that have their own rules.
    pub fn zones(&self) -> &[Zone] {
        &self.settings().zones
    }

    /// Where pivots may be.
    pub fn bounds(&self) -> Aabb {
        self.settings().bounds
    }

    /// The game save that it was read from, if any.
    pub fn provenance(&self) -> &Provenance {
        &self.state.provenance
    }

    pub(crate) fn set_provenance(&mut self, provenance: Provenance) {
        self.state_mut().provenance = Arc::new(provenance);
    }

    /// What is wrong with it now: pieces whose item has changed kind.
    pub fn problems(&self) -> Vec<Problem> {
        let mut by_item = std::collections::BTreeMap::<_, Vec<PieceId>>::new();
        for piece in self.store().all(self.store().misfits.sorted()) {
            by_item.entry((&piece.item().key, piece.kind().name())).or_default().push(piece.id);
        }
        let describe = |((key, kind), pieces): ((&String, &str), Vec<PieceId>)| Problem {
            pieces,
            ..Problem::new(format!("\"{key}\" is no longer a {kind}, so its pieces are kept off the grid"))
        };
        by_item.into_iter().map(describe).collect()
    }

    #[inline]
    pub(crate) fn store(&self) -> &store::Store {
        &self.state.store
    }

    #[inline]
    pub(crate) fn settings(&self) -> &Settings {
        &self.state.settings
    }

    fn state_mut(&mut self) -> &mut State {
        Arc::make_mut(&mut self.state)
    }
}

/// Lets serde tell a field that is `null` from one that is missing.
pub(crate) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}
