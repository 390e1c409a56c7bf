//! The charges, grenades and guns among item files that can hurt a base.

use rustc_hash::FxHashMap;

use super::keys::Keys;
use super::loading::Loaded;
use super::reference::Reference;
use crate::catalog::{Item, Weapon};
use crate::unturned::text::Node;

/// What an item file says of hurting pieces.
#[derive(Clone, Copy)]
pub(super) struct Armament {
    /// To a structure and to a barricade.
    damage: [f64; 2],
    delivery: Delivery,
    magazine: Option<Reference>,
    /// What it multiplies by, as a gun's magazine.
    factors: Factors,
}

#[derive(Clone, Copy)]
enum Delivery {
    /// A plain magazine, or a gun that hurts only what is `Vulnerable`.
    None,
    Blast(f64),
    Rocket(f64),
    Bullet,
}

#[derive(Clone, Copy)]
struct Factors {
    bullet: f64,
    rocket: f64,
    radius: f64,
}

impl Armament {
    pub fn read(type_name: &str, data: &Node) -> Option<Self> {
        let number = |key, default| data.get(key).and_then(Node::number).map_or(default, |number| number.max(0.0));
        let has = |flag| data.get(flag).is_some();
        let is_rocket = data.get("Action").and_then(Node::word).is_some_and(|it| it.eq_ignore_ascii_case("Rocket"));
        let delivery = match type_name.to_ascii_lowercase().as_str() {
            "charge" => Delivery::Blast(number("Range2", 0.0)),
            "trap" if has("Explosive") => Delivery::Blast(number("Range2", 0.0)),
            "throwable" | "magazine" if has("Explosive") => Delivery::Blast(number("Range", 0.0)),
            "gun" if is_rocket => Delivery::Rocket(number("Range", 0.0)),
            "gun" if has("Invulnerable") => Delivery::Bullet,
            "gun" | "magazine" => Delivery::None,
            _ => return None,
        };
        let factors = Factors {
            bullet: number("Pellets", 1.0).max(1.0) * number("Ballistic_Damage_Multiplier", 1.0),
            rocket: number("Projectile_Damage_Multiplier", 1.0),
            radius: number("Projectile_Blast_Radius_Multiplier", 1.0),
        };
        let damage = ["Structure_Damage", "Barricade_Damage"].map(|key| number(key, 0.0));
        Some(Self { damage, delivery, magazine: Reference::read(data.get("Magazine")), factors })
    }
}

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
