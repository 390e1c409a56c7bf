//! What is legal in a kit, but useless.

use super::{Catalog, Construct, Definition, Form, GRID_CORNER, Shape, SlotKind};
use crate::Problem;

impl Catalog {
    /// Warnings about its items, when they are all that a world has.
    pub fn warnings(&self) -> Vec<Problem> {
        let (all, mut problems): (Vec<Definition>, _) = (self.definitions().collect(), Vec::new());
        for Definition { item, extras } in &all {
            let mut warn = |what: String| problems.push(Problem::new(format!("item \"{}\": {what}", item.key)));
            let form = extras.form.as_ref();
            if form.is_some_and(|form| {
                !form.corners().is_empty() && form.ground.is_none() && !can_attach(form, &item.key, &all)
            }) {
                warn("it can attach to nothing: no other item has the corners for one of its joins, and it has no ground".into());
            }
            if form.is_some_and(|form| form.corners().is_empty() && form.ground.is_some()) {
                warn("form.ground does nothing without form.corners".into());
            }
            if let Some(fits) = extras.fits.as_ref().filter(|fits| !all.iter().any(|other| has_slot(other, fits))) {
                warn(format!("it fits \"{fits}\", but no item has a slot of that type"));
            }
            if let Some(shape) =
                item.shape.filter(|shape| !item.construct.is_some_and(|it| it.shapes().contains(shape)))
            {
                let construct = item.construct.map_or("an item with no construct", Construct::name);
                warn(format!("its shape, \"{}\", is not one that {construct} has, so it is ignored", shape.name()));
            }
            for key in extras.upgrades_to.iter().filter(|key| self.get(key).is_none()) {
                warn(format!("it upgradesTo \"{key}\", but there is no such item"));
            }
        }
        problems
    }
}

/// Whether other items have every type of corner that one of its joins needs.
fn can_attach(form: &Form, key: &str, all: &[Definition]) -> bool {
    let is_offered = |kind: &str| {
        all.iter().filter(|other| other.item.key != key).any(|Definition { item, extras }| {
            let mut corners = extras.form.iter().flat_map(Form::corners);
            (item.construct.is_some() && kind == GRID_CORNER) || corners.any(|corner| corner.kind() == kind)
        })
    };
    let offered: Vec<bool> = form.corners().iter().map(|corner| is_offered(corner.kind())).collect();
    match &form.joins {
        Some(joins) => joins.iter().any(|join| join.iter().all(|&index| offered[index as usize])),
        None => offered.iter().filter(|&&is_offered| is_offered).count() >= 2,
    }
}

fn has_slot(Definition { item, extras }: &Definition, kind: &str) -> bool {
    let stock: &[SlotKind] = match item.shape {
        Some(Shape::Doorway) => &[SlotKind::Door],
        Some(Shape::Garage) => &[SlotKind::Gate],
        Some(Shape::Window) => &[SlotKind::Window],
        Some(Shape::Hole) => &[SlotKind::Hatch, SlotKind::Climb],
        _ => &[],
    };
    extras
        .form
        .as_ref()
        .map_or(stock.iter().any(|slot| slot.name() == kind), |form| form.slots().iter().any(|it| it.kind == kind))
}
