//! Functions, methods and lambdas.

use tree_sitter::Node;

use super::names::declared;
use super::tree::{Syntax, ancestors, children, descendants, field};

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
    /// Its own, or that of the variable that it is put in.
    pub name: Option<&'a str>,
    pub class: Option<&'a str>,
    pub parameters: Vec<Node<'a>>,
    pub body: Node<'a>,
}

impl<'a> Function<'a> {
    pub fn is(node: Node) -> bool {
        FUNCTIONS.contains(&node.kind())
    }

    pub fn is_class(node: Node) -> bool {
        CLASSES.contains(&node.kind()) && field(node, "body").is_some()
    }

    pub fn all(syntax: &'a Syntax) -> Vec<Function<'a>> {
        syntax.nodes().filter_map(|node| Function::at(syntax, node)).collect()
    }

    /// The innermost that a node is in.
    pub fn around(syntax: &'a Syntax, node: Node<'a>) -> Option<Function<'a>> {
        ancestors(node).find_map(|node| Function::at(syntax, node))
    }

    pub fn at(syntax: &'a Syntax, node: Node<'a>) -> Option<Function<'a>> {
        let body = field(node, "body").filter(|_| Function::is(node))?;
        // In C the name and the parameters lie inside whatever it returns.
        let mut inside = field(node, "declarator").into_iter().flat_map(descendants);
        let head = inside.find(|node| node.kind().ends_with("function_declarator")).unwrap_or(node);
        let own = field(node, "name").or(field(head, "declarator"));
        let whole = holder(node).or(own).map(|name| syntax.of(name));
        let mut parts = whole.into_iter().flat_map(|whole| whole.rsplit([':', '.']));
        let name = parts.next();
        let class = ancestors(node)
            .take_while(|&outer| !Function::is(outer))
            .find(|&outer| Function::is_class(outer))
            .map(|class| syntax.of_field(class, "name"))
            .or(parts.nth(1));
        let parameters = match field(head, "parameters").or(field(head, "parameter")) {
            Some(one) if one.kind() == "identifier" => vec![one],
            list => list.map(children).unwrap_or_default(),
        };
        Some(Function { node, name, class, parameters, body })
    }

    pub fn arguments(&self) -> Vec<Node<'a>> {
        self.parameters.iter().copied().flat_map(declared).collect()
    }

    /// How many arguments a call has to give.
    pub fn needs(&self, syntax: &Syntax) -> usize {
        let is_optional = |parameter: Node| {
            ["default", "optional", "assignment"].iter().any(|word| parameter.kind().contains(word))
                || ["self", "cls", "void"].contains(&syntax.of(parameter))
        };
        self.parameters.iter().filter(|&&parameter| !is_optional(parameter)).count()
    }

    pub fn is_static(&self, syntax: &Syntax) -> bool {
        let head = &syntax.text[self.node.start_byte()..self.body.start_byte()];
        head.split_whitespace().any(|word| word == "static" || word == "friend")
    }

    pub fn calls_itself(&self, syntax: &Syntax) -> bool {
        self.name.is_some() && descendants(self.body).any(|node| syntax.callee(node) == self.name)
    }
}

/// The variable or the property that a function is the value of.
fn holder(function: Node<'_>) -> Option<Node<'_>> {
    let parent = function.parent()?;
    match parent.kind() {
        "variable_declarator" => field(parent, "name"),
        "init_declarator" => field(parent, "declarator"),
        "assignment_expression" => {
            field(parent, "left").filter(|_| field(function, "name").is_none())
        }
        "pair" => field(parent, "key"),
        _ => None,
    }
}
