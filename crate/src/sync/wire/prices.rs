//! The price of a request. Both ends can work out that of plain placements, so only another is sent.

use super::Request;
use crate::catalog::Catalog;
use crate::world::{Charge, Command, Price};

/// The keys of the items that a request asks to place.
#[derive(Debug, Default)]
pub struct Order(Vec<String>);

impl Order {
    pub fn of(request: &Request) -> Self {
        let Request::Run(commands) = request else { return Self::default() };
        let placements = commands.iter().flat_map(|command| match command {
            Command::Place(placement) => std::slice::from_ref(placement),
            Command::PlaceAll { placements, .. } => placements,
            _ => &[],
        });
        Self(placements.map(|placement| placement.item.clone()).collect())
    }

    pub fn usual_price(&self, catalog: &Catalog) -> Price {
        let items = self.0.iter().filter_map(|key| catalog.get(key));
        Price::of(&items.map(|item| Charge::Cost(item.clone(), 1.0)).collect::<Vec<_>>())
    }
}
