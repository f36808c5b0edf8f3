//! What the declaration of a variable in C or C++ says of its type.

use tree_sitter::Node;

use crate::runner::syntax::{Syntax, ancestors, children, declared, descendants, field};

/// A `typedef` of a `typedef` of a `typedef` is the most that is followed.
const LONGEST_CHAIN: usize = 3;

pub struct Nesting<'a> {
    /// How many pointers and arrays lead to `base`.
    pub levels: usize,
    /// How many of the first of them are arrays.
    pub arrays: usize,
    pub base: Node<'a>,
}

impl<'a> Nesting<'a> {
    /// `None` for a pointer to a function, and for a bit-field, which has no address.
    pub fn of(syntax: &'a Syntax, name: Node<'a>) -> Option<Nesting<'a>> {
        let (mut name, mut kinds) = (name, Vec::new());
        for _ in 0..=LONGEST_CHAIN {
            let is_declarator = |outer: &Node| outer.kind().ends_with("_declarator");
            kinds.extend(ancestors(name).take_while(is_declarator).map(|outer| outer.kind()));
            let declaration = ancestors(name).find(|outer| !is_declarator(outer))?;
            let base = field(declaration, "type")?;
            if children(declaration).iter().any(|part| part.kind() == "bitfield_clause") {
                return None;
            }
            if let Some(alias) = alias(syntax, base) {
                name = alias;
                continue;
            }
            kinds.retain(|kind| ["array_declarator", "pointer_declarator"].contains(kind));
            let arrays = kinds.iter().take_while(|&&kind| kind == "array_declarator").count();
            let is_passed = declaration.kind().contains("parameter");
            return Some(Nesting {
                levels: kinds.len(),
                arrays: if is_passed { 0 } else { arrays },
                base,
            });
        }
        None
    }

    /// Whether its cells are numbers, as far as the file itself says.
    pub fn holds_numbers(&self, syntax: &Syntax) -> bool {
        let name = syntax.of(self.base);
        let is_macro =
            |node: Node| node.kind() == "preproc_def" && syntax.of_field(node, "name") == name;
        match self.base.kind() {
            "primitive_type" | "sized_type_specifier" | "enum_specifier" => name != "void",
            _ => name == "_Bool" || children(syntax.root()).into_iter().any(is_macro),
        }
    }

    /// The fields of a `struct` that hides none.
    pub fn open_fields(&self, syntax: &'a Syntax) -> Vec<Node<'a>> {
        let name = field(self.base, "name").map_or(syntax.of(self.base), |name| syntax.of(name));
        let class = Some(self.base).filter(|&base| field(base, "body").is_some());
        let class = class.or_else(|| class_named(syntax, name));
        let is_open = |class: &Node| {
            class.kind() == "struct_specifier"
                && descendants(*class).all(|part| part.kind() != "access_specifier")
        };
        class.filter(is_open).map(|class| fields(syntax, class)).unwrap_or_default()
    }
}

/// The name in the `typedef` of a type.
fn alias<'a>(syntax: &'a Syntax, base: Node) -> Option<Node<'a>> {
    let definitions =
        children(syntax.root()).into_iter().filter(|node| node.kind() == "type_definition");
    let mut names =
        definitions.filter_map(|definition| field(definition, "declarator")).flat_map(descendants);
    names.find(|&name| name.kind() == "type_identifier" && syntax.of(name) == syntax.of(base))
}

pub fn class_named<'a>(syntax: &'a Syntax, name: &str) -> Option<Node<'a>> {
    syntax.nodes().find(|&node| {
        node.kind().ends_with("_specifier")
            && field(node, "body").is_some()
            && syntax.of_field(node, "name") == name
    })
}

/// Those that each object has.
pub fn fields<'a>(syntax: &Syntax, class: Node<'a>) -> Vec<Node<'a>> {
    let members = field(class, "body").map(children).unwrap_or_default().into_iter();
    let own = members.filter(|&member| {
        member.kind() == "field_declaration" && !has_word(syntax, member, "static")
    });
    own.flat_map(declared).collect()
}

/// Whether a declaration has a word such as `static` before its name.
pub fn has_word(syntax: &Syntax, declaration: Node, word: &str) -> bool {
    children(declaration).into_iter().any(|part| syntax.of(part) == word)
}
