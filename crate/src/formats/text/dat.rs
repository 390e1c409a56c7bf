//! The `Key value` syntax of item files and `Config.txt`.

use super::{Node, TextError, Value};
use crate::limits;

/// A dictionary or list whose closing bracket is still to come.
struct Open {
    key: String,
    line: u32,
    closer: char,
    nodes: Vec<Node>,
}

pub(in crate::formats) fn parse_dat(text: &str) -> Result<Node, TextError> {
    let mut parents = Vec::new();
    let mut open = Open { key: String::new(), line: 1, closer: '}', nodes: Vec::new() };
    for (content, line) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let content = content.trim();
        if content.is_empty() || content.starts_with("//") {
            continue;
        }
        let in_list = open.closer == ']';
        let (key, value) = if in_list || bracket(content).is_some() { (None, content) } else { split_key(content) };
        match bracket(value) {
            Some(opener @ ('{' | '[')) => {
                if parents.len() == limits::TEXT_FILE_DEPTH {
                    return Err(TextError::too_deep(line));
                }
                // The bracket belongs to the key on its own line, or else to the bare key above it.
                let above = || open.nodes.pop_if(|node| node.value == Value::Flag).map(|node| (node.key, node.line));
                let (key, line) = key.map(|key| (key, line)).or_else(above).unwrap_or((String::new(), line));
                let closer = if opener == '{' { '}' } else { ']' };
                parents.push(std::mem::replace(&mut open, Open { key, line, closer, nodes: Vec::new() }));
            }
            Some(closer) if key.is_none() => {
                let Some(parent) = parents.pop().filter(|_| closer == open.closer) else {
                    return Err(TextError::at(line, format!("this {closer} closes nothing")));
                };
                let Open { key, line, nodes, .. } = std::mem::replace(&mut open, parent);
                let value = if closer == '}' { Value::Dictionary(nodes) } else { Value::List(nodes) };
                open.nodes.push(Node { key, line, value });
            }
            _ => open.nodes.push(Node { key: key.unwrap_or_default(), line, value: read_value(value) }),
        }
    }
    if !parents.is_empty() {
        return Err(TextError::at(open.line, format!("the block that starts here has no closing {}", open.closer)));
    }
    Ok(Node::root(Value::Dictionary(open.nodes)))
}

/// The bracket that the text is, but for a comma or a comment after it.
fn bracket(text: &str) -> Option<char> {
    let rest = text.strip_prefix(['{', '}', '[', ']'])?.trim_start_matches([',', ' ', '\t']);
    text.chars().next().filter(|_| rest.is_empty() || rest.starts_with("//"))
}

fn split_key(content: &str) -> (Option<String>, &str) {
    let (key, rest) = unquote(content).unwrap_or_else(|| {
        let (key, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        (key.into(), rest)
    });
    (Some(key), rest.trim_start())
}

fn read_value(text: &str) -> Value {
    if text.is_empty() || text.starts_with("//") {
        return Value::Flag;
    }
    Value::Text(unquote(text).map_or_else(|| text.into(), |(value, _)| value))
}

/// The quoted text at the start, and what follows it. `None` where there is no pair of quotes.
pub(super) fn unquote(text: &str) -> Option<(String, &str)> {
    let mut characters = text.strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match characters.next()? {
            '"' => return Some((value, characters.as_str())),
            '\\' => value.push(match characters.next()? {
                'n' => '\n',
                't' => '\t',
                other => other,
            }),
            other => value.push(other),
        }
    }
}
