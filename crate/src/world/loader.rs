use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::History;
use super::hosts::HostSearch;
use super::store::Slab;
use super::{Counters, Party, Piece, PieceId, Provenance, Settings, State, Template, WorldOptions, Writer};
use crate::catalog::{Definition, Item, Kind};
use crate::limits::{check_piece_count, check_stored_bytes};
use crate::{Error, validate};

/// Makes a world from pieces that were stored. It checks that they are sound, but not that they could be placed.
pub(crate) struct Loader {
    /// The last id is raised to that of the highest piece.
    pub counters: Counters,
    pub provenance: Provenance,
    pub settings: Settings,
    pieces: Slab,
    parties: FxHashSet<Arc<Party>>,
    history: usize,
    templates: FxHashMap<(String, Kind), Arc<Template>>,
    to_host: Vec<PieceId>,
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
            templates: FxHashMap::default(),
            to_host: Vec::new(),
        })
    }

    /// The one template of an item as this kind. The item need not be in the catalog.
    pub fn template(&mut self, item: &Arc<Item>, kind: Kind) -> Arc<Template> {
        let make = || {
            let listed = self.settings.catalog.definition(&item.key).filter(|listed| listed.item == *item);
            self.settings.template_of(&listed.unwrap_or_else(|| Definition::from(item.clone())), kind)
        };
        self.templates.entry((item.key.clone(), kind)).or_insert_with(make).clone()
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
        check_piece_count(self.pieces.len().saturating_add(count))
    }

    /// Adds a piece with the host that it names. If that turns out not to exist, one is looked for.
    #[inline(always)]
    pub fn add(&mut self, piece: Piece) -> Result<(), Error> {
        self.admit(&piece)?;
        self.pieces.add(piece);
        Ok(())
    }

    fn admit(&mut self, piece: &Piece) -> Result<(), Error> {
        check_piece_count(self.pieces.len() + 1)?;
        piece.validate()?;
        if self.pieces.contains(piece.id) {
            return Err(Error::invalid(format!("id {} is used twice", piece.id)));
        }
        self.counters.last_id = self.counters.last_id.max(piece.id);
        Ok(())
    }

    /// Adds a piece whose host is to be worked out from geometry.
    pub fn add_unhosted(&mut self, piece: Piece) -> Result<(), Error> {
        let needs_host = (piece.kind() == Kind::Barricade).then_some(piece.id);
        self.add(piece)?;
        self.to_host.extend(needs_host);
        Ok(())
    }

    /// Refuses a world that would be too large to load again, once saved.
    pub fn finish(self) -> Result<Writer, Error> {
        let writer = self.finish_any_size();
        check_stored_bytes(writer.most_stored_bytes()).map(|()| writer)
    }

    /// For a blob, which has shown that it fits.
    pub fn finish_any_size(self) -> Writer {
        let Self { counters, provenance, settings, pieces, history, mut to_host, .. } = self;
        let mut state = State::new(settings, pieces, counters, provenance);
        to_host.extend(state.store.with_missing_hosts());
        to_host.sort_unstable();
        for id in to_host {
            let Some(piece) = state.get(id) else { continue };
            let host = HostSearch::new(&state, piece).best(None);
            if host != piece.host {
                let mut piece = piece.clone();
                piece.host = host;
                state.store.set(id, Some(piece));
            }
        }
        Writer::new(Arc::new(state), Arc::new(History::new(history)))
    }
}
