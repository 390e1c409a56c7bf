//! A piece of one world, as another's catalog and version of the save would have it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::catalog::{Definition, Item, ItemId, Kind};
use crate::unturned::game::{Layout, Storage, convert_state, holds_items, upgrade_if_old};
use crate::unturned::inside::{build_of, state_version};
use crate::world::{Piece, Template, World};

pub(super) struct Translator<'a> {
    from: &'a World,
    into: &'a World,
    templates: FxHashMap<(&'a str, Kind), Arc<Template>>,
    /// The build bytes that `into` has for its items. Older saves have none, and an unknown item has no other source.
    builds: FxHashMap<&'a str, u8>,
    /// States that may be laid out wrongly for `into`.
    pub unconverted: usize,
    /// Storages whose items `into` cannot turn.
    pub unturned: usize,
}

impl<'a> Translator<'a> {
    pub fn new(from: &'a World, into: &'a World) -> Self {
        let builds = into.pieces().filter_map(|piece| Some((piece.item().key.as_str(), piece.details().build?)));
        Self { from, into, templates: FxHashMap::default(), builds: builds.collect(), unconverted: 0, unturned: 0 }
    }

    pub fn translate(&mut self, original: &'a Piece) -> Piece {
        let (mut piece, into) = (original.clone(), self.into);
        let template = self.templates.entry((&original.item().key, original.kind())).or_insert_with(|| {
            into.state().settings.template_of(&definition_in(into, &original.template), original.kind())
        });
        piece.set_template(template.clone());
        if let Some(state) = &original.details().state {
            // The original's definition says what the bytes are, also where the other world lacks it.
            let defined = original.archetype.build().filter(|_| !original.item().is_guess()).map(|it| it as u8);
            let build = original.details().build.or(defined).or(self.builds.get(piece.item().key.as_str()).copied());
            piece.edit_details(|details| details.build = build);
            let converted = self.convert(&piece, state);
            piece.edit_details(|details| details.state = Some(converted));
        }
        piece
    }

    fn convert(&mut self, piece: &Piece, state: &[u8]) -> Vec<u8> {
        let latest = Layout::latest(Kind::Barricade).version;
        let versions = [self.from, self.into].map(|world| state_version(world).unwrap_or(latest));
        let Some(build) = build_of(piece, versions[0]).filter(|&build| holds_items(build)) else { return state.into() };
        let upgraded = state_version(self.from).is_none().then(|| upgrade_if_old(state, build)).flatten();
        let state = upgraded.as_deref().unwrap_or(state);
        self.unturned +=
            usize::from(Storage::read(state, versions[0]).is_some_and(|it| it.loses_turns_in(versions[1])));
        convert_state(state, build, versions).unwrap_or_else(|| {
            self.unconverted += 1;
            state.into()
        })
    }
}

/// Two servers' mods can give one key to different items, so an item that has the game's ids goes by those.
fn definition_in(world: &World, template: &Template) -> Definition {
    let (catalog, item) = (world.catalog(), &template.item);
    let found = match ItemId::of(item).next() {
        Some(id) => catalog.by_id(id),
        None => catalog.get(&item.key),
    };
    found.and_then(|found| catalog.definition(&found.key)).unwrap_or_else(|| match ItemId::of(item).next() {
        Some(id) if catalog.get(&item.key).is_some() => {
            Arc::new(Item { legacy_id: item.legacy_id, ..id.unknown() }).into()
        }
        _ => template.definition(),
    })
}
