use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::names::named_enum;
use crate::{Error, validate};

named_enum! {
    /// What sort of thing an owner is.
    OwnerType {
        Player = "player",
        Faction = "faction",
        Npc = "npc",
        System = "system",
    }
}

/// Whose a piece is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Owner {
    /// What sort of owner it is.
    #[serde(rename = "type")]
    pub kind: OwnerType,
    /// Not empty. A string, since a Steam id doesn't fit a JavaScript number.
    pub id: String,
}

impl Owner {
    /// The player with this id.
    pub fn player(id: impl Into<String>) -> Self {
        Self { kind: OwnerType::Player, id: id.into() }
    }

    /// The faction with this id.
    pub fn faction(id: impl Into<String>) -> Self {
        Self { kind: OwnerType::Faction, id: id.into() }
    }

    /// Checks an owner that came from outside.
    pub fn validate(&self) -> Result<(), Error> {
        validate::name("owner.id", &self.id)
    }
}

/// A piece's owner and group. A world keeps one copy of each pair.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Party {
    /// Whose it is.
    pub owner: Option<Owner>,
    /// Who else has access.
    pub group: Option<String>,
}

impl Party {
    /// Checks a party that came from outside.
    pub fn validate(&self) -> Result<(), Error> {
        self.owner.as_ref().map_or(Ok(()), Owner::validate)?;
        self.group.as_deref().map_or(Ok(()), |group| validate::name("group", group))
    }
}

/// Who gives a command. Without one the caller is trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Actor {
    /// What sort of actor it is.
    #[serde(rename = "type")]
    pub kind: OwnerType,
    /// Not empty.
    pub id: String,
    /// The group it is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "string | null"))]
    pub group: Option<String>,
    /// Where it stands. Without this, reach doesn't apply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Vec3>,
    /// An editor has access to everything, and ignores reach and claims.
    #[serde(skip)]
    pub editor: bool,
}

impl From<Owner> for Actor {
    fn from(Owner { kind, id }: Owner) -> Self {
        Self { kind, id, group: None, position: None, editor: false }
    }
}

impl Actor {
    /// The player with this id, in no group and at no position.
    pub fn player(id: impl Into<String>) -> Self {
        Owner::player(id).into()
    }

    /// Its identity.
    pub fn owner(&self) -> Owner {
        Owner { kind: self.kind, id: self.id.clone() }
    }

    /// What a piece that it places gets.
    pub fn party(&self) -> Party {
        Party { owner: Some(self.owner()), group: self.group.clone() }
    }

    /// Whether it is the owner, is in the same group, or is in the owning faction.
    pub fn has_access(&self, party: &Party) -> bool {
        let owns = party.owner.as_ref().is_some_and(|owner| self.stands_for(owner));
        self.editor || owns || (self.group.is_some() && self.group == party.group)
    }

    /// Whether it is this owner, or is in this faction.
    pub(super) fn stands_for(&self, owner: &Owner) -> bool {
        (owner.kind == self.kind && owner.id == self.id)
            || (owner.kind == OwnerType::Faction && self.group.as_ref() == Some(&owner.id))
    }

    /// Checks an actor that came from outside.
    pub fn validate(&self) -> Result<(), Error> {
        validate::name("by.id", &self.id)?;
        self.group.as_deref().map_or(Ok(()), |group| validate::name("by.group", group))?;
        self.position.map_or(Ok(()), |position| validate::point("by.position", position).map(drop))
    }
}
