use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::catalog::Item;

/// Keeps a sum such as 3 × ⅓ from being rounded past the whole number that it is.
const ROUNDING: f64 = 1e-7;

/// A number of one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Stack {
    /// Its key.
    pub item: String,
    /// How many.
    pub count: u32,
}

/// What a step takes and gives. Each list is in the order of its keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Price {
    /// For what was placed, upgraded and repaired, summed and rounded up.
    pub cost: Vec<Stack>,
    /// For what was salvaged, summed and rounded down.
    pub refund: Vec<Stack>,
}

/// One command's part of a price.
pub(crate) enum Charge {
    /// This share of an item.
    Cost(Arc<Item>, f64),
    /// A whole piece, taken apart.
    Refund(Arc<Item>),
    /// One of the item with this key.
    Scrap(String),
}

type Sums<'a> = BTreeMap<&'a str, f64>;

fn add_inputs<'a>(sums: &mut Sums<'a>, item: &'a Item, share: f64) {
    let Some(recipe) = &item.recipe else { return *sums.entry(&item.key).or_default() += share };
    for (input, &count) in &recipe.inputs {
        *sums.entry(input).or_default() += share * f64::from(count) / f64::from(recipe.makes.max(1));
    }
}

fn stacks(sums: Sums, round: fn(f64) -> f64) -> Vec<Stack> {
    let all = sums.into_iter().map(|(item, sum)| Stack { item: item.to_owned(), count: round(sum) as u32 });
    all.filter(|stack| stack.count > 0).collect()
}

impl Price {
    pub(crate) fn of<'a>(charges: impl IntoIterator<Item = &'a Charge>) -> Self {
        let (mut cost, mut refund) = (Sums::new(), Sums::new());
        for charge in charges {
            match charge {
                Charge::Cost(item, share) => add_inputs(&mut cost, item, *share),
                Charge::Refund(item) => add_inputs(&mut refund, item, 1.0),
                Charge::Scrap(key) => *refund.entry(key).or_default() += 1.0,
            }
        }
        Self {
            cost: stacks(cost, |sum| (sum - ROUNDING).ceil()),
            refund: stacks(refund, |sum| (sum + ROUNDING).floor()),
        }
    }

    /// Whether it takes and gives nothing.
    pub fn is_empty(&self) -> bool {
        self.cost.is_empty() && self.refund.is_empty()
    }
}
