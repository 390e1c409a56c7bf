//! Rules as people write them: a preset, and what differs from it.

use serde::{Deserialize, Deserializer, de};

use super::{Decay, DecayScope, KindRules, Preset, Rules};
use crate::Error;
use crate::encoding::present;

/// `armor`, `weapons` and `decay` apply to both kinds of piece, unless `structures` or `barricades` overrides them.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, default, rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", tsify(rename = "RuleOverrides"))]
pub struct RuleOverrides {
    preset: Option<Preset>,
    grid: GridOverrides,
    collapse: Option<bool>,
    drop_hosted: Option<bool>,
    reach: Option<f64>,
    armor: ArmorOverrides,
    weapons: WeaponOverrides,
    #[serde(deserialize_with = "present")]
    #[cfg_attr(feature = "wasm", tsify(type = "DecayOverrides | null"))]
    decay: Option<Option<DecayOverrides>>,
    #[cfg_attr(feature = "wasm", tsify(type = "KindRules"))]
    structures: KindOverrides,
    #[cfg_attr(feature = "wasm", tsify(type = "KindRules"))]
    barricades: KindOverrides,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, default)]
pub struct GridOverrides {
    edge: Option<f64>,
    storey: Option<f64>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, default)]
#[cfg_attr(feature = "wasm", tsify(rename = "KindRules"))]
pub struct KindOverrides {
    armor: ArmorOverrides,
    weapons: WeaponOverrides,
    #[serde(deserialize_with = "present")]
    #[cfg_attr(feature = "wasm", tsify(type = "DecayOverrides | null"))]
    decay: Option<Option<DecayOverrides>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, default)]
pub struct ArmorOverrides {
    low: Option<f64>,
    medium: Option<f64>,
    high: Option<f64>,
    vault: Option<f64>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, default, rename_all = "camelCase")]
pub struct WeaponOverrides {
    light: Option<f64>,
    heavy: Option<f64>,
    melee: Option<f64>,
    melee_repair: Option<f64>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, default)]
pub struct DecayOverrides {
    after: Option<f64>,
    over: Option<f64>,
    scope: Option<DecayScope>,
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return RuleOverrides::deserialize(deserializer)?.resolve(Preset::Survival).map_err(de::Error::custom);
        }
        // A format without names holds every field, as `Serialize` wrote them.
        let (preset, grid, collapse, drop_hosted, reach, structures, barricades) =
            Deserialize::deserialize(deserializer)?;
        let rules = Self { preset, grid, collapse, drop_hosted, reach, structures, barricades };
        rules.validate().map(|()| rules).map_err(de::Error::custom)
    }
}

fn set<T>(rule: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *rule = value;
    }
}

impl RuleOverrides {
    /// `fallback` is the preset to start from if these name none.
    pub fn resolve(self, fallback: Preset) -> Result<Rules, Error> {
        let mut rules = Rules::from(self.preset.unwrap_or(fallback));
        set(&mut rules.grid.edge, self.grid.edge);
        set(&mut rules.grid.storey, self.grid.storey);
        set(&mut rules.collapse, self.collapse);
        set(&mut rules.drop_hosted, self.drop_hosted);
        set(&mut rules.reach, self.reach);

        let usual_decay = rules.structures.decay;
        let shared = KindOverrides { armor: self.armor, weapons: self.weapons, decay: self.decay };
        let both = shared.apply(rules.structures, usual_decay);
        both.validate("rules")?;
        rules.structures = self.structures.apply(both, usual_decay);
        rules.barricades = self.barricades.apply(both, usual_decay);
        rules.validate()?;
        Ok(rules)
    }
}

impl KindOverrides {
    fn apply(self, mut rules: KindRules, usual_decay: Option<Decay>) -> KindRules {
        set(&mut rules.armor.low, self.armor.low);
        set(&mut rules.armor.medium, self.armor.medium);
        set(&mut rules.armor.high, self.armor.high);
        set(&mut rules.armor.vault, self.armor.vault);
        set(&mut rules.weapons.light, self.weapons.light);
        set(&mut rules.weapons.heavy, self.weapons.heavy);
        set(&mut rules.weapons.melee, self.weapons.melee);
        set(&mut rules.weapons.melee_repair, self.weapons.melee_repair);
        if let Some(decay) = self.decay {
            rules.decay = decay.zip(rules.decay.or(usual_decay)).map(|(changes, mut decay)| {
                set(&mut decay.after, changes.after);
                set(&mut decay.over, changes.over);
                set(&mut decay.scope, changes.scope);
                decay
            });
        }
        rules
    }
}
