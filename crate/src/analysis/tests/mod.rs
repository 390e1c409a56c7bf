mod bases;
mod bill;
mod guess;
pub mod oracle;
mod rooms;
pub mod site;
mod weak_points;
