//! From a definition to its geometry. Stock shapes and forms end up alike, so nothing else need tell them apart.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3, Vec3};

use super::{Aabb, Corner, Grid, Interior, Joins, Model, SlotShape, Solid, shapes, stand_ins};
use crate::catalog::{Build, Definition, Form, Item, Kind, Swing};

impl Model {
    /// The stock model of an item, or a placeholder if the item is unknown or not of this kind.
    pub fn new(item: &Item, kind: Kind, grid: Grid) -> Self {
        match (kind, item.construct, item.build) {
            (Kind::Structure, Some(construct), _) => shapes::structure(construct, item.shape, grid),
            (Kind::Barricade, _, Some(build)) => stand_ins::barricade(item, build, grid),
            _ => stand_ins::placeholder(kind),
        }
    }

    /// The same corners and rules, with a form's own body.
    fn shaped(self, form: &Form) -> Self {
        let solid = |(profile, extrusion): (Vec<DVec3>, DVec3)| {
            Solid::prism(&profile.into_iter().map(DVec3::as_vec3).collect::<Vec<_>>(), extrusion.as_vec3())
        };
        let own = Self::free(form.solids.iter().map(|part| solid(part.prism())).collect(), Vec::new());
        let corners = self.corners.iter().copied().chain(form.corners().iter().map(|corner| corner.at.as_vec3()));
        let reach = Aabb::of(corners.chain(form.slots().iter().map(|slot| slot.center.as_vec3())));
        Self { construct: self.construct, corners: self.corners, bounds: own.bounds.union(reach), ..own }
    }
}

/// What a [`Model`], which cannot get new fields, has no place for. All of it is in the piece's own frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Geometry {
    /// Whether the body is a form's, and so is its true shape.
    pub has_form: bool,
    /// Those of its construct, or of its form.
    pub corners: Vec<Corner>,
    /// For a structure that attaches by its form.
    pub joins: Option<Joins>,
    /// For a structure.
    pub interior: Option<Interior>,
    pub slots: Vec<SlotShape>,
    /// The type of slot that it goes in.
    pub fits: Option<String>,
    /// The point that goes at a slot's centre.
    pub anchor: Vec3,
    /// The point that stability measures from.
    pub center: Vec3,
    pub opened: Option<Opened>,
}

/// A piece once it has swung.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opened {
    pub swing: Swing,
    pub solids: Vec<Solid>,
    /// The box around it, both open and shut.
    pub bounds: Aabb,
}

impl Geometry {
    /// A piece whose item has changed kind gets a placeholder.
    pub fn new(definition: &Definition, kind: Kind, grid: Grid) -> (Model, Self) {
        let (Definition { item, extras }, is_known) = (definition, definition.kind() == Some(kind));
        let (form, build) = (extras.form.as_ref().filter(|_| is_known), item.build.filter(|_| is_known));
        let stock = Model::new(item, kind, grid);
        let model = if let Some(form) = form { stock.shaped(form) } else { stock };

        let own_corners = form.into_iter().flat_map(Form::corners).map(|it| Corner::new(it.at.as_vec3(), it.kind()));
        let corners: Vec<Corner> = model.corners.iter().copied().map(Corner::of_grid).chain(own_corners).collect();
        let own_slots = form.into_iter().flat_map(Form::slots).map(SlotShape::from);
        let body = model.body.bounds();
        let is_stock_floor = form.is_none() && model.construct.is_some_and(|construct| construct.is_floor());
        let swing = form.and_then(|form| form.opens).or_else(|| stock_swing(build?, body));
        let geometry = Self {
            has_form: form.is_some(),
            joins: form.filter(|form| !form.corners().is_empty()).map(Joins::of),
            interior: (kind == Kind::Structure).then(|| Interior::of(&model.solids, &corners)),
            corners,
            slots: model.slots.iter().map(SlotShape::from).chain(own_slots).collect(),
            fits: extras.fits.clone().filter(|_| is_known).or_else(|| Some(build?.slot()?.name().to_owned())),
            anchor: if form.is_some() { body.center() } else { Vec3::ZERO },
            center: if is_stock_floor { Vec3::ZERO } else { body.center() },
            opened: swing.map(|swing| Opened::new(&model, swing)),
        };
        (model, geometry)
    }
}

/// A door swings to the side that it faces, a gate up and back, and a hatch up.
fn stock_swing(build: Build, body: Aabb) -> Option<Swing> {
    let middle = body.center();
    let (hinge, axis, angle) = match build {
        Build::Door | Build::Shutter => (middle.with_x(body.min.x), DVec3::Y, -FRAC_PI_2),
        Build::Gate => (middle.with_y(body.max.y), DVec3::X, FRAC_PI_2),
        Build::Hatch => (middle.with_z(body.min.z), DVec3::X, -FRAC_PI_2),
        _ => return None,
    };
    Some(Swing { hinge: hinge.as_dvec3(), axis: Some(axis), angle })
}

impl Opened {
    fn new(model: &Model, swing: Swing) -> Self {
        let (axis, (sine, cosine)) = (swing.axis.map_or(DVec3::Y, DVec3::normalize), libm::sincos(swing.angle / 2.0));
        let turn = DQuat::from_vec4((axis * sine).extend(cosine));
        let swung = |point: Vec3| (swing.hinge + turn * (point.as_dvec3() - swing.hinge)).as_vec3();
        let solids = model.solids.iter().map(|it| it.mapped(swung, (turn * it.extrusion().as_dvec3()).as_vec3()));
        let solids: Vec<Solid> = solids.collect();
        Self {
            swing: Swing { axis: Some(axis), ..swing },
            bounds: model.bounds.union(Aabb::of(solids.iter().flat_map(Solid::vertices))),
            solids,
        }
    }
}
