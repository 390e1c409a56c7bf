//! Region files: a simpler format, with one file for each region that has structures.

mod file;
mod read;
mod write;

pub(crate) use self::file::is_region_file;
pub use self::read::read_region_files;
pub use self::write::write_region_files;

/// It holds the last id given.
const COUNTER_FILE: &str = "Structures.counter";

fn file_name([x, z]: [i32; 2]) -> String {
    format!("Structures_{x}_{z}.dat")
}

fn region_in_name(name: &str) -> Option<[i32; 2]> {
    let name = name.to_ascii_lowercase();
    let (x, z) = name.strip_prefix("structures_")?.strip_suffix(".dat")?.split_once('_')?;
    Some([x.parse().ok()?, z.parse().ok()?])
}
