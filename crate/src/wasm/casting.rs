//! Rays and searches around a point. They are so short that their arguments and results go as plain numbers.

use std::cell::Cell;

use glam::Vec3;
use js_sys::{Float32Array, Uint32Array};
use wasm_bindgen::prelude::*;

use super::reading::read_floats;
use super::{WorldHandle, object, read};
use crate::grid::Ray;
use crate::world::{PieceId, RayFilter};
use crate::{Error, ErrorCode, limits, validate};

thread_local! {
    /// The point, normal and distance of the last hit.
    static LAST_HIT: [Cell<f32>; 7] = const { [const { Cell::new(0.0) }; 7] };
}

/// A number too large for an f32 becomes the largest, as it does in [`read`].
#[inline]
fn narrow(number: f64) -> f32 {
    if number.is_finite() { (number as f32).clamp(f32::MIN, f32::MAX) } else { number as f32 }
}

#[inline]
pub(super) fn vector(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3::new(narrow(x), narrow(y), narrow(z))
}

/// Reads a flat list that has so many numbers for each entry.
fn read_rows(list: &JsValue, name: &str, width: usize) -> Result<Vec<f32>, Error> {
    let numbers = read_floats(list, name)?;
    if !numbers.len().is_multiple_of(width) {
        return Err(Error::invalid(format!("{name} must have {width} numbers for each, but has {}", numbers.len())));
    }
    Ok(numbers)
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn within(&self, x: f64, y: f64, z: f64, radius: f64) -> Result<Vec<PieceId>, Error> {
        self.world()?.within(vector(x, y, z), narrow(radius))
    }

    #[wasm_bindgen(js_name = withinAll)]
    pub fn within_all(&self, centers: &JsValue, radius: f64) -> Result<JsValue, Error> {
        let (centers, radius) = (read_rows(centers, "centers", 3)?, narrow(radius));
        validate::non_negative("radius", radius.into())?;
        let (world, mut ids, mut starts) = (self.world()?, Vec::new(), vec![0]);
        for (index, center) in centers.chunks_exact(3).map(Vec3::from_slice).enumerate() {
            let center = validate::point("it", center).map_err(|error| error.within(&format!("center {index}")))?;
            world.state().store.pivots.add_within(center, radius, &mut ids);
            if ids.len() > limits::FOUND_AT_ONCE {
                let message = format!("more than {} ids are found; ask for fewer at once", limits::FOUND_AT_ONCE);
                return Err(Error::new(ErrorCode::TooLarge, message));
            }
            starts.push(ids.len() as u32);
        }
        Ok(object(&[("ids", Uint32Array::from(&ids[..]).into()), ("starts", Uint32Array::from(&starts[..]).into())]))
    }

    /// The id of what is hit, 0 for the ground, or −1. [`hit_number`] has the rest.
    #[allow(clippy::too_many_arguments, reason = "numbers cross into wasm for free, and nothing else does")]
    pub fn raycast(
        &self,
        x: f64,
        y: f64,
        z: f64,
        dx: f64,
        dy: f64,
        dz: f64,
        limit: f32,
        filter: Option<js_sys::Object>,
    ) -> Result<f64, Error> {
        let ray = Ray { origin: vector(x, y, z), direction: vector(dx, dy, dz) };
        let hit = match filter {
            None => self.world()?.raycast(&ray, limit)?,
            Some(filter) => {
                let filter: RayFilter = read(&filter, "options")?;
                self.world()?.raycast_through(&ray, limit, &filter)?
            }
        };
        let Some(hit) = hit else { return Ok(-1.0) };
        // Adding zero turns −0 into 0.
        let (point, normal) = (hit.point + 0.0, hit.normal + 0.0);
        let numbers = [point.x, point.y, point.z, normal.x, normal.y, normal.z, hit.distance];
        LAST_HIT.with(|last| last.iter().zip(numbers).for_each(|(cell, number)| cell.set(number)));
        Ok(hit.id.unwrap_or(0).into())
    }

    #[wasm_bindgen(js_name = raycastAll)]
    pub fn raycast_all(&self, rays: &JsValue, limit: f32, filter: &JsValue) -> Result<JsValue, Error> {
        let (rays, filter) = (read_rows(rays, "rays", 6)?, read::<Option<RayFilter>>(filter, "options")?);
        let (world, count) = (self.world()?, rays.len() / 6);
        let cast = world.caster(limit, &filter.unwrap_or_default())?;
        let (mut ids, mut distances, mut normals) = (vec![0; count], vec![f32::INFINITY; count], vec![0.0; 3 * count]);
        for (index, numbers) in rays.chunks_exact(6).enumerate() {
            let ray = Ray { origin: Vec3::from_slice(numbers), direction: Vec3::from_slice(&numbers[3..]) };
            let Some(hit) = cast(&ray).map_err(|error| error.within(&format!("ray {index}")))? else { continue };
            (ids[index], distances[index]) = (hit.id.unwrap_or(0), hit.distance);
            (hit.normal + 0.0).write_to_slice(&mut normals[3 * index..]);
        }
        Ok(object(&[
            ("ids", Uint32Array::from(&ids[..]).into()),
            ("distances", Float32Array::from(&distances[..]).into()),
            ("normals", Float32Array::from(&normals[..]).into()),
        ]))
    }
}

/// One of the numbers of the last hit: its point, its normal, and its distance.
#[wasm_bindgen(js_name = hitNumber)]
pub fn hit_number(index: usize) -> f32 {
    LAST_HIT.with(|last| last.get(index).map_or(f32::NAN, Cell::get))
}
