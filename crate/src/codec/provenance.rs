use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::world::{Provenance, SourceFile};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredProvenance<'a> {
    #[serde(borrow)]
    structures: Option<StoredSource<'a>>,
    #[serde(borrow)]
    barricades: Option<StoredSource<'a>>,
    last_id: u32,
    region_records: Cow<'a, [(u32, u8)]>,
}

#[derive(Serialize, Deserialize)]
struct StoredSource<'a> {
    version: u8,
    saved_at: Option<u32>,
    counter: Option<u32>,
    vehicles: &'a [u8],
}

impl<'a> StoredProvenance<'a> {
    pub fn of(provenance: &'a Provenance) -> Self {
        let stored = |&SourceFile { version, saved_at, counter, ref vehicles }: &'a SourceFile| StoredSource {
            version,
            saved_at,
            counter,
            vehicles,
        };
        Self {
            structures: provenance.structures.as_ref().map(stored),
            barricades: provenance.barricades.as_ref().map(stored),
            last_id: provenance.last_id,
            region_records: provenance.region_records.as_slice().into(),
        }
    }

    pub fn restore(self) -> Provenance {
        let restore = |StoredSource { version, saved_at, counter, vehicles }: StoredSource| SourceFile {
            version,
            saved_at,
            counter,
            vehicles: vehicles.into(),
        };
        Provenance {
            structures: self.structures.map(restore),
            barricades: self.barricades.map(restore),
            last_id: self.last_id,
            region_records: self.region_records.into(),
        }
    }
}
