mod bases;
mod bill;
#[cfg(feature = "unturned")]
mod guess;
pub mod oracle;
mod rooms;
pub mod site;
mod weak_points;
