//! Finds the lines of a config that don't do what their writer meant. No value is quoted: it could be a login token.

use super::settings::{DECAY_TIME, KEYS, SECTIONS, value_of};
use crate::sorting::sorted_by;
use crate::unturned::text::{Node, TextError, Value};

/// The slips in and around the sections under `parent`, by line.
pub(super) fn find_slips(parent: &Node) -> Vec<TextError> {
    let mut slips = Vec::new();
    for (node, later) in with_later(parent) {
        if let Some(key) = meant(node, &KEYS).filter(|&key| has_value(key, node)) {
            slips.push(ignored(node, key, "it is in no section"));
        }
        let Some(name) = meant(node, &SECTIONS) else {
            find_swallowed(node, &mut slips);
            continue;
        };
        if !node.key.eq_ignore_ascii_case(name) || !matches!(node.value, Value::Dictionary(_)) {
            slips.push(ignored(node, name, "its name must stand alone, with { on the very next line"));
        } else if !is_last(node, later) {
            slips.push(ignored(node, name, "a later section has the same name"));
        } else {
            slips.extend(with_later(node).filter_map(slip_in));
        }
        find_swallowed(node, &mut slips);
    }
    sorted_by(slips, |a, b| a.line.cmp(&b.line))
}

fn slip_in((node, later): (&Node, &[Node])) -> Option<TextError> {
    let key = meant(node, &KEYS).filter(|&key| has_value(key, node))?;
    if !node.key.eq_ignore_ascii_case(key) || node.word().is_some_and(|word| word.starts_with(['=', ':'])) {
        return Some(ignored(node, key, "only a space may stand between a key and its value, with no = or :"));
    }
    if !is_last(node, later) {
        return Some(ignored(node, key, "a later line has the same key"));
    }
    let Some(value) = value_of(key, node) else { return Some(unreadable(node, key)) };
    let is_thousands = |group: &str| group.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(group.len()) == 3;
    let (first, groups) = node.word()?.split_once(',')?;
    (first == "0" || !groups.split(',').all(is_thousands)).then(|| {
        TextError::at(node.line, format!("the game drops the comma in {key}, and reads {value}. Decimals need a point"))
    })
}

/// A block that is left open takes in the sections after it.
fn find_swallowed(block: &Node, slips: &mut Vec<TextError>) {
    for node in block.children() {
        let name = meant(node, &SECTIONS);
        slips.extend(name.map(|name| ignored(node, name, "a block above it has no closing bracket")));
        find_swallowed(node, slips);
    }
}

/// The name that a line starts with, whatever follows it.
fn meant(node: &Node, names: &[&'static str]) -> Option<&'static str> {
    let start = if node.key.is_empty() { node.word()? } else { &node.key };
    let start = start.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next()?;
    names.iter().copied().find(|name| name.eq_ignore_ascii_case(start))
}

fn has_value(key: &str, node: &Node) -> bool {
    node.word().is_some() || node.key.len() > key.len()
}

/// Whether none of the nodes after it has its key.
fn is_last(node: &Node, later: &[Node]) -> bool {
    !later.iter().any(|other| other.key.eq_ignore_ascii_case(&node.key))
}

/// Each child, with those that come after it.
fn with_later(parent: &Node) -> impl Iterator<Item = (&Node, &[Node])> {
    let nodes = parent.children();
    nodes.iter().enumerate().map(move |(index, node)| (node, &nodes[index + 1..]))
}

pub(super) fn unreadable(node: &Node, key: &str) -> TextError {
    let wanted = if key == DECAY_TIME { "a whole number from 0 to 4294967295" } else { "a number, 0 or more" };
    ignored(node, &node.key, &format!("its value must be {wanted}, with nothing after it"))
}

pub(super) fn ignored(node: &Node, name: &str, cause: &str) -> TextError {
    TextError::at(node.line, format!("{name} is ignored: {cause}"))
}
