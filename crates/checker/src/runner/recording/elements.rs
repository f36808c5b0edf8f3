//! Passes each index through a call that records it.

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::syntax::{CellUse, Edits, Function, Syntax, ancestors};

/// Within these no cell is read, or no call may stand.
const UNREAD: [&str; 8] = [
    "ERROR",
    "array_declarator",
    "decltype",
    "sizeof_expression",
    "static_assert_declaration",
    "string",
    "template_argument_list",
    "type",
];

pub fn record(syntax: &Syntax, edits: &mut Edits, legend: &mut String) {
    let call = match syntax.language {
        Language::Python => "_nqueens_at",
        Language::Java | Language::JavaScript => "NQueensRecorder.at",
        Language::C | Language::Cpp => "NQ_AT",
    };
    let uses = syntax.nodes().filter_map(|node| Some((node, CellUse::at(syntax, node)?)));
    for (number, (_, cell)) in uses.filter(|&(node, _)| is_run(syntax, node)).enumerate() {
        let verb = if cell.is_write { "write" } else { "read" };
        let by = if cell.is_key { "key" } else { "index" };
        *legend += &format!("{verb}\t{}\t{by}\n", cell.name);
        for (place, index) in cell.indices.iter().enumerate() {
            edits.insert(index.start_byte(), format!("{call}({}, (", 2 * number + place));
            edits.insert(index.end_byte(), "))");
        }
    }
}

fn is_run(syntax: &Syntax, node: Node) -> bool {
    let is_address = node.parent().is_some_and(|parent| {
        parent.kind() == "pointer_expression" && syntax.of_field(parent, "operator") == "&"
    });
    let is_constant = |outer: Node| {
        (Function::is(outer) || outer.kind() == "declaration")
            && super::native::is_constexpr(syntax, outer)
    };
    let is_in_code = !syntax.language.is_native() || ancestors(node).any(Function::is);
    is_in_code
        && !is_address
        && !ancestors(node).any(|outer| UNREAD.contains(&outer.kind()) || is_constant(outer))
}
