//! Damages the real saves at many places, and compares what is recovered with what was there, record by record.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::recover;
use crate::catalog::Kind;
use crate::unturned::game::file::SaveFile;
use crate::unturned::game::identify::{Found, examine};
use crate::unturned::game::layout::Layout;
use crate::unturned::game::record::Record;

/// Places tried in a small file, spread evenly. Set `BASEWRIGHT_PLACES` for a longer search.
fn places_per_file() -> usize {
    std::env::var("BASEWRIGHT_PLACES").map_or(60, |places| places.parse().unwrap())
}

struct Sample {
    name: String,
    bytes: Vec<u8>,
    layout: Layout,
    /// The bytes of each record in the regions.
    spans: Vec<Range<usize>>,
}

fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for save in ["current", "small-vanilla", "old-vanilla", "oldest", "large-modded"] {
        for kind in [Kind::Structure, Kind::Barricade] {
            let name = format!("{save}/{}", Layout::latest(kind).file_name());
            let bytes =
                std::fs::read(format!("{}/../../shared/data/saves/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let layout = Layout { kind, version: bytes[0] };
            let mut end = layout.header_size();
            let span = |record: &Record| {
                let (counts, start) = (2 * (usize::from(record.region) + 1), end);
                end += encode(record, layout).len();
                start + counts..end + counts
            };
            let spans = SaveFile::read(&bytes, layout).unwrap().records.iter().map(span).collect();
            samples.push(Sample { name, bytes, layout, spans });
        }
    }
    samples
}

fn encode(record: &Record, layout: Layout) -> Vec<u8> {
    let mut bytes = Vec::new();
    record.write(&mut bytes, layout);
    bytes
}

impl Sample {
    fn places(&self) -> impl Iterator<Item = usize> {
        let places = places_per_file() * 50_000 / self.bytes.len().max(50_000);
        (self.layout.header_size()..self.bytes.len()).step_by((self.bytes.len() / places.max(4)) | 1)
    }

    /// No record may be made up, and only so many untouched ones after the damage may be lost.
    fn faults_in_recovery(&self, damaged: &[u8], damage: Range<usize>, may_lose: usize) -> Vec<String> {
        let mut faults: Vec<String> = Vec::new();
        let mut originals = FxHashMap::<&[u8], Vec<&Range<usize>>>::default();
        for span in &self.spans {
            originals.entry(&self.bytes[span.clone()]).or_default().push(span);
        }
        let is_untouched = |span: &Range<usize>| damaged.get(span.clone()) == Some(&self.bytes[span.clone()]);
        originals.values_mut().for_each(|spans| spans.sort_by_key(|span| is_untouched(span)));
        let is_noise = damaged.get(damage.clone()).is_some_and(|bytes| bytes.iter().any(|&byte| byte != 0));
        let recovered = recover(damaged, self.layout);
        for (index, record) in recovered.file.records.iter().enumerate() {
            let original = originals.get_mut(&encode(record, self.layout)[..]).and_then(Vec::pop);
            // Noise that starts in a record's last field can leave a time as likely as the true one.
            let ends_in_damage = |span: &Range<usize>| (1..=5).contains(&span.end.wrapping_sub(damage.start));
            let excused =
                recovered.suspects.contains(&index) || (is_noise && self.spans.get(index).is_some_and(ends_in_damage));
            faults.extend((original.is_none() && !excused).then(|| format!("made up {index}: {record:?}")));
        }
        faults.extend(recovered.gaps.is_empty().then(|| "reported no loss".into()));
        faults
            .extend((!recovered.file.records.is_sorted_by_key(|record| record.region)).then(|| "out of order".into()));
        let missing: Vec<_> = originals.into_values().flatten().filter(|span| is_untouched(span)).collect();
        let before = missing.iter().find(|span| span.end <= damage.start);
        faults.extend(before.map(|span| format!("lost {span:?}, before the damage")));
        faults.extend((missing.len() > may_lose).then(|| format!("lost {} untouched records", missing.len())));
        let place = format!("{} with {damage:?} damaged", self.name);
        faults.iter().take(2).map(|fault| format!("{place}: {fault}; gaps {:?}", recovered.gaps)).collect()
    }

    fn overwrite(&self, length: usize, byte: &mut dyn FnMut() -> u8, may_lose: usize) -> Vec<String> {
        let mut faults = Vec::new();
        for start in self.places() {
            let damage = start..start.saturating_add(length).min(self.bytes.len());
            let mut damaged = self.bytes.clone();
            damaged[damage.clone()].fill_with(&mut *byte);
            if SaveFile::read(&damaged, self.layout).is_err() {
                faults.extend(self.faults_in_recovery(&damaged, damage, may_lose));
            }
        }
        faults
    }
}

fn assert_no_faults(mut faults_of: impl FnMut(&Sample) -> Vec<String>) {
    let faults: Vec<String> = samples().iter().flat_map(&mut faults_of).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn a_cut_names_its_place_and_keeps_exactly_the_whole_records_before_it() {
    assert_no_faults(|sample| {
        let ends = (1..64).chain(sample.bytes.len() - 8..sample.bytes.len()).filter(|_| sample.bytes.len() < 200_000);
        let cut_at = |cut: usize| {
            let bytes = &sample.bytes[..cut];
            let names_place = |message: &str| message.contains("byte offset") && message.contains("region");
            match examine(bytes, sample.layout.kind) {
                Ok(Found::Damaged(_, error)) if names_place(&error.message) || cut < sample.layout.header_size() => {
                    sample.faults_in_recovery(bytes, cut..sample.bytes.len(), 0)
                }
                _ => vec![format!("{} cut at {cut} is not called damaged at a place", sample.name)],
            }
        };
        sample.places().chain(ends).flat_map(cut_at).collect()
    });
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn zeros_to_the_end_keep_every_record_before_them() {
    assert_no_faults(|sample| sample.overwrite(usize::MAX, &mut || 0, 0));
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn a_zeroed_block_costs_at_most_one_record_beside_it() {
    assert_no_faults(|sample| sample.overwrite(4096, &mut || 0, 1));
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn a_block_of_noise_costs_at_most_one_record_beside_it() {
    let mut seed = 1u32;
    let mut noise = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 24) as u8
    };
    // Before timestamps ended a record, noise in its last bytes could not be told from an angle.
    assert_no_faults(
        |sample| if sample.layout.has_active_at() { sample.overwrite(512, &mut noise, 1) } else { Vec::new() },
    );
}
