//! Losing and regaining health.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Actor, Cause, DamageRequest, Event, Outcome, Piece, PieceId, Reason, Refusal, RepairRequest, World};
use crate::catalog::named_enum;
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

impl World {
    /// Hurts a piece. At 0 health it is removed.
    pub fn damage(&mut self, id: PieceId, damage: &Damage, by: Option<&Actor>) -> Outcome<Damaged> {
        damage.validate()?;
        self.step(by, |world| {
            let total = world.damage_to(world.find(id)?, damage, by)?;
            let origin = damage.origin.as_deref().unwrap_or("unknown").into();
            world.hurt(id, total, &origin, damage.direction.unwrap_or_default(), Cause::Damage, by)
        })
    }

    /// The health that a blow would take from a piece, hooks aside, if it had enough.
    pub fn damage_to(&self, piece: &Piece, damage: &Damage, by: Option<&Actor>) -> Result<u16, Refusal> {
        let item = piece.item();
        Refusal::unless(item.can_be_damaged != Some(false), Reason::Invulnerable, "This can't be damaged.")?;
        let is_protected =
            by.is_some() && self.zones().iter().any(|zone| zone.no_damage && zone.volume.contains(piece.position));
        Refusal::unless(!is_protected, Reason::Invulnerable, "Nothing can be damaged here.")?;
        let bites = matches!(damage.weapon, None | Some(WeaponClass::Heavy)) || item.has_flag("vulnerable");
        Refusal::unless(bites, Reason::Invulnerable, "It takes a heavier weapon to damage this.")?;

        let rules = self.rules().of(piece.kind());
        let armor = if damage.armor == Some(false) { 1.0 } else { rules.armor.of(item.tier) };
        let weapon = damage.weapon.map_or(1.0, |class| match class {
            WeaponClass::Light => rules.weapons.light,
            WeaponClass::Heavy => rules.weapons.heavy,
            WeaponClass::Melee => rules.weapons.melee,
        });
        // The cast truncates, and stops at 65,535.
        Ok((damage.amount * damage.times.unwrap_or(1.0) * armor * weapon) as u16)
    }

    /// Asks the hooks about a total, and then takes it from a piece.
    pub(super) fn hurt(
        &mut self,
        id: PieceId,
        mut total: u16,
        origin: &Arc<str>,
        direction: Vec3,
        cause: Cause,
        by: Option<&Actor>,
    ) -> Outcome<Damaged> {
        if !self.hooks.is_empty() {
            let mut request = DamageRequest { id, amount: total.into(), origin: origin.to_string() };
            self.ask(&mut |hooks, world| hooks.damage(world, &mut request, by))?;
            total = validate::non_negative("the amount from a damage hook", request.amount)? as u16;
        }
        let before = self.find(id)?.health.unwrap_or(0);
        if total == 0 {
            return Ok(Damaged { dealt: 0, health: before, removed: Vec::new() });
        }
        let dealt = total.min(before);
        let health = before - dealt;
        self.edit(id, |piece| piece.health = Some(health));
        self.emit(|_| Event::Damaged { id, amount: dealt, origin: origin.clone() });
        let ragdoll = (direction * f32::from(total)).clamp(Vec3::MIN, Vec3::MAX);
        let removed = if health == 0 { self.take_away(&[id], cause, ragdoll) } else { Vec::new() };
        Ok(Damaged { dealt, health, removed })
    }

    /// Adds health, up to the maximum.
    pub fn repair(&mut self, id: PieceId, repair: &Repair, by: Option<&Actor>) -> Outcome<Repaired> {
        let amount = validate::non_negative("repair.amount", repair.amount)?
            * validate::non_negative("repair.times", repair.times.unwrap_or(1.0))?;
        self.step(by, |world| {
            let piece = world.find(id)?;
            world.check_reach(piece.position, by)?;
            let max = piece.archetype.max_health().filter(|_| !piece.item().has_flag("unrepairable"));
            let max = max.ok_or_else(|| Refusal::new(Reason::Unrepairable, "This can't be repaired."))?;
            let before = piece.health.unwrap_or(max);
            let tool = if repair.melee { world.rules().of(piece.kind()).weapons.melee_repair } else { 1.0 };

            let mut request = RepairRequest { id, amount: f64::from((amount * tool).round() as u16) };
            world.ask(&mut |hooks, world| hooks.repair(world, &mut request, by))?;
            let amount = validate::non_negative("the amount from a repair hook", request.amount)?.round() as u16;
            let healed = amount.min(max.saturating_sub(before));
            if healed > 0 {
                world.edit(id, |piece| piece.health = Some(before + healed));
                world.emit(|_| Event::Repaired { id, amount: healed });
            }
            Ok(Repaired { healed, health: before + healed })
        })
    }
}
