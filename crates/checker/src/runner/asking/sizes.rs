//! The sizes of board that a source has written in it.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::analysis::program::Sizes;
use crate::runner::syntax::{Function, Syntax, field};
use nqueens_engine::MAX_N;

/// In lower case, without underscores.
const NAMES: [&str; 11] = [
    "n",
    "size",
    "boardsize",
    "queens",
    "numqueens",
    "numberofqueens",
    "queencount",
    "nqueens",
    "num",
    "queennum",
    "dimension",
];
const CLOCKS: [&str; 7] =
    ["clock", "time", "now", "nanoTime", "currentTimeMillis", "perf_counter", "getTime"];
/// A smaller argument is as likely a first row.
const LEAST_ARGUMENT: usize = 4;

pub fn find<'a>(files: impl Iterator<Item = &'a Syntax> + Clone) -> Sizes {
    let own: BTreeSet<&str> = files
        .clone()
        .flat_map(Function::all)
        .flat_map(|function| [function.name, function.class])
        .flatten()
        .collect();
    let calls_clock = |syntax: &Syntax| {
        syntax.nodes().any(|node| syntax.callee(node).is_some_and(|name| CLOCKS.contains(&name)))
    };
    let reads_clock = files.clone().any(calls_clock);
    let (mut written, mut meant) = (BTreeSet::new(), BTreeSet::new());
    for syntax in files {
        for node in syntax.nodes().filter(|node| node.named_child_count() == 0) {
            let text = syntax.of(node).split('/').next().unwrap_or_default();
            let Some(size) = text.trim().parse().ok().filter(|size| (1..=MAX_N).contains(size))
            else {
                continue;
            };
            written.insert(size);
            let call = node.parent().and_then(|list| list.parent());
            let is_given =
                call.and_then(|call| syntax.callee(call)).is_some_and(|name| own.contains(&name));
            if is_named(syntax, node) || (is_given && size >= LEAST_ARGUMENT) {
                meant.insert(size);
            }
        }
    }
    // The puzzle is known as eight queens, so that size often goes without a name.
    let fits_eight = |size: &usize| !(4..14).contains(size) || size.abs_diff(8) <= 1;
    if meant.is_empty() && written.contains(&8) && written.iter().all(fits_eight) {
        meant.insert(8);
    }
    Sizes { written: Some(written), meant, reads_clock }
}

/// Whether a number is the first value of a variable or a macro whose name says "size".
fn is_named(syntax: &Syntax, number: Node) -> bool {
    let Some(parent) = number.parent() else { return false };
    let is_setting = [
        "assignment",
        "assignment_expression",
        "init_declarator",
        "variable_declarator",
        "preproc_def",
        "keyword_argument",
        "default_parameter",
    ];
    let name = ["left", "declarator", "name"].iter().find_map(|name| field(parent, name));
    let name =
        name.filter(|_| is_setting.contains(&parent.kind())).map_or("", |name| syntax.of(name));
    let name = name.rsplit('.').next().unwrap_or(name).to_lowercase().replace('_', "");
    NAMES.contains(&&*name)
        && ["", "="].contains(&syntax.of_field(parent, "operator"))
        && (name == "n" || syntax.of(number) != "1")
}
