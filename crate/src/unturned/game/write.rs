//! Turns a world into a save. The game rejects no file, and silently drops what it dislikes, so this is strict.

use std::borrow::Cow;

use super::GameSave;
use super::angles::angles_of;
use super::file::{SaveFile, file_of};
use super::instance_ids::number_records;
use super::layout::{Layout, REGION_COUNT, REGIONS_PER_SIDE, region_of};
use super::record::{Asset, NEVER_INACTIVE, Record, Tail};
use super::recover::is_likely_date;
use super::state::{convert_state, empty_state, is_display, upgrade_if_old};
use super::vehicles::upgrade_vehicles;
use crate::catalog::Kind;
use crate::unturned::export::{Export, Ledger, LossOption, Losses, Misfit, report_pieces};
use crate::unturned::percent::StoredPercents;
use crate::world::doors::OPEN_BYTE;
use crate::world::{Piece, PieceId, World};
use crate::{Error, Problem};

const NO_LEGACY_ID: Misfit = Misfit(LossOption::DropPieces, "whose item has no legacy id, which this version needs");
const NO_BUILD: Misfit = Misfit(LossOption::DropPieces, "whose build type is not known");
const NO_OWNER_FIELD: Misfit = Misfit(LossOption::Lossy, "with an owner or group that this version has no field for");
const NO_HEALTH: Misfit = Misfit(LossOption::Lossy, "whose health is not known");
const ODD_STATE: Misfit = Misfit(LossOption::Lossy, "with contents that cannot be upgraded");

/// How to write a save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WriteOptions {
    /// What may be left out.
    pub losses: Losses,
    /// Writes the latest versions. Default: those that the world was read from.
    pub upgrade: bool,
    /// The date, in Unix seconds, of a file that has none yet.
    pub now: u32,
}

/// Writes an Unturned save. An unchanged world gives the very bytes that it was read from.
pub fn write_game_save(world: &World, options: WriteOptions) -> Result<Export<GameSave<Vec<u8>>>, Error> {
    let (mut ledger, mut warnings) = (Ledger::default(), Vec::new());
    let mut write = |kind| match Writer::new(world, kind, options, &mut ledger) {
        Some(writer) => writer.write(&mut warnings).map(Some),
        None => Ok(None),
    };
    let files = GameSave { structures: write(Kind::Structure)?, barricades: write(Kind::Barricade)? };
    Ok(Export { files, losses: ledger.losses(world, "A game save", options.losses)?, warnings })
}

struct Writer<'a> {
    world: &'a World,
    ledger: &'a mut Ledger,
    file: SaveFile<'a>,
    /// The version that was read, if this file was.
    source: Option<Layout>,
    /// The file's date, which new pieces get too.
    now: u32,
    percents: StoredPercents,
    ownerless: Vec<PieceId>,
    expired: Vec<PieceId>,
}

impl<'a> Writer<'a> {
    /// `None` where there is no file to write.
    fn new(world: &'a World, kind: Kind, options: WriteOptions, ledger: &'a mut Ledger) -> Option<Self> {
        let read = world.provenance().file(kind).and_then(|source| file_of(source, kind));
        let source = read.as_ref().map(|file| file.layout);
        if source.is_none() && !world.pieces().any(|piece| piece.kind() == kind) {
            return None;
        }
        let mut file = read.unwrap_or(SaveFile::empty(Layout::latest(kind)));
        if options.upgrade {
            upgrade_vehicles(&mut file, world.catalog(), ledger);
            file.layout = Layout::latest(kind);
        }
        // One version has times but no date. Today's date would make all of its pieces decay.
        let clock = Some(world.time() as u32).filter(|&time| is_likely_date(time));
        let now = file.saved_at.or(clock.filter(|_| source.is_some_and(Layout::has_active_at))).unwrap_or(options.now);
        file.saved_at = Some(now);
        let percents = StoredPercents::of(world);
        Some(Self { world, ledger, file, source, now, percents, ownerless: Vec::new(), expired: Vec::new() })
    }

    fn write(mut self, warnings: &mut Vec<Problem>) -> Result<Vec<u8>, Error> {
        let kind = self.file.layout.kind;
        let mut counts = vec![0u16; REGION_COUNT.into()];
        let mut records = Vec::new();
        for piece in self.world.pieces().filter(|piece| piece.kind() == kind) {
            let admitted = self.place_of(piece).and_then(|(asset, region)| {
                let count = &mut counts[usize::from(region)];
                *count = count.checked_add(1).ok_or(Misfit::CROWDED)?;
                Ok((asset, region))
            });
            match admitted {
                Ok((asset, region)) => records.push(self.record_of(piece, asset, region)),
                Err(misfit) => self.ledger.note(misfit, piece),
            }
        }
        self.file.records = records;
        number_records(&mut self.file, self.source.is_some())?;
        let bytes = self.file.write();
        self.warn(warnings);
        Ok(bytes)
    }

    /// How the file names the piece's item, and the list that it goes in.
    fn place_of(&self, piece: &Piece) -> Result<(Asset, u16), Misfit> {
        if piece.template.geometry.has_form {
            return Err(Misfit::KIT);
        }
        let layout = self.file.layout;
        let as_read = self.file.redirects.get(piece).filter(|_| self.source == Some(layout));
        let asset = as_read.or(Asset::of(piece.item(), layout));
        let asset = asset.ok_or(if layout.has_guids() { Misfit::NO_GUID } else { NO_LEGACY_ID })?;
        if layout.has_build() && build_byte(piece).is_none() {
            return Err(NO_BUILD);
        }
        let filed = piece.details().filed_region.map(|indexes| indexes.map(u16::from));
        let filed = filed.filter(|&[x, z]| x.max(z) < REGIONS_PER_SIDE).map(|[x, z]| x * REGIONS_PER_SIDE + z);
        let own = region_of(piece.position.into());
        let region = if self.source.is_some() { filed.or(own) } else { own.or(filed) }.ok_or(Misfit::OFF_MAP)?;
        Ok((asset, if layout.has_regions() { region } else { 0 }))
    }

    fn record_of(&mut self, piece: &'a Piece, asset: Asset, region: u16) -> Record<'a> {
        let layout = self.file.layout;
        let party = self.ledger.party_and_extras(piece);
        if !layout.has_owner() && party != (0, 0) {
            self.ledger.note(NO_OWNER_FIELD, piece);
        }
        let (angles, misfit) = angles_of(piece, layout);
        let health = piece.health.or_else(|| self.percents.health_of(piece));
        for misfit in misfit.into_iter().chain(health.is_none().then_some(NO_HEALTH)) {
            self.ledger.note(misfit, piece);
        }
        let (owner, group) = if layout.has_owner() { party } else { (0, 0) };
        let (active_at, build) = (Some(self.active_at(piece, owner)), build_byte(piece));
        Record {
            region,
            asset,
            instance_id: piece.instance_id,
            health: health.or(piece.archetype.max_health()).unwrap_or(100),
            state: self.state_of(piece, party),
            tail: Tail { position: piece.position.into(), angles, owner, group, active_at, build },
        }
    }

    fn active_at(&mut self, piece: &Piece, owner: u64) -> u32 {
        let (time, was_read) = (piece.active_at as u32, piece.id <= self.world.provenance().last_id);
        match self.source {
            Some(source) if was_read && (source.has_active_at() || source == self.file.layout) => return time,
            // A time from region files or records. A world's own clock need not be a date.
            None if (is_likely_date(time) || time == NEVER_INACTIVE) && (was_read || has_past(piece, self.world)) => {
                let idle = f64::from(self.now) - piece.active_at;
                let decay = self.world.rules().of(piece.kind()).decay;
                self.expired.extend(decay.filter(|decay| idle >= decay.after).map(|_| piece.id));
                return time;
            }
            _ => {}
        }
        if owner != 0 {
            return self.now;
        }
        self.ownerless.extend(self.file.layout.has_owner().then_some(piece.id));
        NEVER_INACTIVE
    }

    fn state_of(&mut self, piece: &'a Piece, (owner, group): (u64, u64)) -> Cow<'a, [u8]> {
        let stored = piece.details().state.as_deref();
        let Some(build) = piece.build() else { return stored.unwrap_or_default().into() };
        let now = self.now;
        let empty = || empty_state(build, is_display(piece.item()), owner, group, now);
        let Some(stored) = stored else {
            let mut state = empty();
            state.get_mut(OPEN_BYTE).filter(|_| piece.is_open()).into_iter().for_each(|byte| *byte = 1);
            return state.into();
        };
        match self.source {
            Some(source) if source == self.file.layout => stored.into(),
            Some(source) => Cow::Owned(
                convert_state(stored, build, [source.version, self.file.layout.version]).unwrap_or_else(|| {
                    self.ledger.note(ODD_STATE, piece);
                    empty()
                }),
            ),
            None => upgrade_if_old(stored, build).map_or(stored.into(), Cow::Owned),
        }
    }

    fn warn(self, warnings: &mut Vec<Problem>) {
        let (layout, first) = (self.file.layout, warnings.len());
        let name = layout.file_name();
        let about_file = match self.source {
            None => {
                "is made from scratch: a map's built-in pieces won't appear in it, and it must not replace a file whose pieces you want to keep"
            }
            Some(_) if !layout.has_regions() => {
                "has version 1, from which today's game loads nothing: upgrade it to the latest version"
            }
            Some(source) if source != layout && !source.has_level_pieces() => {
                "is upgraded from a version without a map's built-in pieces, so those won't appear"
            }
            Some(_) => "",
        };
        warnings.extend((!about_file.is_empty()).then(|| Problem::new(format!("{name} {about_file}"))));
        let noun = layout.kind.name();
        let ownerless = "with no owner: the game may let them decay, and their locks open for nobody";
        report_pieces(warnings, self.ownerless, noun, ownerless);
        let expired = "last active more than the decay time before this file's date: the game may let them decay";
        report_pieces(warnings, self.expired, noun, expired);
        let is_new = |piece: &&Piece| self.source.is_none() || piece.id > self.world.provenance().last_id;
        let pieces = self.world.pieces().filter(|piece| piece.kind() == layout.kind).filter(is_new);
        let unsaveable = pieces.filter(|piece| piece.item().has_flag("unsaveable")).map(|piece| piece.id).collect();
        report_pieces(warnings, unsaveable, noun, "of items that the game never saves: they last until it restarts");
        warnings[first..].iter_mut().for_each(|warning| warning.path = Some(name.into()));
    }
}

/// Whether a piece's time says more than "now".
fn has_past(piece: &Piece, world: &World) -> bool {
    piece.instance_id.is_some() || piece.details().state.is_some() || piece.active_at != world.time()
}

/// Never a guess: the game drops a barricade whose byte is wrong.
fn build_byte(piece: &Piece) -> Option<u8> {
    piece.details().build.or(piece.archetype.build().filter(|_| !piece.item().is_guess()).map(|build| build as u8))
}
