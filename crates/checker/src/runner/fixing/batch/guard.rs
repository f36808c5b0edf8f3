//! Counts the turns of a program's loops, so that an edit which never ends costs little.

use crate::analysis::program::Language;
use crate::runner::fixing::statements::is_block;
use crate::runner::syntax::{Edits, Syntax, field};

/// An edit of the same text goes between the two.
#[derive(Default)]
pub struct Guards {
    opening: Edits,
    closing: Edits,
}

impl Guards {
    pub fn of(syntax: &Syntax) -> Guards {
        let mut guards = Guards::default();
        let turn = if syntax.language == Language::Java {
            "nqueens.Turns.take()"
        } else {
            "nqueens_turn()"
        };
        for node in syntax.nodes() {
            match (field(node, "body"), field(node, "condition"), field(node, "right")) {
                _ if !Syntax::is_loop(node) => {}
                (_, Some(test), _) if syntax.language == Language::Python => {
                    guards.opening.insert(test.start_byte(), format!(" {turn} and "));
                }
                (.., Some(all)) if syntax.language == Language::Python => {
                    guards.opening.insert(all.start_byte(), " filter(nqueens_turn, (");
                    guards.closing.insert(all.end_byte(), "))");
                }
                (Some(body), ..) if is_block(body) => {
                    guards.opening.insert(body.start_byte() + 1, format!("{turn};"))
                }
                (Some(body), ..) => {
                    guards.opening.insert(body.start_byte(), format!(" if (!{turn}) ; else "))
                }
                _ => {}
            }
            if node.kind() == "method_invocation" && syntax.of(node).starts_with("System.exit(") {
                guards.opening.replace(
                    node.start_byte()..node.start_byte() + "System".len(),
                    "nqueens.Turns",
                );
            }
        }
        guards
    }

    pub fn around(&self, edits: &Edits) -> Edits {
        self.opening.clone().then(edits).then(&self.closing)
    }
}
