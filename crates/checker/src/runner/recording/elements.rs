//! Wraps each index expression in a call that records its value.

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::syntax::{Edits, ElementAccess, Function, ParsedSource, ancestors};

/// Within these kinds of node, no element is actually read or no function call is allowed.
const UNEVALUATED_KINDS: [&str; 8] = [
    "ERROR",
    "array_declarator",
    "decltype",
    "sizeof_expression",
    "static_assert_declaration",
    "string",
    "template_argument_list",
    "type",
];

pub fn instrument_array_indices(syntax: &ParsedSource, edits: &mut Edits, legend: &mut String) {
    let call = match syntax.language {
        Language::Python => "_nqueens_at",
        Language::Java | Language::JavaScript => "NQueensRecorder.at",
        Language::C | Language::Cpp => "NQ_AT",
    };
    let accesses =
        syntax.nodes().filter_map(|node| Some((node, ElementAccess::from_node(syntax, node)?)));
    for (number, (_, access)) in
        accesses.filter(|&(node, _)| is_evaluated_at_run_time(syntax, node)).enumerate()
    {
        let verb = if access.is_write { "write" } else { "read" };
        let addressing = if access.is_key { "key" } else { "index" };
        *legend += &format!("{verb}\t{}\t{addressing}\n", access.name);
        for (dimension, index) in access.indices.iter().enumerate() {
            edits.insert(index.start_byte(), format!("{call}({}, (", 2 * number + dimension));
            edits.insert(index.end_byte(), "))");
        }
    }
}

fn is_evaluated_at_run_time(syntax: &ParsedSource, node: Node) -> bool {
    let is_address = node.parent().is_some_and(|parent| {
        parent.kind() == "pointer_expression" && syntax.field_text(parent, "operator") == "&"
    });
    let is_constant = |outer: Node| {
        (Function::is_function(outer) || outer.kind() == "declaration")
            && super::native::is_constexpr(syntax, outer)
    };
    let is_in_code =
        !syntax.language.compiles_to_machine_code() || ancestors(node).any(Function::is_function);
    is_in_code
        && !is_address
        && !ancestors(node)
            .any(|outer| UNEVALUATED_KINDS.contains(&outer.kind()) || is_constant(outer))
}
