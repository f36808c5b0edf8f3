//! Adding, removing and moving whole statements, laid out like those around them.

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::syntax::{Edits, Syntax, ancestors, children, end, field};

const BLOCKS: [&str; 6] =
    ["block", "compound_statement", "statement_block", "constructor_body", "module", "program"];
const EXITS: [&str; 3] = ["return_statement", "break_statement", "continue_statement"];

pub fn is_block(node: Node) -> bool {
    BLOCKS.contains(&node.kind())
}

pub fn is_exit(node: Node) -> bool {
    EXITS.contains(&node.kind())
}

/// A declaration is one too, but not a block, and not a part of a loop's head.
pub fn is_statement(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_body =
        ["body", "consequence", "alternative"].iter().any(|it| field(parent, it) == Some(node))
            || parent.kind() == "else_clause";
    let is_outer = ["import", "class", "function", "method", "package", "preproc", "decorated"]
        .iter()
        .any(|word| node.kind().contains(word));
    !is_block(node)
        && !is_outer
        && (is_block(parent) || (is_body && node.kind().ends_with("statement")))
}

/// It holds no other statement.
pub fn is_simple(node: Node) -> bool {
    is_statement(node)
        && (is_exit(node) || ["expression_statement", "pass_statement"].contains(&node.kind()))
}

pub fn statement_of(node: Node<'_>) -> Option<Node<'_>> {
    [node].into_iter().chain(ancestors(node)).find(|&it| is_statement(it))
}

/// The statements of a block, or a lone statement that stands for one.
pub fn statements_in(body: Node<'_>) -> Vec<Node<'_>> {
    if is_block(body) { children(body) } else { vec![body] }
}

/// The last body of an `if` or a loop.
pub fn last_body(node: Node<'_>) -> Option<Node<'_>> {
    let last = *children(node).last()?;
    match last.kind() {
        "else_clause" | "elif_clause" | "if_statement" if field(node, "body") != Some(last) => {
            last_body(last)
        }
        _ => (is_block(last) || is_statement(last)).then_some(last),
    }
}

#[derive(Clone, Copy)]
pub struct Typist<'a>(pub &'a Syntax);

impl<'a> Typist<'a> {
    fn is_python(self) -> bool {
        self.0.language == Language::Python
    }

    fn line_start(self, at: usize) -> usize {
        self.0.text[..at].rfind('\n').map_or(0, |found| found + 1)
    }

    fn line_end(self, at: usize) -> usize {
        self.0.text[at..].find('\n').map_or(self.0.text.len(), |found| at + found)
    }

    fn indent(self, node: Node) -> &'a str {
        let line = &self.0.text[self.line_start(node.start_byte())..node.start_byte()];
        &line[..line.len() - line.trim_start().len()]
    }

    fn starts_line(self, node: Node) -> bool {
        self.line_start(node.start_byte()) + self.indent(node).len() == node.start_byte()
    }

    fn has_own_lines(self, node: Node) -> bool {
        let rest =
            self.0.text[end(node)..self.line_end(end(node))].trim_start_matches([' ', '\t', ';']);
        self.starts_line(node)
            && (rest.is_empty() || rest.starts_with(self.0.language.comment_sign()))
    }

    fn needs_braces(self, node: Node) -> bool {
        !self.is_python() && !node.parent().is_some_and(is_block)
    }

    /// A statement's text, with its later lines indented as if it began at the margin.
    pub fn text(self, node: Node) -> String {
        self.0.text[node.start_byte()..end(node)].replace(&format!("\n{}", self.indent(node)), "\n")
    }

    /// With a semicolon where the language wants one.
    fn ended(self, text: &str) -> String {
        let is_whole = self.is_python() || text.ends_with([';', '}']);
        format!("{text}{}", if is_whole { "" } else { ";" })
    }

    fn laid_out(self, text: &str, beside: Node) -> String {
        self.ended(text).replace('\n', &format!("\n{}", self.indent(beside)))
    }

    pub fn after(self, node: Node, text: &str) -> Edits {
        let (mut edits, text) = (Edits::default(), self.laid_out(text, node));
        let gap = if self.0.text[..end(node)].ends_with([';', '}']) { " " } else { "; " };
        if self.needs_braces(node) {
            edits.insert(node.start_byte(), "{ ");
            edits.insert(end(node), format!("{gap}{text} }}"));
        } else if self.has_own_lines(node) {
            edits.insert(self.line_end(end(node)), format!("\n{}{text}", self.indent(node)));
        } else {
            edits.insert(end(node), format!("{gap}{text}"));
        }
        edits
    }

    pub fn before(self, node: Node, text: &str) -> Edits {
        let (mut edits, text) = (Edits::default(), self.laid_out(text, node));
        if self.needs_braces(node) {
            edits.insert(node.start_byte(), format!("{{ {text} "));
            edits.insert(end(node), " }");
        } else if self.starts_line(node) {
            edits.insert(node.start_byte(), format!("{text}\n{}", self.indent(node)));
        } else {
            edits.insert(
                node.start_byte(),
                format!("{text}{} ", if self.is_python() { ";" } else { "" }),
            );
        }
        edits
    }

    pub fn instead(self, node: Node, text: &str) -> Edits {
        Edits::one(node.start_byte()..end(node), self.laid_out(text, node))
    }

    pub fn without(self, node: Node) -> Edits {
        let is_alone = node.parent().is_some_and(|parent| children(parent).len() == 1);
        if self.is_python() && (is_alone || !self.has_own_lines(node)) {
            self.instead(node, "pass")
        } else if self.needs_braces(node) {
            self.instead(node, "{}")
        } else if self.has_own_lines(node) {
            Edits::one(
                self.line_start(node.start_byte()).saturating_sub(1)..self.line_end(end(node)),
                "",
            )
        } else {
            Edits::one(node.byte_range(), "")
        }
    }
}
