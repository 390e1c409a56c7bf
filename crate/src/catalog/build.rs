use glam::Vec3;

use crate::names::named_enum;

/// How far a [`Build::Claim`] reserves around its pivot.
pub(crate) const STOCK_CLAIM_RADIUS: f32 = 32.0;

named_enum! {
    /// What a barricade is, which decides where it can go. The numbers are those of Unturned's saves.
    Build {
        Fortification = "fortification",
        Barricade = "barricade",
        Door = "door",
        Gate = "gate",
        Bed = "bed",
        Ladder = "ladder",
        Storage = "storage",
        Farm = "farm",
        Torch = "torch",
        Campfire = "campfire",
        Spike = "spike",
        Wire = "wire",
        Generator = "generator",
        Spot = "spot",
        Safezone = "safezone",
        Freeform = "freeform",
        Sign = "sign",
        Vehicle = "vehicle",
        Claim = "claim",
        Beacon = "beacon",
        StorageWall = "storage_wall",
        BarrelRain = "barrel_rain",
        Oil = "oil",
        Cage = "cage",
        Shutter = "shutter",
        Tank = "tank",
        Charge = "charge",
        Sentry = "sentry",
        SentryFreeform = "sentry_freeform",
        Oven = "oven",
        Library = "library",
        Oxygenator = "oxygenator",
        Glass = "glass",
        Note = "note",
        Hatch = "hatch",
        Mannequin = "mannequin",
        Stereo = "stereo",
        SignWall = "sign_wall",
        Clock = "clock",
        BarricadeWall = "barricade_wall",
    }
}

named_enum! {
    /// A kind of opening that takes a barricade.
    SlotKind {
        Door = "door",
        Gate = "gate",
        Window = "window",
        Hatch = "hatch",
        Climb = "climb",
    }
}

/// The faces that a barricade can be put on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mount {
    /// Ground, floors and table tops.
    Level,
    /// The sides of things.
    Upright,
    /// Any face, ceilings included.
    Any,
}

impl Mount {
    /// Whether a face with this normal will do. A ramp is neither level nor upright.
    pub fn takes(self, normal: Vec3) -> bool {
        match self {
            Self::Level => normal.y >= 0.85,
            Self::Upright => normal.y.abs() <= 0.1,
            Self::Any => true,
        }
    }
}

impl Build {
    /// The kind of slot it goes in.
    pub fn slot(self) -> Option<SlotKind> {
        match self {
            Self::Door => Some(SlotKind::Door),
            Self::Gate => Some(SlotKind::Gate),
            Self::Shutter | Self::Glass | Self::Fortification => Some(SlotKind::Window),
            Self::Hatch => Some(SlotKind::Hatch),
            Self::Ladder => Some(SlotKind::Climb),
            _ => None,
        }
    }

    /// The faces it can be put on, or `None` if it only goes in a slot.
    pub fn mount(self) -> Option<Mount> {
        match self {
            Self::Ladder => Some(Mount::Level),
            _ if self.slot().is_some() => None,
            Self::Torch | Self::Cage | Self::StorageWall | Self::SignWall | Self::BarricadeWall => Some(Mount::Upright),
            Self::Charge | Self::Clock | Self::Note | Self::Freeform => Some(Mount::Any),
            _ => Some(Mount::Level),
        }
    }

    /// Whether it swings open. Unturned models these standing up, and everything else lying on its back.
    pub fn is_hinged(self) -> bool {
        matches!(self, Self::Door | Self::Gate | Self::Shutter | Self::Hatch)
    }
}
