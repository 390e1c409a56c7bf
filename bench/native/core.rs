//! The native side of `npm run bench -- native`, which writes the inputs and does the same work in wasm.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use basewright::formats::LoadOptions;
use basewright::grid::Ray;
use basewright::world::{PieceId, Placement, SnapOptions, World};
use criterion::{BatchSize, Criterion, SamplingMode};
use serde::Deserialize;

/// A wall to look at, search around, take out and put back.
#[derive(Deserialize)]
struct Probe {
    id: PieceId,
    placement: Placement,
    ray: Ray,
}

/// Gives a number that both sides must agree on.
type Work = fn(&mut World, &mut Probe) -> usize;

const PER_PROBE: [(&str, Work); 4] = [
    ("within", |world, probe| world.within(probe.placement.position, 32.0).unwrap().len()),
    ("raycast", |world, probe| {
        world.raycast(&probe.ray, f32::INFINITY).unwrap().and_then(|hit| hit.id).unwrap_or(0) as usize
    }),
    ("snap", |world, probe| {
        let snap = world.snap(&probe.placement.item, &probe.ray, SnapOptions::default()).unwrap();
        snap.map_or(0, |snap| snap.placement.position.x.abs() as usize)
    }),
    ("replace", |world, probe| {
        let removed = world.remove(probe.id).unwrap().len();
        probe.id = world.place(&probe.placement, None).unwrap();
        removed
    }),
];

fn load(blob: &[u8]) -> World {
    World::load(blob, LoadOptions::default()).unwrap()
}

fn main() {
    let Some(folder) = env::var_os("BASEWRIGHT_BENCH").map(PathBuf::from) else {
        return eprintln!("This benchmark is given its worlds by: npm run bench -- native");
    };
    let [town, canopy, probes] =
        ["town.bwld", "canopy.bwld", "probes.json"].map(|name| fs::read(folder.join(name)).unwrap());
    let (pillar, mut probes): (PieceId, Vec<Probe>) = serde_json::from_slice(&probes).unwrap();
    let mut world = load(&town);
    let mut answers = BTreeMap::from([
        ("load", world.len()),
        ("save", world.save().len()),
        ("collapse", load(&canopy).remove(pillar).unwrap().len()),
    ]);

    let mut criterion = Criterion::default()
        .output_directory(&folder)
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut group = criterion.benchmark_group("core");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("load", |timer| timer.iter_batched(|| &town, |blob| load(blob), BatchSize::PerIteration));
    group.bench_function("save", |timer| timer.iter(|| world.save()));
    group.bench_function("collapse", |timer| {
        timer.iter_batched_ref(|| load(&canopy), |world| world.remove(pillar), BatchSize::PerIteration);
    });
    for (name, work) in PER_PROBE {
        let mut pass = || probes.iter_mut().map(|probe| work(&mut world, probe)).sum::<usize>();
        answers.insert(name, pass());
        group.bench_function(name, |timer| timer.iter(&mut pass));
    }
    group.finish();
    fs::write(folder.join("answers.json"), serde_json::to_vec(&answers).unwrap()).unwrap();
}
