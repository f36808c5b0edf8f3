//! Finds the names that a declaration, a parameter or a pattern introduces.

use tree_sitter::Node;

use super::tree::{children, field};

/// Every child of these kinds of node may declare names.
const NAME_LISTS: [&str; 15] = [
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

pub fn declared_names(node: Node<'_>) -> Vec<Node<'_>> {
    let parts = match node.kind() {
        "identifier" | "field_identifier" | "shorthand_property_identifier_pattern" => {
            return vec![node];
        }
        "function_declarator" if !is_constructor_call(node) => Vec::new(),
        "assignment_pattern" | "object_assignment_pattern" | "for_in_statement" => {
            Vec::from_iter(field(node, "left"))
        }
        "pair_pattern" => Vec::from_iter(field(node, "value")),
        kind if NAME_LISTS.contains(&kind) => children(node),
        _ => {
            let mut cursor = node.walk();
            let declarators = node.children_by_field_name("declarator", &mut cursor);
            let mut parts: Vec<Node> = declarators.collect();
            if declares_variable(node) {
                parts.extend(field(node, "name"));
            }
            parts
        }
    };
    parts.into_iter().flat_map(declared_names).collect()
}

fn declares_variable(node: Node) -> bool {
    let kinds = ["variable_declarator", "enhanced_for_statement"];
    kinds.contains(&node.kind()) || node.kind().ends_with("_parameter")
}

/// Returns whether a declarator looks like the one in `vector<int> queens(n)`. Without type
/// information, the C++ grammar parses that variable as a function declaration.
fn is_constructor_call(declarator: Node) -> bool {
    let is_bare_name = |&parameter: &Node| matches!(children(parameter)[..], [only] if only.kind() == "type_identifier");
    let arguments = field(declarator, "parameters").map(children).unwrap_or_default();
    let declaration = declarator.parent().filter(|parent| parent.kind() == "declaration");
    let declared_type = declaration.and_then(|parent| field(parent, "type"));
    declared_type.is_some_and(|class| class.kind() != "primitive_type")
        && !arguments.is_empty()
        && arguments.iter().all(is_bare_name)
}
