//! The two ways in which item files spell their blueprints.

use rustc_hash::FxHashMap;

use super::reference::Reference;
use crate::unturned::text::{Node, Value};

type Amount = (Reference, u32);

pub(super) struct Blueprint {
    /// What is used up: tools are left out.
    pub inputs: Vec<Amount>,
    pub outputs: Vec<Amount>,
}

pub(super) fn read_blueprints(data: &Node) -> Vec<Blueprint> {
    match data.get("Blueprints") {
        Some(Node { value: Value::List(entries), .. }) => entries.iter().map(read_listed).collect(),
        _ => read_numbered(data),
    }
}

/// One entry of a `Blueprints` list.
fn read_listed(entry: &Node) -> Blueprint {
    let amounts = |key| match entry.get(key) {
        Some(Node { value: Value::List(listed), .. }) => listed.iter().filter_map(read_amount).collect(),
        single => single.and_then(read_amount).into_iter().collect(),
    };
    Blueprint { inputs: amounts("InputItems"), outputs: amounts("OutputItems") }
}

/// `<item> x <count>`, or a dictionary with `ID` and `Amount`.
fn read_amount(node: &Node) -> Option<Amount> {
    let Some(text) = node.word() else {
        let is_used_up = node.get("Delete").and_then(Node::boolean).unwrap_or(true);
        let item = Reference::read(node.get("ID")).filter(|_| is_used_up)?;
        return Some((item, count(node.get("Amount")).unwrap_or(1)));
    };
    let (item, count) = text.split_once(['x', 'X']).unwrap_or((text, "1"));
    Some((Reference::parse(item.trim())?, count.trim().parse().ok()?))
}

/// `Blueprint_0_Supply_0_ID` and its like.
fn read_numbered(data: &Node) -> Vec<Blueprint> {
    let fields: FxHashMap<_, _> = data.children().iter().map(|node| (node.key.to_ascii_lowercase(), node)).collect();
    let mut blueprints = Vec::new();
    for index in 0..count(data.get("Blueprints")).unwrap_or(u32::MAX) {
        let field = |name: &str| fields.get(&format!("blueprint_{index}_{name}")).copied();
        let amounts = |side: &str, length: u32| -> Vec<Amount> {
            let amount = |place| {
                let item = Reference::read(field(&format!("{side}_{place}_id")))?;
                Some((item, count(field(&format!("{side}_{place}_amount"))).unwrap_or(1).max(1)))
            };
            (0..length).map_while(amount).collect()
        };
        let inputs = amounts("supply", count(field("supplies")).unwrap_or(u32::MAX));
        let purpose = field("type").and_then(Node::word);
        if inputs.is_empty() && purpose.is_none() {
            break;
        }
        let mut outputs = amounts("output", count(field("outputs")).unwrap_or(0));
        if outputs.is_empty() {
            let product = Reference::read(field("product")).unwrap_or(Reference::This);
            outputs.push((product, count(field("products")).unwrap_or(1)));
        }
        if !purpose.is_some_and(|purpose| ["Repair", "Ammo"].iter().any(|it| it.eq_ignore_ascii_case(purpose))) {
            blueprints.push(Blueprint { inputs, outputs });
        }
    }
    blueprints
}

pub(super) fn count(node: Option<&Node>) -> Option<u32> {
    node?.whole_number::<u16>().map(u32::from)
}
