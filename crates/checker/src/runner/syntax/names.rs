//! The names that a declaration, a parameter or a pattern brings in.

use tree_sitter::Node;

use super::tree::{children, field};

/// Each of their children may bring in names.
const LISTS: [&str; 15] = [
    "array_pattern",
    "formal_parameters",
    "inferred_parameters",
    "lambda_parameters",
    "lexical_declaration",
    "object_pattern",
    "parameter_list",
    "parameters",
    "parenthesized_declarator",
    "reference_declarator",
    "rest_pattern",
    "spread_parameter",
    "structured_binding_declarator",
    "typed_parameter",
    "variable_declaration",
];

pub fn declared(node: Node<'_>) -> Vec<Node<'_>> {
    let parts = match node.kind() {
        "identifier" | "field_identifier" | "shorthand_property_identifier_pattern" => {
            return vec![node];
        }
        "function_declarator" if !is_constructed(node) => Vec::new(),
        "assignment_pattern" | "object_assignment_pattern" | "for_in_statement" => {
            Vec::from_iter(field(node, "left"))
        }
        "pair_pattern" => Vec::from_iter(field(node, "value")),
        kind if LISTS.contains(&kind) => children(node),
        _ => {
            let mut cursor = node.walk();
            let declarators = node.children_by_field_name("declarator", &mut cursor);
            declarators.chain(field(node, "name").filter(|_| is_variable(node))).collect()
        }
    };
    parts.into_iter().flat_map(declared).collect()
}

fn is_variable(node: Node) -> bool {
    let kinds = ["variable_declarator", "enhanced_for_statement"];
    kinds.contains(&node.kind()) || node.kind().ends_with("_parameter")
}

/// Without its types, C++ cannot tell `vector<int> queens(n)` from the declaration of a function.
fn is_constructed(declarator: Node) -> bool {
    let is_bare_name = |&parameter: &Node| matches!(children(parameter)[..], [only] if only.kind() == "type_identifier");
    let given = field(declarator, "parameters").map(children).unwrap_or_default();
    let of_class = declarator.parent().filter(|parent| parent.kind() == "declaration");
    let of_class = of_class.and_then(|parent| field(parent, "type"));
    of_class.is_some_and(|class| class.kind() != "primitive_type")
        && !given.is_empty()
        && given.iter().all(is_bare_name)
}
