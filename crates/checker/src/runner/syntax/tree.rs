//! The syntax tree of one file, and ways to walk it.

use tree_sitter::{Node, Parser, Tree};

use crate::analysis::program::Language;

/// Names in C that the C++ grammar takes for keywords. A textbook's search is often called `try`.
const FREE_IN_C: [&str; 10] =
    ["try", "new", "delete", "class", "this", "template", "operator", "catch", "throw", "public"];
const NAMES: [&str; 6] = [
    "identifier",
    "field_identifier",
    "property_identifier",
    "type_identifier",
    "namespace_identifier",
    "shorthand_property_identifier",
];
const STRINGS: [&str; 3] = ["string", "string_literal", "template_string"];
const LOOPS: [&str; 6] = [
    "for_statement",
    "for_in_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "while_statement",
    "do_statement",
];

#[derive(Clone)]
pub struct Syntax {
    pub language: Language,
    pub text: String,
    tree: Tree,
}

impl Syntax {
    pub fn new(language: Language, text: &str) -> Syntax {
        let grammar = match language {
            Language::Python => tree_sitter_python::LANGUAGE,
            Language::Java => tree_sitter_java::LANGUAGE,
            Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE,
            Language::JavaScript => tree_sitter_javascript::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).expect("the grammars fit this tree-sitter");
        let masked = |word: &str| {
            (language == Language::C && FREE_IN_C.contains(&word)).then(|| word.to_uppercase())
        };
        let tree = parser.parse(replace_words(text, masked), None);
        Syntax { language, text: text.to_owned(), tree: tree.expect("nothing cancels the parser") }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// The text of a node.
    pub fn of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's field, which is empty if it has none.
    pub fn of_field(&self, node: Node, name: &str) -> &str {
        field(node, name).map_or("", |child| self.of(child))
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root())
    }

    /// Each place within a node where a name stands in the code.
    pub fn mentions<'a>(&'a self, node: Node<'a>, name: &str) -> impl Iterator<Item = Node<'a>> {
        descendants(node).filter(move |&node| self.of(node) == name && Syntax::is_name(node))
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.text.contains(name) && self.mentions(self.root(), name).next().is_some()
    }

    /// Each string, with what stands between its quotes.
    pub fn strings(&self) -> impl Iterator<Item = (Node<'_>, &str)> {
        let strings = self.nodes().filter(|node| STRINGS.contains(&node.kind()));
        strings.map(|node| {
            let quoted = self.of(node).trim_start_matches(char::is_alphabetic);
            (node, quoted.trim_matches(['"', '\'', '`']))
        })
    }

    /// For a call, or a `new`, the last part of what it calls: `nextInt` of `in.nextInt()`.
    pub fn callee(&self, node: Node) -> Option<&str> {
        let called = match node.kind() {
            "call" | "call_expression" => field(node, "function"),
            "method_invocation" => field(node, "name"),
            "object_creation_expression" => field(node, "type"),
            "new_expression" => field(node, "constructor").or(field(node, "type")),
            _ => None,
        };
        self.of(called?).rsplit(['.', ':', '>']).next()
    }

    pub fn is_name(node: Node) -> bool {
        NAMES.contains(&node.kind())
    }

    pub fn is_loop(node: Node) -> bool {
        LOOPS.contains(&node.kind())
    }
}

/// `text` with another word in place of each that `replacement` has one for.
pub(super) fn replace_words(text: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let replaced = |piece: &str| {
        let word = piece.trim_end_matches(is_gap);
        replacement(word).map_or(piece.to_owned(), |new| new + &piece[word.len()..])
    };
    text.split_inclusive(is_gap).map(replaced).collect()
}

pub fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.child_by_field_name(name)
}

/// Without punctuation and comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.kind().ends_with("comment"))
        .collect()
}

/// A node and all within it, in the order of the text.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut waiting = vec![node];
    std::iter::from_fn(move || {
        let next = waiting.pop()?;
        waiting.extend(children(next).into_iter().rev());
        Some(next)
    })
}

/// The nearest first.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// Counted from 1.
pub fn line(node: Node) -> usize {
    node.start_position().row + 1
}

/// Where its code ends. A statement with no semicolon may take in the comment after it.
pub fn end(node: Node) -> usize {
    let is_code = |child: &Node| !child.kind().ends_with("comment") && !child.is_missing();
    node.children(&mut node.walk()).filter(is_code).last().map_or(node.end_byte(), end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_in_a_comment_or_a_string_is_no_name() {
        let python = Syntax::new(Language::Python, "a = 'b' # c\n\"\"\"d\"\"\"\nf'{e}'");
        assert_eq!(
            ["a", "b", "c", "d", "e"].map(|name| python.has_name(name)),
            [true, false, false, false, true]
        );
    }

    #[test]
    fn c_may_use_the_keywords_of_cpp() {
        let c = Syntax::new(Language::C, "void try(int new) { if (new) try(new - 1); }");
        assert!(!c.root().has_error() && c.has_name("try"));
    }
}
