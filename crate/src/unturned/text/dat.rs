//! The `Key value` syntax of item files and `Config.txt`. As in the game, no slip in it stops the reading.

use super::node::{Node, TextError, Value};
use crate::limits;

/// A dictionary or list whose closing bracket is still to come.
#[derive(Default)]
struct Block {
    key: String,
    line: u32,
    is_list: bool,
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Parser {
    parents: Vec<Block>,
    open: Block,
    /// Whether a key came last. A bracket starts a block only under its key, or in a list.
    is_under_key: bool,
}

/// It fails only past the limit of depth.
pub(in crate::unturned) fn parse_dat(text: &str) -> Result<Node, TextError> {
    let mut parser = Parser::default();
    for (content, line) in lines(text) {
        parser.read_line(content, line)?;
    }
    while !parser.parents.is_empty() {
        parser.close();
    }
    Ok(Node::root(Value::Dictionary(parser.open.nodes)))
}

/// Each line without blanks around it, and its number.
pub(in crate::unturned) fn lines(text: &str) -> impl Iterator<Item = (&str, u32)> {
    text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..)
}

impl Parser {
    fn read_line(&mut self, mut content: &str, line: u32) -> Result<(), TextError> {
        self.is_under_key &= !content.is_empty();
        while let Some(rest) = content.strip_prefix(['{', '[', '}', ']']) {
            let is_list = content.starts_with(['[', ']']);
            if content.starts_with(['{', '[']) {
                self.start(is_list, line)?;
            } else if is_list == self.open.is_list {
                self.close();
            }
            self.is_under_key = false;
            content = rest.trim_start_matches([',', ' ', '\t']);
        }
        if !content.is_empty() && !content.starts_with('/') {
            let (key, value) = if self.open.is_list { (String::new(), content) } else { split_key(content) };
            self.open.nodes.push(Node { key, line, value: read_value(value) });
            self.is_under_key = !self.open.is_list;
        }
        Ok(())
    }

    fn start(&mut self, is_list: bool, line: u32) -> Result<(), TextError> {
        let (key, key_line) = match self.open.nodes.pop_if(|_| self.is_under_key) {
            Some(node) => (node.key, node.line),
            None if self.open.is_list => (String::new(), line),
            None => return Ok(()),
        };
        if self.parents.len() == limits::TEXT_FILE_DEPTH {
            return Err(TextError::too_deep(line));
        }
        let block = Block { key, line: key_line, is_list, nodes: Vec::new() };
        self.parents.push(std::mem::replace(&mut self.open, block));
        Ok(())
    }

    fn close(&mut self) {
        let Some(parent) = self.parents.pop() else { return };
        let Block { key, line, is_list, nodes } = std::mem::replace(&mut self.open, parent);
        let value = if is_list { Value::List(nodes) } else { Value::Dictionary(nodes) };
        self.open.nodes.push(Node { key, line, value });
    }
}

fn split_key(content: &str) -> (String, &str) {
    let (key, rest) = unquote(content).unwrap_or_else(|| {
        let (key, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        (key.into(), rest)
    });
    (key, rest.trim_start())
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
