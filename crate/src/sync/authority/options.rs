use crate::catalog::named_enum;
use crate::world::Command;

named_enum! {
    /// A command that most games decide on the server, but that a host can let every client give.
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
    /// For each connection, in bursts of four seconds' worth. Default: 50.
    pub requests_per_second: f64,
}

impl Default for AuthorityOptions {
    fn default() -> Self {
        Self { interest: Interest::Regions(2), allow: Vec::new(), trust_position: false, requests_per_second: 50.0 }
    }
}

impl AuthorityOptions {
    /// Whether a client that is no editor may give this command.
    pub(super) fn permits(&self, command: &Command) -> bool {
        match command {
            Command::Place(_) | Command::PlaceAll { .. } | Command::Salvage { .. } | Command::SetData { .. } => true,
            Command::Move { .. } => self.allow.contains(&Allowed::Move),
            Command::Repair { .. } => self.allow.contains(&Allowed::Repair),
            Command::Damage { .. } => self.allow.contains(&Allowed::Damage),
            _ => false,
        }
    }
}
