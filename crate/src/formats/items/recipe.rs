//! The two ways in which item files spell their blueprints.

use rustc_hash::FxHashMap;

use super::definition::{Reference, boolean, whole_number};
use crate::formats::text::{Node, TextError, Value};

type Amount = (Reference, u32);

pub(super) struct Blueprint {
    /// What is used up: tools are left out.
    pub inputs: Vec<Amount>,
    pub outputs: Vec<Amount>,
}

pub(super) fn read_blueprints(data: &Node) -> Result<Vec<Blueprint>, TextError> {
    match data.get("Blueprints") {
        Some(Node { value: Value::List(entries), .. }) => entries.iter().map(read_listed).collect(),
        _ => read_numbered(data),
    }
}

/// One entry of a `Blueprints` list.
fn read_listed(entry: &Node) -> Result<Blueprint, TextError> {
    let amounts = |node: &Node| {
        let listed = if let Value::List(listed) = &node.value { &listed[..] } else { std::slice::from_ref(node) };
        listed.iter().filter_map(|amount| read_amount(amount, &node.key).transpose()).collect()
    };
    // An operation, such as a repair, makes nothing.
    let implied = if entry.get("Operation").is_some() { vec![] } else { vec![(Reference::This, 1)] };
    Ok(Blueprint {
        inputs: entry.get("InputItems").map_or(Ok(vec![]), amounts)?,
        outputs: entry.get("OutputItems").map_or(Ok(implied), amounts)?,
    })
}

/// `<item> x <count>`, or a dictionary with `ID` and `Amount`.
fn read_amount(node: &Node, key: &str) -> Result<Option<Amount>, TextError> {
    if let Value::Dictionary(_) = node.value {
        let amount = whole_number(node.get("Amount"))?.unwrap_or(1);
        let used_up = boolean(node.get("Delete"))?.unwrap_or(true);
        return Ok(Reference::read(node.get("ID"))?.filter(|_| used_up).map(|item| (item, amount.into())));
    }
    let parse = |text: &str| {
        let (item, count) = text.split_once(['x', 'X']).unwrap_or((text, "1"));
        Some((Reference::parse(item.trim())?, count.trim().parse().ok()?))
    };
    Node { key: key.into(), ..node.clone() }.parse("an item and a count, as in \"this x 2\"", parse)
}

/// `Blueprint_0_Supply_0_ID` and its like.
fn read_numbered(data: &Node) -> Result<Vec<Blueprint>, TextError> {
    let fields: FxHashMap<_, _> = data.children().iter().map(|node| (node.key.to_ascii_lowercase(), node)).collect();
    let mut blueprints = Vec::new();
    for index in 0..whole_number(data.get("Blueprints"))?.unwrap_or(u16::MAX) {
        let field = |name: &str| fields.get(&format!("blueprint_{index}_{name}")).copied();
        let amounts = |side: &str, count: &str| -> Result<Vec<Amount>, TextError> {
            let mut amounts = Vec::new();
            for place in 0..whole_number(field(count))?.unwrap_or(u16::MAX) {
                let Some(item) = Reference::read(field(&format!("{side}_{place}_id")))? else { break };
                amounts
                    .push((item, whole_number(field(&format!("{side}_{place}_amount")))?.unwrap_or(1).max(1).into()));
            }
            Ok(amounts)
        };
        let (inputs, mut outputs) = (amounts("supply", "supplies")?, amounts("output", "outputs")?);
        let purpose = field("type").and_then(Node::word);
        if inputs.is_empty() && purpose.is_none() {
            break;
        }
        if outputs.is_empty() {
            let product = Reference::read(field("product"))?.unwrap_or(Reference::This);
            outputs.push((product, whole_number(field("products"))?.unwrap_or(1).into()));
        }
        if !purpose.is_some_and(|purpose| purpose.eq_ignore_ascii_case("Repair")) {
            blueprints.push(Blueprint { inputs, outputs });
        }
    }
    Ok(blueprints)
}
