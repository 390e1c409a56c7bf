//! The game's JSON files. It allows comments and trailing commas in them, which `serde_json` refuses, and only their
//! numbers are of use here.

use super::dat::unquote;
use super::node::{Node, TextError, Value};
use crate::limits;

pub(in crate::unturned) fn parse_json(text: &str) -> Result<Node, TextError> {
    let mut parser = Parser { rest: text, line: 1 };
    let value = parser.value(0)?;
    parser.skip_blanks();
    if parser.rest.is_empty() { Ok(Node::root(value)) } else { Err(parser.expected("the end of the file")) }
}

struct Parser<'a> {
    rest: &'a str,
    line: u32,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Result<Value, TextError> {
        if self.eat('{') {
            return self.nodes('}', depth + 1).map(Value::Dictionary);
        }
        if self.eat('[') {
            return self.nodes(']', depth + 1).map(Value::List);
        }
        let text = self.scalar().ok_or_else(|| self.expected("a value"))?;
        Ok(if text == "null" { Value::Flag } else { Value::Text(text) })
    }

    fn nodes(&mut self, closer: char, depth: usize) -> Result<Vec<Node>, TextError> {
        if depth > limits::TEXT_FILE_DEPTH {
            return Err(TextError::too_deep(self.line));
        }
        let mut nodes = Vec::new();
        while !self.eat(closer) {
            let (line, mut key) = (self.line, String::new());
            if closer == '}' {
                key = self.scalar().filter(|_| self.eat(':')).ok_or_else(|| self.expected("a key and a colon"))?;
            }
            nodes.push(Node { key, line, value: self.value(depth)? });
            if !self.eat(',') && !self.rest.starts_with(closer) {
                return Err(self.expected(&format!("a comma or {closer}")));
            }
        }
        Ok(nodes)
    }

    fn scalar(&mut self) -> Option<String> {
        let (text, rest) = unquote(self.rest).or_else(|| {
            let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+-._".contains(c));
            (rest.len() < self.rest.len()).then(|| (self.rest[..self.rest.len() - rest.len()].into(), rest))
        })?;
        self.move_to(rest);
        Some(text)
    }

    /// Skips blanks, and then the character if it is next.
    fn eat(&mut self, character: char) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn skip_blanks(&mut self) {
        loop {
            self.move_to(self.rest.trim_start());
            let end = match self.rest.get(..2) {
                Some("//") => "\n",
                Some("/*") => "*/",
                _ => return,
            };
            self.move_to(self.rest[2..].split_once(end).map_or("", |(_, rest)| rest));
        }
    }

    fn move_to(&mut self, rest: &'a str) {
        let passed = &self.rest[..self.rest.len() - rest.len()];
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
    }

    fn expected(&self, what: &str) -> TextError {
        let found = if self.rest.is_empty() { ", but the file ends" } else { "" };
        TextError::at(self.line, format!("expected {what}{found}"))
    }
}
