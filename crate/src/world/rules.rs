use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Material;
use crate::catalog::{Kind, Tier};
use crate::grid::Grid;
use crate::names::named_enum;
use crate::sections::extras;
use crate::{Error, validate};

const DAY: f64 = 86_400.0;

named_enum! {
    /// A set of rules to start from.
    Preset {
        Survival = "survival",
        Vanilla = "vanilla",
        Lattice = "lattice",
    }
}

named_enum! {
    /// Which pieces decay.
    DecayScope {
        All = "all",
        OnObstacles = "onObstacles",
    }
}

named_enum! {
    /// Whether the structures of a kit may lie in or cut through each other.
    #[non_exhaustive]
    Overlap {
        Joints = "joints",
        Free = "free",
    }
}

extras! {
    /// The rest of a world's rules. [`Rules`] cannot get new fields, so they go here. JavaScript sees the two as one object.
    RuleExtras {
        /// The most claims that actors may build for one owner. Default: no limit.
        #[cfg_attr(feature = "wasm", tsify(type = "number | null"))]
        1 => max_claims: Option<u32>,
        /// The most pieces that actors may build for one owner. Default: no limit.
        #[cfg_attr(feature = "wasm", tsify(type = "number | null"))]
        2 => max_pieces: Option<u32>,
        /// With `free`, only twins are refused. Default: `joints`.
        3 => overlap: Option<Overlap>,
        /// Graded stability, by the `material` of items. Any other passes support on without loss. Default: off.
        #[cfg_attr(feature = "wasm", tsify(type = "Record<string, Material> | null"))]
        4 => stability: Option<BTreeMap<String, Material>>,
    }
}

impl RuleExtras {
    pub(crate) fn checked(self) -> Result<Self, Error> {
        self.stability.as_ref().map_or(Ok(()), Material::validate_all).map(|()| self)
    }
}

/// The rules of a world. They deserialize from a preset and what differs from it.
///
/// ```
/// use basewright::world::Rules;
///
/// let rules: Rules = serde_json::from_str(r#"{ "preset": "vanilla", "reach": 8, "decay": null }"#)?;
/// assert_eq!((rules.collapse, rules.reach, rules.structures.decay), (false, 8.0, None));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "BaseRules"))]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    /// What they started from. Under `lattice`, every corner must be on the lattice. Under `vanilla`, surfaces, claims,
    /// blasts and decay work as they do in Unturned.
    pub preset: Preset,
    /// The size of a cell.
    pub grid: Grid,
    /// Whether structures fall when they lose their last path to a floor.
    pub collapse: bool,
    /// Whether barricades go with their host.
    pub drop_hosted: bool,
    /// How far from its position an actor can work.
    pub reach: f64,
    /// Damage and decay of structures.
    #[cfg_attr(feature = "wasm", tsify(type = "FullKindRules"))]
    pub structures: KindRules,
    /// Damage and decay of barricades.
    #[cfg_attr(feature = "wasm", tsify(type = "FullKindRules"))]
    pub barricades: KindRules,
}

/// The rules that can differ between structures and barricades.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null, rename = "FullKindRules"))]
pub struct KindRules {
    /// What damage is multiplied by, for each tier.
    pub armor: Armor,
    /// What damage is multiplied by, for each class of weapon.
    pub weapons: WeaponRules,
    /// Nothing decays without it.
    pub decay: Option<Decay>,
}

/// Damage multipliers by armor tier.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Armor {
    /// Wood, and most barricades.
    pub low: f64,
    /// Brick.
    pub medium: f64,
    /// Metal.
    pub high: f64,
    /// The vault door.
    pub vault: f64,
}

/// Multipliers by class of weapon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WeaponRules {
    /// Damage by light guns.
    pub light: f64,
    /// Damage by heavy guns.
    pub heavy: f64,
    /// Damage by melee weapons.
    pub melee: f64,
    /// Repairs by melee tools.
    pub melee_repair: f64,
}

/// How inactive pieces lose health.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Decay {
    /// Seconds of inactivity before it starts.
    pub after: f64,
    /// Seconds in which a piece loses its maximum; 0 is all at once.
    pub over: f64,
    /// Which pieces decay.
    pub scope: DecayScope,
}

impl Default for Rules {
    fn default() -> Self {
        Preset::Survival.into()
    }
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        let vanilla = preset == Preset::Vanilla;
        let (medium, vault, over) = if vanilla { (0.5, 0.5, 0.0) } else { (0.75, 0.25, 3.0 * DAY) };
        let both = KindRules {
            armor: Armor { low: 1.0, medium, high: 0.5, vault },
            weapons: WeaponRules { light: 1.0, heavy: 1.0, melee: 1.0, melee_repair: 1.0 },
            decay: Some(Decay { after: 7.0 * DAY, over, scope: DecayScope::All }),
        };
        Self {
            preset,
            grid: if preset == Preset::Lattice { Grid::LATTICE } else { Grid::default() },
            collapse: !vanilla,
            drop_hosted: !vanilla,
            reach: 16.0,
            structures: both,
            barricades: both,
        }
    }
}

impl Rules {
    pub(crate) fn is_vanilla(&self) -> bool {
        self.preset == Preset::Vanilla
    }

    /// The rules for one kind of piece.
    pub fn of(&self, kind: Kind) -> &KindRules {
        match kind {
            Kind::Structure => &self.structures,
            Kind::Barricade => &self.barricades,
        }
    }

    /// Checks rules that came from outside.
    pub fn validate(&self) -> Result<(), Error> {
        validate::between("rules.grid.edge", self.grid.edge, 1.0, 48.0)?;
        validate::between("rules.grid.storey", self.grid.storey, 1.0, 48.0)?;
        validate::non_negative("rules.reach", self.reach)?;
        self.structures.validate("rules.structures")?;
        self.barricades.validate("rules.barricades")
    }
}

impl KindRules {
    pub(crate) fn validate(&self, path: &str) -> Result<(), Error> {
        let Self { armor, weapons, decay } = self;
        let fields = [
            ("armor.low", armor.low),
            ("armor.medium", armor.medium),
            ("armor.high", armor.high),
            ("armor.vault", armor.vault),
            ("weapons.light", weapons.light),
            ("weapons.heavy", weapons.heavy),
            ("weapons.melee", weapons.melee),
            ("weapons.meleeRepair", weapons.melee_repair),
            ("decay.after", decay.map_or(0.0, |decay| decay.after)),
            ("decay.over", decay.map_or(0.0, |decay| decay.over)),
        ];
        for (field, value) in fields {
            validate::non_negative(field, value).map_err(|error| Error::invalid(format!("{path}.{error}")))?;
        }
        Ok(())
    }
}

impl Armor {
    /// The multiplier of a tier. An item without one is `low`.
    pub fn of(&self, tier: Option<Tier>) -> f64 {
        match tier.unwrap_or(Tier::Low) {
            Tier::Low => self.low,
            Tier::Medium => self.medium,
            Tier::High => self.high,
            Tier::Vault => self.vault,
        }
    }
}
