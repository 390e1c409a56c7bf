use std::cell::{Cell, RefCell};

use js_sys::Function;

use crate::names::named_enum;
use crate::world::{Subscription, World};

named_enum! {
    /// A command that hooks can change or veto.
    HookName {
        Place = "place",
        Damage = "damage",
        Repair = "repair",
        Salvage = "salvage",
        Move = "move",
        SetData = "setData",
        Use = "use",
        Upgrade = "upgrade",
        Commit = "commit",
    }
}

/// What a handle shares with the hooks inside its world.
#[derive(Default)]
pub struct Callbacks {
    /// For each name, a function that runs all its hooks and returns the message of a veto.
    pub by_name: RefCell<[Option<Function>; HookName::ALL.len()]>,
    pub is_installed: Cell<bool>,
    /// A function that runs all the conditions, likewise.
    pub conditions: RefCell<Option<Function>>,
    /// By which the world knows that function, while it asks it.
    pub condition: Cell<Option<Subscription>>,
    /// The world is borrowed for the command, so hooks read a fork of it, which costs nothing.
    pub lent: RefCell<Option<World>>,
    /// Whether that world can undo and redo, since a fork has no history.
    pub lent_history: Cell<(bool, bool)>,
}
