use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{Slab, Store};
use super::{Archetype, Counters, Party, Piece, PieceId, Provenance, Settings, State, World, WorldOptions};
use crate::catalog::{Item, Kind};
use crate::{Error, ErrorCode, limits, validate};

/// Makes a world from pieces that were stored. It checks that they are sound, but not that they could be placed.
pub(crate) struct Loader {
    /// The last id is raised to that of the highest piece.
    pub counters: Counters,
    pub provenance: Provenance,
    settings: Settings,
    pieces: Slab,
    parties: FxHashSet<Arc<Party>>,
    history: usize,
    archetypes: FxHashMap<(String, Kind), Arc<Archetype>>,
    to_host: Vec<PieceId>,
}

/// Refuses a count of pieces that no world may have. Call it before reserving memory for them.
fn check_count(count: usize) -> Result<(), Error> {
    if count <= limits::PIECES {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("a world can have at most {} pieces", limits::PIECES)))
}

impl Loader {
    pub fn new(options: WorldOptions) -> Result<Self, Error> {
        Ok(Self {
            counters: Counters { last_id: 0, time: validate::finite("time", options.time)?, random: options.seed },
            provenance: Provenance::default(),
            history: options.history,
            settings: Settings::new(options)?,
            pieces: Slab::default(),
            parties: FxHashSet::default(),
            archetypes: FxHashMap::default(),
            to_host: Vec::new(),
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The one archetype of an item as this kind. The item need not be in the catalog.
    pub fn archetype(&mut self, item: &Arc<Item>, kind: Kind) -> Arc<Archetype> {
        let known = self.archetypes.entry((item.key.clone(), kind));
        known.or_insert_with(|| self.settings.archetype_of(item, kind)).clone()
    }

    /// Pieces load fastest when those of one party share the copy that this gives.
    pub fn party(&mut self, party: Party) -> Result<Arc<Party>, Error> {
        party.validate()?;
        let shared = self.parties.get(&party).cloned().unwrap_or_else(|| Arc::new(party));
        self.parties.insert(shared.clone());
        Ok(shared)
    }

    /// Says how many pieces will follow, so that too many are refused at once.
    pub fn expect(&mut self, count: usize) -> Result<(), Error> {
        check_count(self.pieces.len().saturating_add(count))
    }

    /// Adds a piece with the host that it names. If that turns out not to exist, one is looked for.
    pub fn add(&mut self, piece: Piece) -> Result<(), Error> {
        check_count(self.pieces.len() + 1)?;
        piece.validate()?;
        if self.pieces.contains(piece.id) {
            return Err(Error::invalid(format!("id {} is used twice", piece.id)));
        }
        self.counters.last_id = self.counters.last_id.max(piece.id);
        self.pieces.insert(piece);
        Ok(())
    }

    /// Adds a piece whose host is to be worked out from geometry.
    pub fn add_unhosted(&mut self, piece: Piece) -> Result<(), Error> {
        let needs_host = (piece.kind() == Kind::Barricade).then_some(piece.id);
        self.add(piece)?;
        self.to_host.extend(needs_host);
        Ok(())
    }

    pub fn finish(self) -> World {
        let Self { counters, provenance, settings, pieces, history, mut to_host, .. } = self;
        let store = Store::from(pieces);
        to_host.extend(store.hosted_by_nothing());
        to_host.sort_unstable();
        let (settings, provenance) = (Arc::new(settings), Arc::new(provenance));
        let mut state = State { settings, store, counters, provenance, schedule: Default::default() };
        state.find_hosts(&to_host);
        World::around(Arc::new(state), history)
    }
}

impl World {
    /// Refuses to grow past the limit.
    pub(super) fn check_room(&self) -> Result<(), Error> {
        check_count(self.len() + 1)
    }
}
