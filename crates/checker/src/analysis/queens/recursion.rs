//! The calls of one recursive function, as a tree.

use std::collections::BTreeSet;

use crate::analysis::trace::Trace;

pub struct SearchCall {
    /// Its call in the trace.
    pub call: usize,
    pub parent: Option<usize>,
    /// 0 for a call that is not inside another.
    pub depth: usize,
    pub children: Vec<usize>,
}

/// The tree of each function that calls itself, with its nodes in the order of the calls. A search
/// needs no more than `n` + 1 levels, and what lies far below that is left out.
pub fn trees(trace: &Trace, n: usize) -> Vec<Vec<SearchCall>> {
    let functions: BTreeSet<&str> = trace.calls.iter().map(|call| &*call.function).collect();
    // A comprehension or a lambda is only the way from one call to the next.
    let named = functions.into_iter().filter(|name| !name.starts_with('<') && !name.contains('$'));
    let trees = named.map(|function| tree(trace, function, n + 1));
    trees.filter(|nodes| nodes.iter().any(|node| node.depth > 0)).collect()
}

fn tree(trace: &Trace, function: &str, deepest: usize) -> Vec<SearchCall> {
    let mut nodes: Vec<SearchCall> = Vec::new();
    // For each call, the node that it is, or else the nearest that waits for it.
    let mut nearest: Vec<Option<usize>> = Vec::with_capacity(trace.calls.len());
    for (index, call) in trace.calls.iter().enumerate() {
        let parent = call.parent.and_then(|parent| nearest[parent]);
        let depth = parent.map_or(0, |parent| nodes[parent].depth + 1);
        if *call.function != *function || depth > deepest {
            nearest.push(parent);
            continue;
        }
        let node = nodes.len();
        if let Some(parent) = parent {
            nodes[parent].children.push(node);
        }
        nearest.push(Some(node));
        nodes.push(SearchCall { call: index, parent, depth, children: Vec::new() });
    }
    nodes
}
