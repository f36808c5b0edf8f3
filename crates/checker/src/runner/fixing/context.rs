//! What every rule works with.

use tree_sitter::Node;

use super::candidate::Candidate;
use super::inventory::{Inventory, Sort};
use super::statements::Typist;
use crate::analysis::help::{Change, Slip};
use crate::analysis::program::Language;
use crate::runner::syntax::{Edits, Syntax, children, end, field, line};

const BINARY: [&str; 4] =
    ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
const COMPARISONS: [&str; 8] = ["==", "!=", "===", "!==", "<", "<=", ">", ">="];

pub struct Workshop<'a> {
    pub syntax: &'a Syntax,
    pub has: &'a Inventory<'a>,
    pub typist: Typist<'a>,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Copy)]
pub struct Binary<'a> {
    pub left: Node<'a>,
    pub operator: &'a str,
    pub right: Node<'a>,
}

impl Binary<'_> {
    pub fn compares(&self) -> bool {
        COMPARISONS.contains(&self.operator)
    }

    pub fn is_logical(&self) -> bool {
        ["&&", "||", "and", "or"].contains(&self.operator)
    }

    pub fn is_sum(&self) -> bool {
        ["+", "-"].contains(&self.operator)
    }
}

impl<'a> Workshop<'a> {
    pub fn of(&self, node: Node) -> &'a str {
        self.syntax.of(node)
    }

    pub fn is(&self, language: Language) -> bool {
        self.syntax.language == language
    }

    /// One word for Python, and another for the rest.
    pub fn word(&self, python: &'static str, others: &'static str) -> &'static str {
        if self.is(Language::Python) { python } else { others }
    }

    /// C has `true` only with a header.
    pub fn truth(&self, value: bool) -> &'static str {
        let words = match self.syntax.language {
            Language::Python => ["False", "True"],
            Language::C if !self.syntax.text.contains("stdbool") => ["0", "1"],
            _ => ["false", "true"],
        };
        words[usize::from(value)]
    }

    pub fn binary(&self, node: Node<'a>) -> Option<Binary<'a>> {
        let [left, right] = children(node)[..] else { return None };
        let operator = self.of(field(node, "operator").or(field(node, "operators"))?);
        BINARY.contains(&node.kind()).then_some(Binary { left, operator, right })
    }

    pub fn number(&self, node: Node) -> Option<i64> {
        self.of(node).trim().parse().ok()
    }

    pub fn is_number_variable(&self, node: Node) -> bool {
        self.has.is_use(node) && self.has.sort_at(node) == Sort::Number
    }

    /// Whether it is a number variable, a sum, a product, a cell or a length.
    pub fn is_amount(&self, node: Node<'a>) -> bool {
        let text = self.of(node);
        let is_arithmetic = |it: Binary| ["+", "-", "*", "/", "//"].contains(&it.operator);
        let is_cell =
            self.has.cells.iter().any(|(own, cell)| *own == node && !cell.is_key && !cell.is_write);
        !text.contains(['"', '\'', '`'])
            && (self.is_number_variable(node)
                || self.binary(node).is_some_and(is_arithmetic)
                || is_cell
                || matches!(self.syntax.callee(node), Some("len" | "size" | "length"))
                || (text.ends_with(".length") && self.binary(node).is_none()))
    }

    /// Its text, in brackets unless it binds tightly by itself.
    pub fn tight(&self, node: Node) -> String {
        let is_loose = BINARY.contains(&node.kind())
            || node.kind().contains("conditional")
            || node.kind().contains("ternary");
        if is_loose { format!("({})", self.of(node)) } else { self.of(node).to_owned() }
    }

    /// The text of `outer`, with other text in place of some nodes within it.
    pub fn with(&self, outer: Node, parts: &[(Node, &str)]) -> String {
        let (mut edits, start) = (Edits::default(), outer.start_byte());
        for &(part, text) in parts {
            edits.replace(part.start_byte() - start..part.end_byte() - start, text);
        }
        edits.apply(self.of(outer))
    }

    pub fn offer(&mut self, slip: Slip, cost: i32, at: Node, edits: Edits) -> &mut Candidate {
        let changes = vec![Change { line: line(at), is_after: false, slip }];
        self.candidates.push(Candidate { edits, changes, cost, twin: None });
        self.candidates.last_mut().expect("one was just added")
    }

    pub fn replace(&mut self, slip: Slip, cost: i32, node: Node, text: impl Into<String>) {
        let (text, around) = (text.into(), node.parent().unwrap_or(node));
        let twin = format!("{}\n{}", self.of(around), self.with(around, &[(node, &text)]));
        self.offer(slip, cost, node, Edits::one(node.byte_range(), text)).twin = Some(twin);
    }

    pub fn add_after(&mut self, slip: Slip, cost: i32, statement: Node, text: &str) {
        let (edits, last) = (self.typist.after(statement, text), self.line_at(end(statement)));
        let is_after = edits.starts_with_line_break();
        self.offer(slip, cost, statement, edits).changes =
            vec![Change { line: last, is_after, slip }];
    }

    pub fn add_before(&mut self, slip: Slip, cost: i32, statement: Node, text: &str) {
        let edits = self.typist.before(statement, text);
        let earlier = self.line_at(self.syntax.text[..statement.start_byte()].trim_end().len());
        let is_after = earlier < line(statement)
            && statement.parent().is_some_and(super::statements::is_block);
        let change =
            Change { line: if is_after { earlier } else { line(statement) }, is_after, slip };
        self.offer(slip, cost, statement, edits).changes = vec![change];
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.syntax.text[..offset].matches('\n').count()
    }
}

/// Without the brackets around it.
pub fn bare(node: Node<'_>) -> Node<'_> {
    match children(node)[..] {
        [inner] if ["parenthesized_expression", "condition_clause"].contains(&node.kind()) => {
            bare(inner)
        }
        _ => node,
    }
}

/// The node that holds it, past any brackets.
pub fn holder(node: Node<'_>) -> Option<Node<'_>> {
    crate::runner::syntax::ancestors(node).find(|&outer| bare(outer) == outer)
}

pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    field(call, "arguments")
        .filter(|list| list.kind().starts_with("argument"))
        .map(children)
        .unwrap_or_default()
}
