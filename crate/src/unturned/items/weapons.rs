//! The charges, grenades and guns among item files that can hurt a base.

use rustc_hash::FxHashMap;

use super::armament::{Armament, Delivery, Factors};
use super::keys::Keys;
use super::loading::Loaded;
use crate::catalog::{Item, Weapon};

/// A gun counts with the magazine that it comes with.
pub(super) fn weapons_of(items: &[(&Loaded, &Item)], keys: &Keys) -> Vec<Weapon> {
    let armed: Vec<_> = items.iter().filter_map(|(file, item)| Some((*item, file.definition.armament?))).collect();
    let factors: FxHashMap<_, _> = armed.iter().map(|(item, armament)| (&item.key, armament.factors)).collect();
    let weapon = |&(item, Armament { damage, delivery, magazine, .. }): &(&Item, Armament)| {
        let own = magazine.and_then(|magazine| factors.get(&keys.resolve(magazine, &item.key)).copied());
        let Factors { bullet, rocket, radius } = own.unwrap_or(Factors { bullet: 1.0, rocket: 1.0, radius: 1.0 });
        let (times, radius) = match delivery {
            Delivery::None => return None,
            Delivery::Blast(range) => (1.0, Some(range as f32)),
            Delivery::Rocket(range) => (rocket, Some((range * radius) as f32)),
            Delivery::Bullet => (bullet, None),
        };
        let [structure_damage, barricade_damage] = damage.map(|damage| damage * times);
        let weapon =
            Weapon { key: item.key.clone(), name: item.label().into(), structure_damage, barricade_damage, radius };
        (structure_damage + barricade_damage > 0.0 && radius != Some(0.0) && weapon.validate().is_ok())
            .then_some(weapon)
    };
    armed.iter().filter_map(weapon).collect()
}
