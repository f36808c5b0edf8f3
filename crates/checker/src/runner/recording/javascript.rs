//! The calls to `record.js`. Each names its own call, which may be a generator that has been resumed.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::dialect::{Dialect, Entered};
use super::walk::comes_first;
use crate::runner::syntax::{Edits, Function, Syntax, children, declared, descendants, end, field};

pub struct ScriptCalls<'a>(pub &'a Syntax);

impl ScriptCalls<'_> {
    fn named(&self, variables: &[Node]) -> String {
        format!(
            "{{{}}}",
            variables.iter().map(|&name| format!("{}, ", self.0.of(name))).collect::<String>()
        )
    }

    /// For variables that are read when another function runs, or that may not be there yet.
    fn getters(&self, variables: &[Node]) -> String {
        let names = variables.iter().map(|&name| self.0.of(name));
        format!("{{{}}}", names.map(|name| format!("{name}: () => {name}, ")).collect::<String>())
    }

    /// Assigning to a name that was never declared makes a global.
    fn undeclared(&self) -> BTreeSet<&str> {
        let names = self.0.nodes().filter(|node| node.kind() != "identifier").flat_map(declared);
        let known: BTreeSet<&str> = names.map(|name| self.0.of(name)).collect();
        let assignments = self.0.nodes().filter(|node| node.kind() == "assignment_expression");
        let targets = assignments.filter_map(|node| field(node, "left"));
        let names = targets.filter(|node| node.kind() == "identifier").map(|node| self.0.of(node));
        names.filter(|name| !known.contains(name)).collect()
    }
}

impl Dialect for ScriptCalls<'_> {
    fn line(&self, record: &str, _: Option<&Function>, in_scope: &[Node]) -> String {
        format!("NQueensRecorder.line(nqueensCall, {record}, {})", self.named(in_scope))
    }

    /// An expression that is only passed to `map` or `every` is part of the statement that does so.
    fn around(&self, Entered { function, record, captured }: &Entered) -> Option<[String; 2]> {
        if function.name.is_none() && function.body.kind() != "statement_block" {
            return None;
        }
        let (arguments, captured) = (self.named(&function.arguments()), self.getters(captured));
        let has_owner = descendants(function.body).any(|node| node.kind() == "this");
        let owner = if has_owner { ", () => this" } else { "" };
        Some([
            format!(
                "const nqueensCall = NQueensRecorder.call({record}, {arguments}, {captured}{owner}); try {{"
            ),
            "} finally { NQueensRecorder.leave(nqueensCall); }".to_owned(),
        ])
    }

    fn begin(&self, edits: &mut Edits) {
        let preamble =
            children(self.0.root()).into_iter().take_while(|&first| comes_first(first)).last();
        let start =
            preamble.map_or(0, |last| end(last) + usize::from(last.kind() == "hash_bang_line"));
        let getters: String = self
            .undeclared()
            .iter()
            .map(|name| format!("{name}: () => globalThis.{name}, "))
            .collect();
        let call = "const nqueensCall = NQueensRecorder.call('call\\t1\\t<module>', {}, {})";
        edits.insert(
            start.min(self.0.text.len()),
            format!(";{call}; NQueensRecorder.share({{{getters}}});"),
        );
    }

    fn finish(&self, edits: &mut Edits) {
        edits.insert(self.0.text.len(), "\n;NQueensRecorder.leave(nqueensCall);\n");
    }

    fn after_global(&self, names: &[Node]) -> String {
        format!(";NQueensRecorder.share({});", self.getters(names))
    }
}
