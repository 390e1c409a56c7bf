//! Finding an item or some words in a save.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::listing::{in_pieces, in_vehicles};
use super::{Contents, Inside, ItemNames, Stash, Thing, count_contents};
use crate::sorting::highest_first;
use crate::unturned::base_numbers::BaseNumbers;
use crate::unturned::export::counted;
use crate::unturned::level::GameVehicle;
use crate::world::{PieceId, World};
use crate::{Error, Problem, validate};

/// What to search for: an item or a text.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Search {
    /// A legacy id, GUID, key or name. Failing those, every item whose name has these words.
    pub item: Option<String>,
    /// Words that a sign or a note must all have, in any order and letter case.
    pub text: Option<String>,
    /// From `Vehicles.dat`. They add their places and their trunks.
    #[cfg_attr(feature = "wasm", tsify(type = "readonly GameVehicle[]"))]
    pub vehicles: Vec<GameVehicle>,
}

/// What a search found. Each list has the largest count first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Found {
    /// The sum of the counts.
    pub total: u32,
    /// Each item that was found.
    pub items: Vec<Stash>,
    /// Where they are.
    pub matches: Vec<Match>,
    /// Whose those places are.
    pub holders: Vec<Holder>,
    /// The pieces that are that item themselves, ascending. They are in no count.
    pub placed: Vec<PieceId>,
    /// What could not be searched.
    pub problems: Vec<Problem>,
}

/// A thing that holds what was searched for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Match {
    /// What it is, where and whose.
    pub thing: Thing,
    /// The number of its base. None on a vehicle.
    pub base: Option<u32>,
    /// How many of the items it holds, or how often its text has the rarest of the words.
    pub count: u32,
    /// The items that were found in it.
    pub items: Vec<Stash>,
    /// The whole text that was found on it.
    pub text: Option<String>,
}

/// An owner's part of what was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Holder {
    /// None for what nobody owns.
    pub owner: Option<String>,
    /// The sum of the counts.
    pub count: u32,
    /// How many matches.
    pub places: u32,
}

/// Finds where a game save stores an item, or which of its signs have some words.
pub fn search_world(world: &World, search: &Search) -> Result<Found, Error> {
    let names = ItemNames::of(world.catalog());
    let wanted = Wanted::of(search, &names)?;
    let mut inside = in_pieces(world, &world.pieces().collect::<Vec<_>>(), &|contents| wanted.count_in(contents) > 0);
    let bases = if inside.is_empty() { BaseNumbers::default() } else { BaseNumbers::of(world)? };
    inside.extend(in_vehicles(world, &search.vehicles));

    let (mut matches, mut ids) = (Vec::new(), Vec::new());
    for Inside { thing, contents } in inside {
        let Some(contents) = contents.filter(|contents| wanted.count_in(contents) > 0) else { continue };
        ids.extend(wanted.items_in(&contents));
        let (count, items) = (wanted.count_in(&contents), names.stashes(wanted.items_in(&contents)));
        let text = if let Contents::Sign { text } = contents { Some(text) } else { None };
        matches.push(Match { base: thing.id.and_then(|id| bases.number_of(id)), thing, count, items, text });
    }
    let placed = world.pieces().filter(|piece| piece.item().legacy_id.is_some_and(|id| wanted.has(id)));
    Ok(Found {
        total: matches.iter().map(|it| it.count).sum(),
        items: names.stashes(ids),
        holders: holders_of(&matches),
        matches: highest_first(matches, |it| it.count as f32),
        placed: placed.map(|piece| piece.id).collect(),
        problems: unsearched(world),
    })
}

struct Wanted {
    /// Ascending.
    ids: Vec<u32>,
    /// In lower case.
    words: Vec<String>,
}

impl Wanted {
    fn of(search: &Search, names: &ItemNames) -> Result<Self, Error> {
        match (&search.item, search.text.as_deref().map(str::trim)) {
            (Some(item), None) => {
                validate::name("item", item)?;
                Ok(Self { ids: names.meant_by(item)?, words: Vec::new() })
            }
            (None, Some(text)) => {
                validate::name("text", text)?;
                Ok(Self { ids: Vec::new(), words: text.split_whitespace().map(str::to_lowercase).collect() })
            }
            _ => Err(Error::invalid("a search needs either an item or a text")),
        }
    }

    fn has(&self, id: u16) -> bool {
        self.ids.binary_search(&id.into()).is_ok()
    }

    fn items_in(&self, contents: &Contents) -> impl Iterator<Item = u16> {
        contents.items().iter().map(|item| item.id).filter(|&id| self.has(id))
    }

    fn count_in(&self, contents: &Contents) -> u32 {
        let Contents::Sign { text } = contents else { return self.items_in(contents).count() as u32 };
        let text = text.to_lowercase();
        self.words.iter().map(|word| text.matches(word.as_str()).count() as u32).min().unwrap_or(0)
    }
}

fn holders_of(matches: &[Match]) -> Vec<Holder> {
    let (mut holders, mut places) = (Vec::new(), FxHashMap::default());
    for Match { thing: Thing { owner, .. }, count, .. } in matches {
        let place = *places.entry(owner).or_insert(holders.len());
        if place == holders.len() {
            holders.push(Holder { owner: owner.clone(), count: 0, places: 0 });
        }
        holders[place].count += count;
        holders[place].places += 1;
    }
    highest_first(holders, |holder| holder.count as f32)
}

fn unsearched(world: &World) -> Vec<Problem> {
    let count = count_contents(world).unparsed as usize;
    let message = || format!("{} whose state doesn't parse could not be searched", counted(count, "barricade"));
    (count > 0).then(|| Problem::new(message())).into_iter().collect()
}
