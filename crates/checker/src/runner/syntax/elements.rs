//! Finds the places where an element of a collection is read or written, such as `flag[i]`,
//! `seen.add(i)` or `i in seen`.

use tree_sitter::Node;

use super::tree::{ParsedSource, children, field};

/// The methods in `INDEX_READS` and `INDEX_WRITES` take an index as their first argument.
const INDEX_READS: [&str; 4] = ["get", "at", "charAt", "test"];
const INDEX_WRITES: [&str; 3] = ["set", "reset", "setCharAt"];
/// The first argument of the methods in `KEY_READS` and `KEY_WRITES` may be a value rather than an
/// index.
const KEY_READS: [&str; 5] = ["contains", "containsKey", "count", "find", "has"];
const KEY_WRITES: [&str; 7] = ["add", "delete", "discard", "erase", "insert", "put", "remove"];
/// These kinds of node are not single values, so they cannot be passed through a recording
/// function.
const UNSUPPORTED_INDEX_KINDS: [&str; 6] = [
    "initializer_list",
    "keyword_argument",
    "lambda_expression",
    "list_splat",
    "slice",
    "spread_element",
];

const MAX_DIMENSIONS: usize = 2;

pub struct ElementAccess<'a> {
    /// The variable's name, as it is spelled in a trace.
    pub name: String,
    /// The index expressions, outermost dimension first.
    pub indices: Vec<Node<'a>>,
    pub is_write: bool,
    /// Whether the last index is a key, which identifies an element only if the variable is a set
    /// or a map.
    pub is_key: bool,
}

/// One level of indexing: a single index, or several indices in one pair of brackets.
struct Subscript<'a> {
    base: Node<'a>,
    indices: Vec<Node<'a>>,
    method: &'a str,
}

impl<'a> ElementAccess<'a> {
    /// Returns the element access that a node performs. Returns `None` for the partial access
    /// `a[i]` within `a[i][j]`.
    pub fn from_node(syntax: &'a ParsedSource, node: Node<'a>) -> Option<ElementAccess<'a>> {
        let last = as_subscript(syntax, node)?;
        let parent = node.parent()?;
        let is_inner =
            |outer: Node<'a>| as_subscript(syntax, outer).is_some_and(|outer| outer.base == node);
        if is_inner(parent) || parent.parent().is_some_and(is_inner) {
            return None;
        }
        let Subscript { mut base, mut indices, .. } = last;
        while let Some(inner) = as_subscript(syntax, base) {
            indices.splice(0..0, inner.indices);
            base = inner.base;
        }
        let name = syntax.text_of(base).replace("->", ".");
        let name = name.trim_start_matches("this.").to_owned();
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "_$.".contains(c));
        let is_write = is_assigned(node)
            || INDEX_WRITES.contains(&last.method)
            || KEY_WRITES.contains(&last.method);
        let is_key = KEY_READS.contains(&last.method) || KEY_WRITES.contains(&last.method);
        if !is_name || indices.len() > MAX_DIMENSIONS {
            return None;
        }
        Some(ElementAccess { name, indices, is_write, is_key })
    }
}

fn is_assigned(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "update_expression" => true,
        "pattern_list" | "array_pattern" | "tuple_pattern" => true,
        kind => kind.contains("assignment") && field(parent, "left") == Some(node),
    })
}

fn as_subscript<'a>(syntax: &'a ParsedSource, node: Node<'a>) -> Option<Subscript<'a>> {
    let first_of = |node, names: &[&str]| names.iter().find_map(|name| field(node, name));
    let (base, indices, method) = match node.kind() {
        "subscript" | "subscript_expression" | "array_access" => {
            let mut indices = children(node).split_off(1);
            indices.retain(|index| index.kind() != "optional_chain");
            let indices = field(node, "indices").map_or(indices, children);
            (first_of(node, &["value", "argument", "object", "array"])?, indices, "")
        }
        "comparison_operator" if syntax.field_text(node, "operators").ends_with("in") => {
            let [key, base] = children(node)[..] else { return None };
            (base, vec![key], "contains")
        }
        _ => {
            let method = syntax.callee_name(node)?;
            let known = [&INDEX_READS[..], &INDEX_WRITES, &KEY_READS, &KEY_WRITES].concat();
            if !known.contains(&method) {
                return None;
            }
            let receiver = field(node, "function").unwrap_or(node);
            let arguments =
                field(node, "arguments").filter(|list| list.kind().starts_with("argument"));
            let key = *children(arguments?).first()?;
            (first_of(receiver, &["object", "argument"])?, vec![key], method)
        }
    };
    if indices.is_empty()
        || indices.iter().any(|index| UNSUPPORTED_INDEX_KINDS.contains(&index.kind()))
    {
        return None;
    }
    Some(Subscript { base, indices, method })
}
