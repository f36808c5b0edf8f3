//! Adds an iteration counter to a program's loops, so that a candidate with an infinite loop is
//! stopped quickly.

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::fixing::statements::is_block;
use crate::runner::syntax::{Edits, ParsedSource, field};

/// The edits that insert code to count loop iterations. If a candidate fix edits the same position,
/// its text goes after the `opening` edits and before the `closing` edits.
#[derive(Default)]
pub struct LoopGuards {
    opening: Edits,
    closing: Edits,
}

impl LoopGuards {
    pub fn new(syntax: &ParsedSource) -> LoopGuards {
        let mut guards = LoopGuards::default();
        for node in syntax.nodes() {
            if ParsedSource::is_loop(node) {
                guards.guard_loop(syntax.language, node);
            }
            if node.kind() == "method_invocation"
                && syntax.text_of(node).starts_with("System.exit(")
            {
                let class_name = node.start_byte()..node.start_byte() + "System".len();
                guards.opening.replace(class_name, "nqueens.Turns");
            }
        }
        guards
    }

    fn guard_loop(&mut self, language: Language, node: Node) {
        let count =
            if language == Language::Java { "nqueens.Turns.take()" } else { "nqueens_turn()" };
        let is_python = language == Language::Python;
        if is_python && let Some(condition) = field(node, "condition") {
            self.opening.insert(condition.start_byte(), format!(" {count} and "));
        } else if is_python && let Some(iterable) = field(node, "right") {
            self.opening.insert(iterable.start_byte(), " filter(nqueens_turn, (");
            self.closing.insert(iterable.end_byte(), "))");
        } else if let Some(body) = field(node, "body") {
            if is_block(body) {
                self.opening.insert(body.start_byte() + 1, format!("{count};"));
            } else {
                self.opening.insert(body.start_byte(), format!(" if (!{count}) ; else "));
            }
        }
    }

    pub fn wrap(&self, edits: &Edits) -> Edits {
        self.opening.clone().followed_by(edits).followed_by(&self.closing)
    }
}
