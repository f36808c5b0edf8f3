//! Reads the type of a C or C++ variable from its declaration.

use tree_sitter::Node;

use crate::runner::syntax::{
    ParsedSource, ancestors, children, declared_names, descendants, field,
};

/// At most this many `typedef` declarations are followed to find a base type.
const MAX_TYPEDEF_CHAIN: usize = 3;

pub struct TypeShape<'a> {
    /// The number of pointer and array levels between the variable and its base type.
    pub levels: usize,
    /// The number of outermost levels that are arrays rather than pointers.
    pub arrays: usize,
    pub base: Node<'a>,
}

impl<'a> TypeShape<'a> {
    /// Returns the shape of a variable's type. Returns `None` if the base type is not found, and
    /// for a bit-field, which has no address.
    pub fn of(syntax: &'a ParsedSource, name: Node<'a>) -> Option<TypeShape<'a>> {
        let mut name = name;
        let mut kinds = Vec::new();
        for _ in 0..=MAX_TYPEDEF_CHAIN {
            let is_declarator = |outer: &Node| outer.kind().ends_with("_declarator");
            kinds.extend(ancestors(name).take_while(is_declarator).map(|outer| outer.kind()));
            let declaration = ancestors(name).find(|outer| !is_declarator(outer))?;
            let base = field(declaration, "type")?;
            if children(declaration).iter().any(|part| part.kind() == "bitfield_clause") {
                return None;
            }
            if let Some(alias) = find_typedef(syntax, base) {
                name = alias;
                continue;
            }
            kinds.retain(|kind| ["array_declarator", "pointer_declarator"].contains(kind));
            let arrays = kinds.iter().take_while(|&&kind| kind == "array_declarator").count();
            let is_parameter = declaration.kind().contains("parameter");
            return Some(TypeShape {
                levels: kinds.len(),
                arrays: if is_parameter { 0 } else { arrays },
                base,
            });
        }
        None
    }

    /// Returns whether the base type is numeric, as far as the source file itself shows.
    pub fn holds_numbers(&self, syntax: &ParsedSource) -> bool {
        let name = syntax.text_of(self.base);
        let is_macro =
            |node: Node| node.kind() == "preproc_def" && syntax.field_text(node, "name") == name;
        match self.base.kind() {
            "primitive_type" | "sized_type_specifier" | "enum_specifier" => name != "void",
            _ => name == "_Bool" || children(syntax.root()).into_iter().any(is_macro),
        }
    }

    /// Returns the fields of the base type if it is a `struct` without access specifiers.
    pub fn public_fields(&self, syntax: &'a ParsedSource) -> Vec<Node<'a>> {
        let name =
            field(self.base, "name").map_or(syntax.text_of(self.base), |name| syntax.text_of(name));
        let class = Some(self.base).filter(|&base| field(base, "body").is_some());
        let class = class.or_else(|| find_class(syntax, name));
        let is_public_struct = |class: &Node| {
            class.kind() == "struct_specifier"
                && descendants(*class).all(|part| part.kind() != "access_specifier")
        };
        class
            .filter(is_public_struct)
            .map(|class| instance_fields(syntax, class))
            .unwrap_or_default()
    }
}

/// Returns the name in the `typedef` that defines a type.
fn find_typedef<'a>(syntax: &'a ParsedSource, base: Node) -> Option<Node<'a>> {
    let definitions =
        children(syntax.root()).into_iter().filter(|node| node.kind() == "type_definition");
    let mut names =
        definitions.filter_map(|definition| field(definition, "declarator")).flat_map(descendants);
    names.find(|&name| {
        name.kind() == "type_identifier" && syntax.text_of(name) == syntax.text_of(base)
    })
}

pub fn find_class<'a>(syntax: &'a ParsedSource, name: &str) -> Option<Node<'a>> {
    syntax.nodes().find(|&node| {
        node.kind().ends_with("_specifier")
            && field(node, "body").is_some()
            && syntax.field_text(node, "name") == name
    })
}

/// Returns the non-static fields of a class.
pub fn instance_fields<'a>(syntax: &ParsedSource, class: Node<'a>) -> Vec<Node<'a>> {
    let members = field(class, "body").map(children).unwrap_or_default().into_iter();
    let instance_members = members.filter(|&member| {
        member.kind() == "field_declaration" && !has_specifier(syntax, member, "static")
    });
    instance_members.flat_map(declared_names).collect()
}

/// Returns whether a declaration has a specifier, such as `static`, before its name.
pub fn has_specifier(syntax: &ParsedSource, declaration: Node, word: &str) -> bool {
    children(declaration).into_iter().any(|part| syntax.text_of(part) == word)
}
