use rustc_hash::FxHashSet;

use crate::names::named_enum;
use crate::world::CommandName;

named_enum! {
    /// A command that most games decide on the server, but that a host can let every client give.
    /// [`Authority::allow`](super::Authority::allow) takes any other.
    Allowed {
        Move = "move",
        Repair = "repair",
        Damage = "damage",
    }
}

/// How far a client sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    /// This many regions each way from the one that it stands in.
    Regions(u16),
    /// The whole world.
    All,
}

/// How to set up an [`Authority`](super::Authority).
#[derive(Clone, Debug, PartialEq)]
pub struct AuthorityOptions {
    /// Default: 2 regions, a 5 × 5 block.
    pub interest: Interest,
    /// What clients may do besides placing, salvaging and setting data.
    pub allow: Vec<Allowed>,
    /// Whether a client may say where it looks. Its reach still counts from where the host says it stands.
    pub trust_position: bool,
    /// For each player, in bursts of four seconds' worth. A request that is much work counts as many. Default: 50.
    pub requests_per_second: f64,
}

impl Default for AuthorityOptions {
    fn default() -> Self {
        Self { interest: Interest::Regions(2), allow: Vec::new(), trust_position: false, requests_per_second: 50.0 }
    }
}

impl AuthorityOptions {
    /// The commands that a client which is no editor may give.
    pub(super) fn permitted(&self) -> FxHashSet<CommandName> {
        let allowed = self.allow.iter().map(|allowed| match allowed {
            Allowed::Move => CommandName::Move,
            Allowed::Repair => CommandName::Repair,
            Allowed::Damage => CommandName::Damage,
        });
        [CommandName::Place, CommandName::PlaceAll, CommandName::Salvage, CommandName::SetData]
            .into_iter()
            .chain(allowed)
            .collect()
    }
}
