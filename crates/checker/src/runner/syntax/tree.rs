//! The syntax tree of one source file, with functions that traverse the tree.

use tree_sitter::{Node, Parser, Tree};

use crate::analysis::program::Language;

/// These words are ordinary names in C, but the C++ grammar treats them as keywords. Textbooks
/// often call the search function `try`.
const CPP_ONLY_KEYWORDS: [&str; 10] =
    ["try", "new", "delete", "class", "this", "template", "operator", "catch", "throw", "public"];
const NAME_KINDS: [&str; 6] = [
    "identifier",
    "field_identifier",
    "property_identifier",
    "type_identifier",
    "namespace_identifier",
    "shorthand_property_identifier",
];
const STRING_KINDS: [&str; 3] = ["string", "string_literal", "template_string"];
const LOOP_KINDS: [&str; 6] = [
    "for_statement",
    "for_in_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "while_statement",
    "do_statement",
];

#[derive(Clone)]
pub struct ParsedSource {
    pub language: Language,
    pub text: String,
    tree: Tree,
}

impl ParsedSource {
    pub fn new(language: Language, text: &str) -> ParsedSource {
        let grammar = match language {
            Language::Python => tree_sitter_python::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Language::Java => tree_sitter_java::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Language::JavaScript => tree_sitter_javascript::LANGUAGE,
            #[cfg(target_family = "wasm")]
            _ => unreachable!("a browser runs only Python"),
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).expect("the grammars fit this tree-sitter");
        let masked = |word: &str| {
            if language == Language::C && CPP_ONLY_KEYWORDS.contains(&word) {
                Some(word.to_uppercase())
            } else {
                None
            }
        };
        let tree = parser.parse(replace_words(text, masked), None);
        ParsedSource {
            language,
            text: text.to_owned(),
            tree: tree.expect("nothing cancels the parser"),
        }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Returns the source text of a node.
    pub fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Returns the source text of a node's field, or an empty string if the node has no such field.
    pub fn field_text(&self, node: Node, name: &str) -> &str {
        field(node, name).map_or("", |child| self.text_of(child))
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root())
    }

    /// Returns the identifiers within a node that are spelled `name`, ignoring comments and
    /// strings.
    pub fn find_identifiers<'a>(
        &'a self,
        node: Node<'a>,
        name: &str,
    ) -> impl Iterator<Item = Node<'a>> {
        descendants(node)
            .filter(move |&node| self.text_of(node) == name && ParsedSource::is_name(node))
    }

    pub fn uses_identifier(&self, name: &str) -> bool {
        self.text.contains(name) && self.find_identifiers(self.root(), name).next().is_some()
    }

    /// Returns each string literal, with the text between its quotes.
    pub fn string_literals(&self) -> impl Iterator<Item = (Node<'_>, &str)> {
        let strings = self.nodes().filter(|node| STRING_KINDS.contains(&node.kind()));
        strings.map(|node| {
            let quoted = self.text_of(node).trim_start_matches(char::is_alphabetic);
            (node, quoted.trim_matches(['"', '\'', '`']))
        })
    }

    /// Returns the unqualified name that a call or a `new` expression invokes, such as `nextInt`
    /// for `in.nextInt()`.
    pub fn callee_name(&self, node: Node) -> Option<&str> {
        let called = match node.kind() {
            "call" | "call_expression" => field(node, "function"),
            "method_invocation" => field(node, "name"),
            "object_creation_expression" => field(node, "type"),
            "new_expression" => field(node, "constructor").or(field(node, "type")),
            _ => None,
        };
        self.text_of(called?).rsplit(['.', ':', '>']).next()
    }

    pub fn is_name(node: Node) -> bool {
        NAME_KINDS.contains(&node.kind())
    }

    pub fn is_loop(node: Node) -> bool {
        LOOP_KINDS.contains(&node.kind())
    }
}

/// Replaces each word of `text` for which `replacement` returns a new word.
pub(super) fn replace_words(text: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let replaced = |piece: &str| {
        let word = piece.trim_end_matches(is_separator);
        replacement(word).map_or(piece.to_owned(), |new| new + &piece[word.len()..])
    };
    text.split_inclusive(is_separator).map(replaced).collect()
}

pub fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.child_by_field_name(name)
}

/// Returns a node's children, without punctuation and comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.kind().ends_with("comment"))
        .collect()
}

/// Returns a node and all its descendants, in source order.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut stack = vec![node];
    std::iter::from_fn(move || {
        let next = stack.pop()?;
        stack.extend(children(next).into_iter().rev());
        Some(next)
    })
}

/// Returns a node's ancestors, nearest first.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// Returns the number of the line on which a node starts, counting from 1.
pub fn start_line(node: Node) -> usize {
    node.start_position().row + 1
}

/// Returns the offset at which a node's code ends. The node itself may extend further, because a
/// statement without a semicolon can include the comment that follows it.
pub fn code_end_offset(node: Node) -> usize {
    let is_code = |child: &Node| !child.kind().ends_with("comment") && !child.is_missing();
    node.children(&mut node.walk()).filter(is_code).last().map_or(node.end_byte(), code_end_offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_in_comments_and_strings_are_not_names() {
        let python = ParsedSource::new(Language::Python, "a = 'b' # c\n\"\"\"d\"\"\"\nf'{e}'");
        assert_eq!(
            ["a", "b", "c", "d", "e"].map(|name| python.uses_identifier(name)),
            [true, false, false, false, true]
        );
    }

    #[test]
    fn c_may_use_the_keywords_of_cpp() {
        let c = ParsedSource::new(Language::C, "void try(int new) { if (new) try(new - 1); }");
        assert!(!c.root().has_error() && c.uses_identifier("try"));
    }
}
