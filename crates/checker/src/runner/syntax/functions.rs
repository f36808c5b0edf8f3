//! Finds the functions, methods and lambdas in a syntax tree.

use tree_sitter::Node;

use super::names::declared_names;
use super::tree::{ParsedSource, ancestors, children, descendants, field};

const FUNCTIONS: [&str; 10] = [
    "arrow_function",
    "constructor_declaration",
    "function_declaration",
    "function_definition",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "lambda_expression",
    "method_declaration",
    "method_definition",
];
const CLASSES: [&str; 7] = [
    "class_declaration",
    "class_definition",
    "class_specifier",
    "enum_declaration",
    "interface_declaration",
    "record_declaration",
    "struct_specifier",
];

#[derive(Clone)]
pub struct Function<'a> {
    pub node: Node<'a>,
    /// The function's own name, or the name of the variable that the function is assigned to.
    pub name: Option<&'a str>,
    pub class: Option<&'a str>,
    pub parameters: Vec<Node<'a>>,
    pub body: Node<'a>,
}

impl<'a> Function<'a> {
    pub fn is_function(node: Node) -> bool {
        FUNCTIONS.contains(&node.kind())
    }

    pub fn is_class(node: Node) -> bool {
        CLASSES.contains(&node.kind()) && field(node, "body").is_some()
    }

    pub fn find_all(syntax: &'a ParsedSource) -> Vec<Function<'a>> {
        syntax.nodes().filter_map(|node| Function::from_node(syntax, node)).collect()
    }

    /// Returns the innermost function that contains a node.
    pub fn enclosing(syntax: &'a ParsedSource, node: Node<'a>) -> Option<Function<'a>> {
        ancestors(node).find_map(|node| Function::from_node(syntax, node))
    }

    pub fn from_node(syntax: &'a ParsedSource, node: Node<'a>) -> Option<Function<'a>> {
        if !Function::is_function(node) {
            return None;
        }
        let body = field(node, "body")?;
        // In C, the name and the parameters are nested inside the declarator of the return type.
        let mut inside = field(node, "declarator").into_iter().flat_map(descendants);
        let header =
            inside.find(|node| node.kind().ends_with("function_declarator")).unwrap_or(node);
        let own_name = field(node, "name").or(field(header, "declarator"));
        let qualified_name = assignment_target(node).or(own_name).map(|name| syntax.text_of(name));
        let mut parts =
            qualified_name.into_iter().flat_map(|qualified_name| qualified_name.rsplit([':', '.']));
        let name = parts.next();
        let class = ancestors(node)
            .take_while(|&outer| !Function::is_function(outer))
            .find(|&outer| Function::is_class(outer))
            .map(|class| syntax.field_text(class, "name"))
            .or(parts.nth(1));
        let parameters = match field(header, "parameters").or(field(header, "parameter")) {
            Some(single) if single.kind() == "identifier" => vec![single],
            list => list.map(children).unwrap_or_default(),
        };
        Some(Function { node, name, class, parameters, body })
    }

    pub fn parameter_names(&self) -> Vec<Node<'a>> {
        self.parameters.iter().copied().flat_map(declared_names).collect()
    }

    /// Returns the number of arguments that a call has to pass.
    pub fn required_argument_count(&self, syntax: &ParsedSource) -> usize {
        let is_optional = |parameter: Node| {
            ["default", "optional", "assignment"].iter().any(|word| parameter.kind().contains(word))
                || ["self", "cls", "void"].contains(&syntax.text_of(parameter))
        };
        self.parameters.iter().filter(|&&parameter| !is_optional(parameter)).count()
    }

    pub fn is_static(&self, syntax: &ParsedSource) -> bool {
        let header = &syntax.text[self.node.start_byte()..self.body.start_byte()];
        header.split_whitespace().any(|word| word == "static" || word == "friend")
    }

    pub fn calls_itself(&self, syntax: &ParsedSource) -> bool {
        self.name.is_some()
            && descendants(self.body).any(|node| syntax.callee_name(node) == self.name)
    }
}

/// Returns the variable or property that a function expression is assigned to.
fn assignment_target(function: Node<'_>) -> Option<Node<'_>> {
    let parent = function.parent()?;
    match parent.kind() {
        "variable_declarator" => field(parent, "name"),
        "init_declarator" => field(parent, "declarator"),
        "assignment_expression" if field(function, "name").is_none() => field(parent, "left"),
        "pair" => field(parent, "key"),
        _ => None,
    }
}
