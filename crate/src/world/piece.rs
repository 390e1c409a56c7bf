use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{Archetype, Party, PieceData, PieceExtras, StoredAngles, Template};
use crate::catalog::{Build, Construct, Item, ItemExtras, Kind, STOCK_CLAIM_RADIUS};
use crate::grid::{CORNER_TOLERANCE, Corner, Corners, Model, Opening, Pose, SLOT_TOLERANCE, SlotFrame};
use crate::{Error, validate};

/// The only stable name of a piece: from 1 up, and never given out twice.
pub type PieceId = u32;

/// The side of a region, in metres.
pub const REGION_SIZE: f32 = 128.0;
/// The index of the region that starts at the origin.
pub(super) const MIDDLE_REGION: i32 = 32;

/// The x and z indexes of the region that holds a point.
pub fn region_of(point: Vec3) -> [i32; 2] {
    [point.x, point.z].map(|along| ((along / REGION_SIZE).floor() as i32).saturating_add(MIDDLE_REGION))
}

/// A structure or a barricade in a world. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Its name.
    pub id: PieceId,
    /// Its item and geometry.
    pub archetype: Arc<Archetype>,
    /// Its pivot.
    pub position: Vec3,
    /// The identity is upright.
    pub rotation: Quat,
    /// `None` for a stranger's piece on a replica.
    pub health: Option<u16>,
    /// Its owner and group.
    pub party: Arc<Party>,
    /// When it was last active, on the world's clock.
    pub active_at: f64,
    /// For a barricade: the piece whose slot or surface holds it.
    pub host: Option<PieceId>,
    /// Its number in the game save that it came from.
    pub instance_id: Option<u32>,
    /// Its angles in that save, until it is turned.
    pub stored_angles: Option<StoredAngles>,
    pub(crate) template: Arc<Template>,
    rare: Option<Arc<Rare>>,
}

/// What few pieces have, kept apart so that the others stay small.
#[derive(Clone, Debug, Default, PartialEq)]
struct Rare {
    details: Details,
    extras: PieceExtras,
}

/// A piece's scale and data, and what it brought from a game save.
#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    /// Along side, up and forward.
    pub scale: Vec3,
    /// The game's own data.
    pub data: PieceData,
    /// Its state bytes in the game save that it came from.
    pub state: Option<Vec<u8>>,
    /// Its build byte in that save.
    pub build: Option<u8>,
    /// The region that the save listed it in, if that is not the one it stands in. Cleared when it moves.
    pub filed_region: Option<[u8; 2]>,
}

static USUAL: Rare = Rare {
    details: Details { scale: Vec3::ONE, data: PieceData::EMPTY, state: None, build: None, filed_region: None },
    extras: PieceExtras::NONE,
};

impl Default for Details {
    fn default() -> Self {
        USUAL.details.clone()
    }
}

impl Piece {
    /// A piece at full health, active at time 0, with no host.
    #[inline(always)]
    pub(crate) fn new(id: PieceId, template: Arc<Template>, pose: Pose, party: Arc<Party>) -> Self {
        let mut piece = Self {
            id,
            health: Some(template.item.health),
            archetype: template.archetype.clone(),
            template,
            position: pose.position,
            rotation: pose.rotation,
            party,
            active_at: 0.0,
            host: None,
            instance_id: None,
            stored_angles: None,
            rare: None,
        };
        if pose.scale != Vec3::ONE {
            piece.set_pose(pose);
        }
        piece
    }

    /// Its definition.
    pub fn item(&self) -> &Item {
        &self.archetype.item
    }

    /// Whether it is a structure or a barricade.
    pub fn kind(&self) -> Kind {
        self.archetype.kind
    }

    /// Its geometry, in its own frame.
    #[inline]
    pub fn model(&self) -> &Model {
        &self.archetype.model
    }

    /// Its scale, data, and what it brought from a game save.
    #[inline]
    pub fn details(&self) -> &Details {
        &self.rare.as_deref().unwrap_or(&USUAL).details
    }

    /// Whether any of its details differs from the default.
    pub fn has_details(&self) -> bool {
        self.rare.as_ref().is_some_and(|rare| rare.details != USUAL.details)
    }

    /// The rest of it.
    #[inline]
    pub fn extras(&self) -> &PieceExtras {
        &self.rare.as_deref().unwrap_or(&USUAL).extras
    }

    /// The rest of its definition.
    pub fn item_extras(&self) -> &ItemExtras {
        &self.template.extras
    }

    /// Whether its details and extras are all the defaults.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.rare.is_none()
    }

    pub(crate) fn edit_details(&mut self, edit: impl FnOnce(&mut Details)) {
        self.edit_rare(|rare| edit(&mut rare.details));
    }

    pub(crate) fn edit_extras(&mut self, edit: impl FnOnce(&mut PieceExtras)) {
        self.edit_rare(|rare| edit(&mut rare.extras));
    }

    fn edit_rare(&mut self, edit: impl FnOnce(&mut Rare)) {
        let mut rare = self.rare.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        edit(&mut rare);
        self.rare = (rare != USUAL).then(|| Arc::new(rare));
    }

    pub(crate) fn set_unjoined(&mut self, is_unjoined: bool) {
        if self.extras().unjoined != is_unjoined {
            self.edit_extras(|extras| extras.unjoined = is_unjoined);
        }
    }

    /// For a piece that is put somewhere anew.
    pub(crate) fn forget_undermining(&mut self) {
        if self.extras().ungrounded {
            self.edit_extras(|extras| extras.ungrounded = false);
        }
    }

    pub(crate) fn set_template(&mut self, template: Arc<Template>) {
        (self.archetype, self.template) = (template.archetype.clone(), template);
    }

    /// Its position, rotation and scale.
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, scale: self.details().scale }
    }

    /// Whether the two have the same geometry in the world.
    pub(crate) fn takes_same_space(&self, other: &Self) -> bool {
        let footing = |piece: &Self| (piece.extras().unjoined, piece.extras().ungrounded, piece.is_open());
        Arc::ptr_eq(&self.template, &other.template) && self.pose() == other.pose() && footing(self) == footing(other)
    }

    /// Also forgets what a game save said of the old pose.
    pub(crate) fn set_pose(&mut self, pose: Pose) {
        if pose.rotation != self.rotation {
            self.stored_angles = None;
        }
        if pose.position != self.position {
            self.forget_undermining();
        }
        let filed_region = self.details().filed_region.filter(|_| pose.position == self.position);
        if (pose.scale, filed_region) != (self.details().scale, self.details().filed_region) {
            self.edit_details(|details| (details.scale, details.filed_region) = (pose.scale, filed_region));
        }
        (self.position, self.rotation) = (pose.position, pose.rotation);
    }

    /// Its item's build or, for an unknown item, the one that its save gave.
    pub fn build(&self) -> Option<Build> {
        self.archetype.build().or_else(|| Build::from_byte(self.details().build?))
    }

    /// The region of its pivot.
    pub fn region(&self) -> [i32; 2] {
        region_of(self.position)
    }

    /// `None` where its health or its maximum is unknown.
    pub fn health_percent(&self) -> Option<u8> {
        let (health, max) = (u32::from(self.health?), u32::from(self.archetype.max_health()?));
        Some(((200 * health + max) / (2 * max)).min(100) as u8)
    }

    #[inline(always)]
    fn is_square(&self) -> bool {
        Pose::new(self.position, self.rotation).is_upright() && (self.is_plain() || self.details().scale == Vec3::ONE)
    }

    /// `None` for a barricade, a structure that attaches by its form, and one that is tilted, scaled or unknown.
    #[inline]
    pub fn construct(&self) -> Option<Construct> {
        self.model().construct.filter(|_| self.is_square())
    }

    /// Whether it has corners.
    #[inline]
    pub(crate) fn is_on_grid(&self) -> bool {
        !self.template.geometry.corners.is_empty() && self.is_square()
    }

    /// Whether it is a floor on the grid, and so supports what is linked to it.
    pub fn is_floor(&self) -> bool {
        self.construct().is_some_and(Construct::is_floor)
    }

    #[inline]
    pub(crate) fn is_grounded_floor(&self) -> bool {
        self.is_floor() && !self.extras().ungrounded
    }

    /// Its construct's corners in the world. [`Self::corner_points`] also has those of a form.
    #[inline]
    pub fn corners(&self) -> Corners {
        if self.construct().is_some() { self.model().corners.placed(&self.pose()) } else { Corners::default() }
    }

    /// Where its corners are in the world. A barricade has none, nor has a piece that is tilted, scaled or unknown.
    pub fn corner_points(&self) -> impl Iterator<Item = Vec3> {
        self.typed_corners().map(|corner| corner.at)
    }

    #[inline]
    pub(crate) fn typed_corners(&self) -> impl Iterator<Item = Corner> + Clone {
        Corner::all_placed(if self.is_square() { &self.template.geometry.corners } else { &[] }, &self.pose())
    }

    #[inline]
    pub(crate) fn has_corner(&self, corner: Corner) -> bool {
        // Most of its corners are at another height, which needs no turning to see.
        let (pose, height) = (Pose::new(self.position, self.rotation), self.position.y);
        let is_level = |own: &&Corner| (height + own.at.y - corner.at.y).abs() <= CORNER_TOLERANCE;
        let mut level = self.template.geometry.corners.iter().filter(is_level).peekable();
        level.peek().is_some() && self.is_square() && {
            let place = pose.level_frame();
            level.any(|own| Corner { at: place(own.at), ..*own }.meets(corner))
        }
    }

    /// Its slots of every type, in the world.
    pub(crate) fn openings(&self) -> impl Iterator<Item = Opening<'_>> {
        self.template.geometry.slots.iter().filter(|_| self.is_square()).map(|slot| slot.placed(&self.pose()))
    }

    /// The type of slot that it goes in.
    pub(crate) fn fits(&self) -> Option<&str> {
        self.template.geometry.fits.as_deref().or_else(|| Some(self.build()?.slot()?.name()))
    }

    /// Whether it is in a slot. Boards can be nailed anywhere across a window.
    pub(crate) fn fills(&self, slot: &Opening) -> bool {
        self.fits() == Some(&slot.shape.kind) && {
            let anchor = self.pose().point(self.template.geometry.anchor);
            slot.is_centred_on(anchor)
                || (self.build() == Some(Build::Fortification) && slot.frame.frames(anchor, SLOT_TOLERANCE))
        }
    }

    /// How far it reserves around its pivot, if it is a claim.
    #[inline]
    pub fn claim_radius(&self) -> Option<f32> {
        let by_saved_build = || (self.build() == Some(Build::Claim)).then_some(STOCK_CLAIM_RADIUS);
        self.template.claim_radius().or_else(|| if self.is_plain() { None } else { by_saved_build() })
    }

    /// Its stock shape's slots in the world. A tilted or scaled piece has none.
    pub fn slots(&self) -> impl Iterator<Item = SlotFrame> {
        self.model().slots.iter().filter(|_| self.is_square()).map(|slot| slot.placed(&self.pose()))
    }

    /// At least the bytes that it takes in a blob, apart from its party and its item's definition.
    pub(crate) fn most_stored_bytes(&self) -> u64 {
        /// A row with every field at its longest.
        const ROW: usize = 72;
        /// Far more than a blob needs, so that the limit on a blob also bounds the memory that many short tags take.
        const LIST_ENTRY: usize = 32;
        let key = if self.template.is_known() { 0 } else { self.item().key.len() + 4 };
        let rare = self.rare.as_deref().map_or(0, |Rare { details: Details { data, state, .. }, extras }| {
            let names: usize = data.tags.iter().chain(data.attributes.keys()).map(|name| name.len() + LIST_ENTRY).sum();
            let bytes = data.extension.as_ref().map_or(0, String::len) + state.as_ref().map_or(0, Vec::len);
            40 + names + bytes + if *extras == PieceExtras::NONE { 0 } else { extras.to_sections().bytes().len() }
        });
        (ROW + key + rare) as u64
    }

    /// Checks a piece that came from a file, a record or a message. Its party is checked where it is interned.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.id == 0 {
            return Err(Error::invalid("id must be at least 1"));
        }
        validate::point("position", self.position)?;
        if !validate::is_unit(self.rotation) {
            validate::rotation("rotation", self.rotation)?;
            return Err(Error::invalid("rotation must be a quaternion of length 1"));
        }
        validate::finite("activeAt", self.active_at)?;
        if self.stored_angles.is_some_and(|angles| !Vec3::from(angles.degrees).is_finite()) {
            return Err(Error::invalid("its stored angles must be finite"));
        }
        let Some(Rare { details, extras }) = self.rare.as_deref() else { return Ok(()) };
        extras.validate()?;
        validate::scale("scale", details.scale)?;
        if details.state.as_ref().is_some_and(|state| state.len() > usize::from(u16::MAX)) {
            return Err(Error::invalid("its state must have at most 65,535 bytes"));
        }
        details.data.validate()
    }
}
