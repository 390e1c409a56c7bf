//! Losing and regaining health.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::costs::Charge;
use super::removal::remove_all;
use super::{
    Actor, Cause, DamageRequest, Event, Outcome, Piece, PieceId, Reason, Refusal, RepairRequest, Request, Settings,
    Step,
};
use crate::names::named_enum;
use crate::{Error, validate};

named_enum! {
    /// A class of weapon. Light guns and melee weapons only hurt items flagged `vulnerable`.
    WeaponClass {
        Light = "light",
        Heavy = "heavy",
        Melee = "melee",
    }
}

/// A blow.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Damage {
    /// Before any multiplier.
    pub amount: f64,
    /// Default: 1.
    #[serde(default)]
    pub times: Option<f64>,
    /// Whether the piece's armor counts. Default: true.
    #[serde(default)]
    pub armor: Option<bool>,
    /// The way that debris flies.
    #[serde(default)]
    pub direction: Option<Vec3>,
    /// What does it, for hooks and events. Default: `unknown`.
    #[serde(default)]
    pub origin: Option<String>,
    /// With one, the rules' multiplier for that class applies too.
    #[serde(default)]
    pub weapon: Option<WeaponClass>,
}

/// What came of a blow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Damaged {
    /// The health that was lost.
    pub dealt: u16,
    /// The health that is left.
    pub health: u16,
    /// The piece, if it was destroyed, and all that fell with it.
    pub removed: Vec<PieceId>,
}

/// Work on a damaged piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Repair {
    /// The health to add.
    pub amount: f64,
    /// Default: 1.
    #[serde(default)]
    pub times: Option<f64>,
    /// Whether it is done with a melee tool, so that the rules' `meleeRepair` multiplier applies.
    #[serde(default)]
    pub melee: bool,
}

/// What came of a repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Repaired {
    /// The health that was really added.
    pub healed: u16,
    /// The health it has now.
    pub health: u16,
}

impl Damage {
    /// A plain blow that armor counts against.
    pub fn of(amount: f64) -> Self {
        Self { amount, ..Self::default() }
    }

    fn validate(&self) -> Result<(), Error> {
        validate::non_negative("damage.amount", self.amount)?;
        validate::non_negative("damage.times", self.times.unwrap_or(1.0))?;
        validate::point("damage.direction", self.direction.unwrap_or_default())?;
        self.origin
            .as_deref()
            .filter(|origin| !origin.is_empty())
            .map_or(Ok(()), |it| validate::name("damage.origin", it))
    }
}

impl Repair {
    /// A plain repair.
    pub fn of(amount: f64) -> Self {
        Self { amount, ..Self::default() }
    }
}

/// Health that is about to be taken from a piece, after every multiplier.
pub(super) struct Wound<'a> {
    pub total: u16,
    pub origin: &'a Arc<str>,
    pub direction: Vec3,
    pub cause: Cause,
}

impl Damage {
    /// The health that it would take from a piece, hooks aside, if that had enough.
    pub(super) fn total(&self, settings: &Settings, piece: &Piece, by: Option<&Actor>) -> Result<u16, Refusal> {
        let item = piece.item();
        Refusal::unless(item.can_be_damaged != Some(false), Reason::Invulnerable, "This can't be damaged.")?;
        let is_protected = by.is_some() && settings.zones.protect(piece.position);
        Refusal::unless(!is_protected, Reason::Invulnerable, "Nothing can be damaged here.")?;
        let is_heavy_enough = matches!(self.weapon, None | Some(WeaponClass::Heavy)) || item.has_flag("vulnerable");
        Refusal::unless(is_heavy_enough, Reason::Invulnerable, "It takes a heavier weapon to damage this.")?;

        let rules = settings.rules.of(piece.kind());
        let armor = if self.armor == Some(false) { 1.0 } else { rules.armor.of(item.tier) };
        let weapon = self.weapon.map_or(1.0, |class| match class {
            WeaponClass::Light => rules.weapons.light,
            WeaponClass::Heavy => rules.weapons.heavy,
            WeaponClass::Melee => rules.weapons.melee,
        });
        // The cast truncates, and stops at 65,535.
        Ok((self.amount * self.times.unwrap_or(1.0) * armor * weapon) as u16)
    }
}

impl Wound<'_> {
    /// Asks the hooks, and then takes the health. At 0 the piece is removed.
    pub fn inflict(self, step: &mut Step, id: PieceId) -> Outcome<Damaged> {
        let Self { mut total, origin, direction, cause } = self;
        if step.has_hooks() {
            let mut request = DamageRequest { id, amount: total.into(), origin: origin.to_string() };
            step.ask(Request::Damage(&mut request))?;
            total = validate::non_negative("the amount from a damage hook", request.amount)? as u16;
        }
        let before = step.find(id)?.health.unwrap_or(0);
        if total == 0 {
            return Ok(Damaged { dealt: 0, health: before, removed: Vec::new() });
        }
        let dealt = total.min(before);
        let health = before - dealt;
        step.edit(id, |piece| piece.health = Some(health));
        step.emit(|_| Event::Damaged { id, amount: dealt, origin: origin.clone() });
        let ragdoll = (direction * f32::from(total)).clamp(Vec3::MIN, Vec3::MAX);
        let removed = if health == 0 { remove_all(step, &[id], cause, ragdoll) } else { Vec::new() };
        Ok(Damaged { dealt, health, removed })
    }
}

pub(super) fn damage(step: &mut Step, id: PieceId, damage: &Damage) -> Outcome<Damaged> {
    damage.validate()?;
    let total = damage.total(&step.settings, step.find(id)?, step.by)?;
    let origin = &damage.origin.as_deref().unwrap_or("unknown").into();
    Wound { total, origin, direction: damage.direction.unwrap_or_default(), cause: Cause::Damage }.inflict(step, id)
}

pub(super) fn repair(step: &mut Step, id: PieceId, repair: &Repair) -> Outcome<Repaired> {
    let amount = validate::non_negative("repair.amount", repair.amount)?
        * validate::non_negative("repair.times", repair.times.unwrap_or(1.0))?;
    let piece = step.find(id)?;
    step.permission().check_reach(piece.position)?;
    let max = piece.archetype.max_health().filter(|_| !piece.item().has_flag("unrepairable"));
    let max = max.ok_or_else(|| Refusal::new(Reason::Unrepairable, "This can't be repaired."))?;
    let (before, item) = (piece.health.unwrap_or(max), piece.archetype.item.clone());
    let tool = if repair.melee { step.rules().of(piece.kind()).weapons.melee_repair } else { 1.0 };

    let mut request = RepairRequest { id, amount: f64::from((amount * tool).round() as u16) };
    step.ask(Request::Repair(&mut request))?;
    let amount = validate::non_negative("the amount from a repair hook", request.amount)?.round() as u16;
    let healed = amount.min(max.saturating_sub(before));
    if healed > 0 {
        step.edit(id, |piece| piece.health = Some(before + healed));
        step.charge(Charge::Cost(item, f64::from(healed) / f64::from(max)));
        step.emit(|_| Event::Repaired { id, amount: healed });
    }
    Ok(Repaired { healed, health: before + healed })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::samples::{piece, settings};

    #[test]
    fn a_total_is_multiplied_truncated_and_capped() {
        let (settings, wall) = (settings(), piece("wall_metal", Vec3::ZERO));
        let total = |damage: Damage| damage.total(&settings, &wall, None).map_err(|refusal| refusal.reason);
        assert_eq!(total(Damage { times: Some(3.0), ..Damage::of(33.0) }), Ok(49));
        assert_eq!(total(Damage { armor: Some(false), ..Damage::of(1e9) }), Ok(u16::MAX));
        assert_eq!(total(Damage { weapon: Some(WeaponClass::Melee), ..Damage::of(5.0) }), Err(Reason::Invulnerable));
    }
}
