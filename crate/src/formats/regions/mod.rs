mod file;
pub(super) use file::is_region_file;
