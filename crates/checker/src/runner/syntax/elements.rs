//! The places where a cell of a variable is read or written: `flag[i]`, `seen.add(i)`, `i in seen`.

use tree_sitter::Node;

use super::tree::{Syntax, children, field};

/// Methods whose first argument is an index, and those for which it may be a value.
const INDEX_READS: [&str; 4] = ["get", "at", "charAt", "test"];
const INDEX_WRITES: [&str; 3] = ["set", "reset", "setCharAt"];
const KEY_READS: [&str; 5] = ["contains", "containsKey", "count", "find", "has"];
const KEY_WRITES: [&str; 7] = ["add", "delete", "discard", "erase", "insert", "put", "remove"];
/// None of these is one value that can be passed through a function.
const NO_INDEX: [&str; 6] = [
    "initializer_list",
    "keyword_argument",
    "lambda_expression",
    "list_splat",
    "slice",
    "spread_element",
];

pub struct CellUse<'a> {
    /// As a trace calls the variable.
    pub name: String,
    /// The outermost first.
    pub indices: Vec<Node<'a>>,
    pub is_write: bool,
    /// Whether the last index names a cell only if the variable is a set or a map.
    pub is_key: bool,
}

/// One index, or several in one pair of brackets.
struct Link<'a> {
    base: Node<'a>,
    indices: Vec<Node<'a>>,
    method: &'a str,
}

impl<'a> CellUse<'a> {
    /// `None` too for `a[i]` within `a[i][j]`.
    pub fn at(syntax: &'a Syntax, node: Node<'a>) -> Option<CellUse<'a>> {
        let last = link(syntax, node)?;
        let parent = node.parent()?;
        let is_inner =
            |outer: Node<'a>| link(syntax, outer).is_some_and(|outer| outer.base == node);
        if is_inner(parent) || parent.parent().is_some_and(is_inner) {
            return None;
        }
        let (mut base, mut indices) = (last.base, last.indices);
        while let Some(inner) = link(syntax, base) {
            indices.splice(0..0, inner.indices);
            base = inner.base;
        }
        let name = syntax.of(base).replace("->", ".");
        let name = name.trim_start_matches("this.").to_owned();
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "_$.".contains(c));
        let is_write = is_assigned(node)
            || INDEX_WRITES.contains(&last.method)
            || KEY_WRITES.contains(&last.method);
        let is_key = KEY_READS.contains(&last.method) || KEY_WRITES.contains(&last.method);
        (is_name && indices.len() <= 2).then_some(CellUse { name, indices, is_write, is_key })
    }
}

fn is_assigned(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "update_expression" => true,
        "pattern_list" | "array_pattern" | "tuple_pattern" => true,
        kind => kind.contains("assignment") && field(parent, "left") == Some(node),
    })
}

fn link<'a>(syntax: &'a Syntax, node: Node<'a>) -> Option<Link<'a>> {
    let first_of = |node, names: &[&str]| names.iter().find_map(|name| field(node, name));
    let (base, indices, method) = match node.kind() {
        "subscript" | "subscript_expression" | "array_access" => {
            let mut indices = children(node).split_off(1);
            indices.retain(|index| index.kind() != "optional_chain");
            let indices = field(node, "indices").map_or(indices, children);
            (first_of(node, &["value", "argument", "object", "array"])?, indices, "")
        }
        "comparison_operator" if syntax.of_field(node, "operators").ends_with("in") => {
            let [key, base] = children(node)[..] else { return None };
            (base, vec![key], "contains")
        }
        _ => {
            let method = syntax.callee(node)?;
            let known = [&INDEX_READS[..], &INDEX_WRITES, &KEY_READS, &KEY_WRITES].concat();
            let owner = field(node, "function").unwrap_or(node);
            let given = field(node, "arguments").filter(|list| list.kind().starts_with("argument"));
            let key = *children(given.filter(|_| known.contains(&method))?).first()?;
            (first_of(owner, &["object", "argument"])?, vec![key], method)
        }
    };
    let is_plain =
        !indices.is_empty() && !indices.iter().any(|index| NO_INDEX.contains(&index.kind()));
    is_plain.then_some(Link { base, indices, method })
}
