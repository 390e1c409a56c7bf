//! The settings that are about building, and the rules that they give.

use crate::unturned::text::Node;
use crate::world::{Decay, KindRules, Preset, Rules};

pub(super) const SECTIONS: [&str; 2] = ["Structures", "Barricades"];
pub(super) const DECAY_TIME: &str = "Decay_Time";
/// The keys of each section.
pub(super) const KEYS: [&str; 7] = [
    DECAY_TIME,
    "Armor_Lowtier_Multiplier",
    "Armor_Hightier_Multiplier",
    "Gun_Lowcal_Damage_Multiplier",
    "Gun_Highcal_Damage_Multiplier",
    "Melee_Damage_Multiplier",
    "Melee_Repair_Multiplier",
];

/// What a file sets, in the order of [`SECTIONS`] and [`KEYS`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Settings([[Option<f64>; KEYS.len()]; SECTIONS.len()]);

impl Settings {
    /// Asks for the value of each section's each key.
    pub fn collect(mut value_of: impl FnMut(&str, &str) -> Option<f64>) -> Self {
        Self(SECTIONS.map(|section| KEYS.map(|key| value_of(section, key))))
    }

    /// These, and the other's where these have none.
    pub fn or(mut self, other: Self) -> Self {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own = own.or(*other);
        }
        self
    }

    pub fn without_defaults(mut self) -> Self {
        let Rules { structures, barricades, .. } = Preset::Vanilla.into();
        for (section, mut rules) in self.0.iter_mut().zip([structures, barricades]) {
            let [decay_time, given @ ..] = section;
            decay_time.take_if(|time| rules.decay.is_some_and(|decay| decay.after == *time));
            for (value, default) in given.iter_mut().zip(multipliers(&mut rules)) {
                value.take_if(|value| value == default);
            }
        }
        self
    }

    pub fn rules(self) -> Rules {
        let mut all = Rules::from(Preset::Vanilla);
        for ([decay_time, given @ ..], rules) in self.0.into_iter().zip([&mut all.structures, &mut all.barricades]) {
            for (value, rule) in given.into_iter().zip(multipliers(rules)) {
                *rule = value.unwrap_or(*rule);
            }
            // The game has only two tiers.
            (rules.armor.medium, rules.armor.vault) = (rules.armor.high, rules.armor.high);
            if let (Some(after), Some(usual)) = (decay_time, rules.decay) {
                rules.decay = (after > 0.0).then_some(Decay { after, ..usual });
            }
        }
        all
    }
}

/// In the order of [`KEYS`].
fn multipliers(KindRules { armor, weapons, .. }: &mut KindRules) -> [&mut f64; 6] {
    [
        &mut armor.low,
        &mut armor.high,
        &mut weapons.light,
        &mut weapons.heavy,
        &mut weapons.melee,
        &mut weapons.melee_repair,
    ]
}

/// `None` for a value that cannot be read.
pub(super) fn value_of(key: &str, node: &Node) -> Option<f64> {
    if key == DECAY_TIME {
        return node.whole_number::<u32>().map(f64::from);
    }
    node.number().filter(|&number| number >= 0.0).map(f64::abs)
}
