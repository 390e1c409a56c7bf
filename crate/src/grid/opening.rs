use std::f64::consts::PI;

use glam::{Quat, Vec2, Vec3};

use super::{Pose, SLOT_TOLERANCE, SlotFrame};
use crate::catalog::{FormSlot, SlotKind};
use crate::rotation::{upright, wrapped};

/// A slot of any type. A [`SlotFrame`] can only be of the stock ones.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SlotShape {
    pub kind: String,
    /// For a form's slot, its `kind` says only whether the opening stands up or lies flat.
    pub frame: SlotFrame,
    /// For a form's slot: the ways that a barricade can face, from the frame's yaw.
    pub turns: Option<Vec<f64>>,
}

impl From<&SlotFrame> for SlotShape {
    fn from(&frame: &SlotFrame) -> Self {
        Self { kind: frame.kind.name().to_owned(), frame, turns: None }
    }
}

impl From<&FormSlot> for SlotShape {
    fn from(FormSlot { kind, center, size, yaws }: &FormSlot) -> Self {
        let yaws = yaws.as_deref().unwrap_or(&[0.0, PI]);
        let stock = SlotKind::ALL.iter().copied().find(|stock| stock.name() == kind).unwrap_or(SlotKind::Window);
        let opening = Vec2::from(size.map(|side| side as f32));
        let frame = SlotFrame { kind: stock, center: center.as_vec3(), yaw: yaws[0], opening };
        Self { kind: kind.clone(), frame, turns: Some(yaws.iter().map(|yaw| yaw - yaws[0]).collect()) }
    }
}

impl SlotShape {
    /// The same slot, taken from its upright host's frame into the world.
    pub fn placed(&self, host: &Pose) -> Opening<'_> {
        Opening { shape: self, frame: self.frame.placed(host) }
    }

    /// The ways that a barricade can face in it, from its host's yaw.
    #[cfg(all(feature = "wasm-core", target_arch = "wasm32"))]
    pub fn yaws(&self) -> Vec<f64> {
        let step = self.frame.turn();
        let stock = || (0..(2.0 * PI / step).round() as u8).map(|turn| f64::from(turn) * step).collect();
        self.turns.clone().unwrap_or_else(stock).iter().map(|turn| self.frame.yaw + turn).collect()
    }
}

/// A slot in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening<'a> {
    pub shape: &'a SlotShape,
    pub frame: SlotFrame,
}

impl Opening<'_> {
    /// Of the ways that a barricade can face in it, the nearest to `wanted`.
    pub fn facing(&self, wanted: f64) -> Quat {
        let Some(turns) = &self.shape.turns else { return self.frame.facing(wanted) };
        let yaws = turns.iter().map(|turn| self.frame.yaw + turn);
        upright(yaws.min_by(|a, b| wrapped(a - wanted).abs().total_cmp(&wrapped(b - wanted).abs())).unwrap_or(wanted))
    }

    /// Whether a point is near enough to its centre to fill it. A form's slots may be small and close together.
    pub fn is_centred_on(&self, point: Vec3) -> bool {
        let room = if self.shape.turns.is_some() { self.frame.opening.min_element() / 2.0 } else { SLOT_TOLERANCE };
        self.frame.center.distance(point) <= room.clamp(0.01, SLOT_TOLERANCE)
    }
}
