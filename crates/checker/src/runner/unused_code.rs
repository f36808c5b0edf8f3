//! Blanks out the functions and classes that nothing uses, so that tracing a long file and trying
//! edits of it cost about as much as they do for a short one.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use super::syntax::{Function, ParsedSource, children, descendants, field};
use crate::analysis::program::Language;

/// Up to this many unused lines are kept, since the bug may be that a function is never called.
const MAX_UNUSED_LINES_KEPT: usize = 200;
/// The runtime or a library may call these functions, although the source never mentions them.
#[rustfmt::skip]
const CALLED_IMPLICITLY: [&str; 13] = [
    "main", "_tmain", "constructor", "run", "call", "toString", "equals", "hashCode", "compareTo",
    "compare", "iterator", "begin", "end",
];

struct Definition<'a> {
    node: Node<'a>,
    name: &'a str,
}

/// Returns the text with spaces in place of its unused definitions, so that every line and byte
/// keeps its position. Returns `None` if there is too little unused code to matter.
/// `used_elsewhere` holds the names that other files or a driver use.
pub fn blank_unused_code(syntax: &ParsedSource, used_elsewhere: &[&str]) -> Option<String> {
    let mut definitions = Vec::new();
    let mut waiting: Vec<&str> = [used_elsewhere, &CALLED_IMPLICITLY].concat();
    collect_removable_definitions(syntax, syntax.root(), &mut definitions, &mut waiting);

    let mut by_name: HashMap<&str, Vec<Node>> = HashMap::new();
    for definition in &definitions {
        by_name.entry(definition.name).or_default().push(definition.node);
    }
    let mut used = HashSet::new();
    while let Some(name) = waiting.pop() {
        if used.insert(name) {
            for &node in by_name.get(name).into_iter().flatten() {
                waiting.extend(words_in_node(syntax, node));
            }
        }
    }

    definitions.retain(|definition| !used.contains(definition.name));
    let line_count = |node: Node| node.end_position().row - node.start_position().row + 1;
    let unused_lines: usize =
        definitions.iter().map(|definition| line_count(definition.node)).sum();
    if unused_lines <= MAX_UNUSED_LINES_KEPT {
        return None;
    }
    Some(blank_ranges(
        &syntax.text,
        definitions.iter().map(|definition| definition.node.byte_range()),
    ))
}

/// Adds each removable child of `parent` to `definitions`, and the words of the other children to
/// `words_in_use`.
fn collect_removable_definitions<'a>(
    syntax: &'a ParsedSource,
    parent: Node<'a>,
    definitions: &mut Vec<Definition<'a>>,
    words_in_use: &mut Vec<&'a str>,
) {
    for node in children(parent) {
        let is_class = Function::is_class(node);
        // In Java every function is inside a class.
        if is_class && syntax.language == Language::Java && parent == syntax.root() {
            words_in_use.push(syntax.field_text(node, "name"));
            collect_removable_definitions(
                syntax,
                field(node, "body").unwrap_or(node),
                definitions,
                words_in_use,
            );
        } else if let Some(name) = name_if_removable(syntax, node) {
            definitions.push(Definition { node, name });
        } else if !is_prototype(node) {
            words_in_use.extend(words_in_node(syntax, node));
        }
    }
}

fn name_if_removable<'a>(syntax: &'a ParsedSource, node: Node<'a>) -> Option<&'a str> {
    if ["class_definition", "class_declaration"].contains(&node.kind()) {
        return Some(syntax.field_text(node, "name"));
    }
    let function = Function::from_node(syntax, node)?;
    let is_cpp_member = syntax.language.compiles_to_machine_code() && function.class.is_some();
    let is_override = syntax.text_of(node).starts_with("@Override");
    let name = function.name?;
    if is_cpp_member || is_override || name.starts_with("operator") {
        return None;
    }
    Some(name)
}

fn is_prototype(node: Node) -> bool {
    let declarator = field(node, "declarator").map(|declarator| declarator.kind());
    let returns_primitive =
        field(node, "type").is_some_and(|type_node| type_node.kind() == "primitive_type");
    node.kind() == "declaration" && declarator == Some("function_declarator") && returns_primitive
}

/// Returns the words in a node. Words in strings and macros count too, since either may name a
/// function.
pub fn words_in_node<'a>(
    syntax: &'a ParsedSource,
    node: Node<'a>,
) -> impl Iterator<Item = &'a str> {
    let leaves = descendants(node).filter(|node| node.named_child_count() == 0);
    leaves.flat_map(|leaf| {
        syntax.text_of(leaf).split(|c: char| !c.is_alphanumeric() && !"_$".contains(c))
    })
}

/// Replaces the given ranges with spaces, keeping line breaks. The ranges must be in ascending
/// order.
fn blank_ranges(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> String {
    let mut result = String::with_capacity(text.len());
    for range in ranges {
        result += &text[result.len()..range.start];
        result.extend(text[range].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    let rest = &text[result.len()..];
    result + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unused_definitions_are_blanked_and_positions_are_kept() {
        let cases = [
            (
                Language::Python,
                "def NAME():\n    return '퀸'\n",
                "{}def first():\n    second()\nfirst()\n",
            ),
            (
                Language::C,
                "int NAME(void);\nint NAME(void) { return 1; }\n",
                "{}int main() { second(); }\n",
            ),
            (Language::JavaScript, "function NAME() { return 1; }\n", "{}[1].map(second);\n"),
            (
                Language::Java,
                "int NAME() { return 1; }\n",
                "class A {\n{}void main() { second(); } }\n",
            ),
        ];
        for (language, function, program) in cases {
            let program_with = |spares: usize| {
                let mut names = vec!["second".to_owned(), "driven".to_owned()];
                names.extend((0..spares).map(|index| format!("spare{index}")));
                let functions: String =
                    names.iter().map(|name| function.replace("NAME", name)).collect();
                ParsedSource::new(language, &program.replace("{}", &functions))
            };
            assert_eq!(blank_unused_code(&program_with(20), &[]), None);

            let long = program_with(300);
            let text = blank_unused_code(&long, &["driven"]).unwrap();
            assert_eq!(
                (text.len(), text.lines().count()),
                (long.text.len(), long.text.lines().count())
            );
            let reduced = ParsedSource::new(language, &text);
            let names: Vec<&str> =
                Function::find_all(&reduced).iter().flat_map(|function| function.name).collect();
            assert_eq!(names[..2], ["second", "driven"], "{language:?}");
            assert!(names.len() <= 3 && !reduced.root().has_error(), "{language:?}: {names:?}");
        }
    }
}
