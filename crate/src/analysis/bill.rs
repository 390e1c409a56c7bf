//! What pieces cost, down to raw supplies.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::Error;
use crate::catalog::{Catalog, Recipe};
use crate::sorting::highest_first;
use crate::world::{Piece, PieceId, World};

/// So many of one thing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct BillLine {
    /// Its key.
    pub item: String,
    /// The name that players see.
    pub name: String,
    /// A whole number.
    pub count: f64,
}

/// Some things, and what it takes to craft them. Each list has its highest count first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Bill {
    /// The things themselves.
    pub pieces: Vec<BillLine>,
    /// The raw supplies for all that have a recipe. Crafting is done in whole batches, whose leftovers are shared.
    pub supplies: Vec<BillLine>,
    /// Those of `pieces` that `supplies` leaves out.
    pub without_recipe: Vec<BillLine>,
}

/// The bill for these pieces, or else for the whole world.
pub fn bill_of_materials(world: &World, ids: Option<&[PieceId]>) -> Result<Bill, Error> {
    Ok(Bill::of_pieces(world.catalog(), &super::chosen(world, ids)?))
}

/// Counts by key, in the order of their first mention.
#[derive(Default)]
pub(super) struct Tally {
    lines: Vec<BillLine>,
    places: FxHashMap<String, usize>,
}

impl Tally {
    pub fn add(&mut self, key: &str, name: &str, count: f64) {
        let place = self.places.get(key).copied().unwrap_or_else(|| {
            self.places.insert(key.to_owned(), self.lines.len());
            self.lines.push(BillLine { item: key.to_owned(), name: name.to_owned(), count: 0.0 });
            self.lines.len() - 1
        });
        self.lines[place].count += count;
    }

    fn take(&mut self, key: &str) -> f64 {
        self.places.get(key).map_or(0.0, |&place| std::mem::take(&mut self.lines[place].count))
    }

    fn into_lines(mut self) -> Vec<BillLine> {
        self.lines.retain(|line| line.count > 0.0);
        highest_first(self.lines, |line| line.count as f32)
    }
}

impl Bill {
    pub(super) fn of_pieces(catalog: &Catalog, pieces: &[&Piece]) -> Self {
        let mut tally = Tally::default();
        pieces.iter().for_each(|piece| tally.add(&piece.item().key, piece.item().label(), 1.0));
        Self::of(catalog, tally)
    }

    pub(super) fn of(catalog: &Catalog, things: Tally) -> Self {
        let pieces = things.into_lines();
        let (mut needed, mut without_recipe) = (Tally::default(), Vec::new());
        for line in &pieces {
            match recipe_of(catalog, &line.item) {
                Some(_) => needed.add(&line.item, &line.name, line.count),
                None => without_recipe.push(line.clone()),
            }
        }
        for (key, recipe) in crafting_order(catalog, &pieces).into_iter().rev() {
            let batches = (needed.take(key) / f64::from(recipe.makes.max(1))).ceil();
            for (input, &count) in recipe.inputs.iter().filter(|(_, count)| **count > 0) {
                needed.add(input, name_of(catalog, input), batches * f64::from(count));
            }
        }
        Self { pieces, supplies: needed.into_lines(), without_recipe }
    }
}

/// All that is crafted on the way to these things, ingredients first. Each comes once, so a ring of recipes ends
/// where it closes, and what is needed there counts as raw.
fn crafting_order<'a>(catalog: &'a Catalog, things: &'a [BillLine]) -> Vec<(&'a str, &'a Recipe)> {
    let (mut order, mut seen) = (Vec::new(), FxHashMap::<String, usize>::default());
    let mut waiting: Vec<(&str, bool)> = things.iter().map(|line| (line.item.as_str(), false)).collect();
    while let Some((key, has_inputs)) = waiting.pop() {
        let Some(recipe) = recipe_of(catalog, key) else { continue };
        if has_inputs {
            order.push((key, recipe));
        } else if seen.insert(key.to_owned(), 0).is_none() {
            waiting.push((key, true));
            waiting.extend(recipe.inputs.keys().map(|input| (input.as_str(), false)));
        }
    }
    order
}

fn recipe_of<'a>(catalog: &'a Catalog, key: &str) -> Option<&'a Recipe> {
    let recipe = catalog.get(key).map_or_else(|| catalog.supply(key)?.recipe.as_ref(), |item| item.recipe.as_ref());
    recipe.filter(|recipe| !recipe.inputs.is_empty())
}

fn name_of<'a>(catalog: &'a Catalog, key: &'a str) -> &'a str {
    catalog.get(key).map(|item| item.label()).or_else(|| catalog.supply(key)?.name.as_deref()).unwrap_or(key)
}
