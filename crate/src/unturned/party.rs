//! Owners and groups as the game numbers them. 0 is none.

use std::sync::Arc;

use crate::world::{Owner, Party};

pub(super) fn name_of(number: u64) -> Option<String> {
    (number != 0).then(|| number.to_string())
}

pub(super) fn party_of((owner, group): (u64, u64)) -> Arc<Party> {
    Arc::new(Party { owner: name_of(owner).map(Owner::player), group: name_of(group) })
}

pub(super) fn owner_of(party: &Party) -> Option<&String> {
    party.owner.as_ref().map(|owner| &owner.id)
}
