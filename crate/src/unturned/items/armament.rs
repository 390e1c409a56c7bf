use super::reference::Reference;
use crate::unturned::text::Node;

/// What an item file says of hurting pieces.
#[derive(Clone, Copy)]
pub(super) struct Armament {
    /// To a structure and to a barricade.
    pub damage: [f64; 2],
    pub delivery: Delivery,
    pub magazine: Option<Reference>,
    /// What it multiplies by, as a gun's magazine.
    pub factors: Factors,
}

#[derive(Clone, Copy)]
pub(super) enum Delivery {
    /// A plain magazine, or a gun that hurts only what is `Vulnerable`.
    None,
    Blast(f64),
    Rocket(f64),
    Bullet,
}

#[derive(Clone, Copy)]
pub(super) struct Factors {
    pub bullet: f64,
    pub rocket: f64,
    pub radius: f64,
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
