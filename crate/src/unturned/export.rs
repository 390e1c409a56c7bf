//! What a format cannot hold, and what writing it gives.

use glam::Vec3;
use serde::Serialize;

use crate::world::{Piece, PieceId, World};
use crate::{Error, ErrorCode, Problem};

const EXAMPLES: usize = 3;

/// What a writer may leave out. With neither, it writes everything or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Properties of pieces, such as a scale.
    pub lossy: bool,
    /// Whole pieces.
    pub drop_pieces: bool,
}

/// The option that allows a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum LossOption {
    /// The pieces are written without some property.
    Lossy,
    /// The pieces are not written.
    DropPieces,
}

/// Something that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Loss {
    /// What it is, with a count and examples.
    pub message: String,
    /// What allows it.
    pub option: LossOption,
    /// The pieces it concerns. Barricades on vehicles have no ids.
    pub pieces: Vec<PieceId>,
}

/// A world in another format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export<Files> {
    /// What was written.
    pub files: Files,
    /// What was left out, as the options allowed.
    pub losses: Vec<Loss>,
    /// What to know before using the files.
    pub warnings: Vec<Problem>,
}

/// Why something doesn't fit, as the end of a sentence that starts with a count of pieces.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Misfit(pub LossOption, pub &'static str);

impl Misfit {
    pub const NO_GUID: Self = Self(LossOption::DropPieces, "whose item has no known GUID");
    const LOCK: Self = Self(LossOption::Lossy, "with guests or a lock setting, which the game has no field for");
    pub const KIT: Self = Self(LossOption::DropPieces, "from a kit, which the game has no definition of");
    pub const OFF_MAP: Self = Self(LossOption::DropPieces, "outside the map, which ends at ±4096");
    pub const CROWDED: Self = Self(LossOption::DropPieces, "past the 65,535 that a region can have");
    pub const SCALE: Self = Self(LossOption::Lossy, "with a scale");
    pub const DATA: Self = Self(LossOption::Lossy, "with tags, attributes or an extension");
    pub const OWNER: Self = Self(LossOption::Lossy, "with an owner or group that is not a player's or group's number");
}

/// Collects what doesn't fit, by reason.
#[derive(Default)]
pub(super) struct Ledger {
    entries: Vec<(Misfit, Vec<PieceId>)>,
    /// What concerns no piece.
    pub others: Vec<Loss>,
}

impl Ledger {
    pub fn note(&mut self, misfit: Misfit, piece: &Piece) {
        match self.entries.iter_mut().find(|(known, _)| *known == misfit) {
            Some((_, pieces)) => pieces.push(piece.id),
            None => self.entries.push((misfit, vec![piece.id])),
        }
    }

    pub fn note_on_vehicles(&mut self, count: usize, reason: &str) {
        if count > 0 {
            let message = format!("{} on vehicles, {reason}", counted(count, "barricade"));
            self.others.push(Loss { message, option: LossOption::DropPieces, pieces: Vec::new() });
        }
    }

    /// Notes what neither of the game's formats has a field for, and gives the piece's owner and group as numbers.
    pub fn party_and_extras(&mut self, piece: &Piece) -> (u64, u64) {
        let (owner, group) = piece.party.numbers();
        let extras = [
            (Misfit::SCALE, piece.details().scale != Vec3::ONE),
            (Misfit::DATA, !piece.details().data.is_empty() || piece.secret().is_some()),
            (Misfit::LOCK, piece.extras().locked.is_some() || !piece.guests().is_empty()),
            (Misfit::OWNER, owner.is_none() || group.is_none()),
        ];
        for (misfit, _) in extras.into_iter().filter(|&(_, applies)| applies) {
            self.note(misfit, piece);
        }
        (owner.unwrap_or(0), group.unwrap_or(0))
    }

    /// The losses, if they are all allowed. `target` names the format.
    pub fn losses(self, world: &World, target: &str, allowed: Losses) -> Result<Vec<Loss>, Error> {
        let describe = |(Misfit(option, reason), mut pieces): (Misfit, Vec<PieceId>)| {
            pieces.sort_unstable();
            let message = format!("{} {reason} ({})", counted(pieces.len(), "piece"), examples(world, &pieces));
            Loss { message, option, pieces }
        };
        let losses: Vec<Loss> = self.entries.into_iter().map(describe).chain(self.others).collect();
        let mut refusal = String::new();
        for Loss { message, option, .. } in &losses {
            match option {
                LossOption::Lossy if !allowed.lossy => {
                    refusal += &format!(" {message}: the option lossy writes them without it.");
                }
                LossOption::DropPieces if !allowed.drop_pieces => {
                    refusal += &format!(" {message}: the option dropPieces leaves them out.");
                }
                _ => {}
            }
        }
        if refusal.is_empty() {
            return Ok(losses);
        }
        Err(Error::new(ErrorCode::NotRepresentable, format!("{target} cannot hold all of this world.{refusal}")))
    }
}

/// The first piece of each of the first few items.
fn examples(world: &World, pieces: &[PieceId]) -> String {
    let (mut items, mut text) = (Vec::new(), String::new());
    for piece in pieces.iter().filter_map(|&id| world.get(id)) {
        let key = &piece.item().key;
        if items.len() < EXAMPLES && !items.contains(&key) {
            text += &format!("{}{key} #{}", if items.is_empty() { "such as " } else { ", " }, piece.id);
            items.push(key);
        }
    }
    text
}

/// "1 piece", or "1,200 pieces".
pub(super) fn counted(count: usize, noun: &str) -> String {
    let mut text = count.to_string();
    for comma in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(comma, ',');
    }
    format!("{text} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Adds a problem about these pieces, if there are any. `rest` follows their count.
pub(super) fn report_pieces(problems: &mut Vec<Problem>, pieces: Vec<PieceId>, noun: &str, rest: &str) {
    if !pieces.is_empty() {
        let message = format!("{} {rest}", counted(pieces.len(), noun));
        problems.push(Problem { pieces, ..Problem::new(message) });
    }
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn counts_have_commas_and_plurals() {
        let texts = [1, 999, 1000, 1_234_567].map(|count| counted(count, "piece"));
        assert_eq!(texts, ["1 piece", "999 pieces", "1,000 pieces", "1,234,567 pieces"]);
    }
}
