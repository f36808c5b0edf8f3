//! What a statement does, as the legend of a trace says it.

use tree_sitter::Node;

use crate::runner::syntax::{CellUse, Function, Syntax, children, descendants, field, line};

const BRANCHES: [&str; 2] = ["if_statement", "elif_clause"];
const COMPARISONS: [&str; 3] = ["==", "!=", "&"];
const LOGIC: [&str; 6] = ["==", "!=", "&&", "||", "and", "or"];

/// The legend's lines for a statement, which is the `part`th on its line.
pub fn describe(syntax: &Syntax, statement: Node, line: usize, part: usize) -> String {
    let kind = statement.kind();
    let head: Vec<Node> = head(statement).into_iter().flat_map(descendants).collect();
    let has_sign = |signs: &[&str]| {
        head.iter().any(|&node| {
            let sign = field(node, "operator").or(field(node, "operators"));
            let sign = sign.filter(|_| node.named_child_count() > 1).map_or("", |it| syntax.of(it));
            signs.iter().any(|known| sign == *known || (sign.len() == 3 && sign[..2] == **known))
        })
    };
    let looks_up = head.iter().any(|&node| {
        CellUse::at(syntax, node).is_some_and(|cell| !cell.is_write)
            || syntax.callee(node).is_some_and(|name| ["abs", "includes"].contains(&name))
    });
    let branches = BRANCHES.contains(&kind) || head.iter().any(|node| node.kind() == "if_clause");
    let is_loop = Syntax::is_loop(statement);
    let is_test = match is_loop {
        true => looks_up && has_sign(&LOGIC),
        false => (looks_up || has_sign(&COMPARISONS)) && (branches || has_sign(&LOGIC)),
    };
    let is_exit = ["return_statement", "break_statement"].contains(&kind);
    let roles = [("test", is_test), ("branch", branches), ("loop", is_loop), ("exit", is_exit)];
    let held = roles.into_iter().filter(|&(_, holds)| holds);
    held.map(|(role, _)| format!("{role}\t{line}\t{part}\n")).collect()
}

/// Python is traced by lines, and each line of a statement's head is told of.
pub fn of_lines(syntax: &Syntax, legend: &mut String) {
    let is_statement =
        |node: &Node| node.kind().ends_with("_statement") || node.kind() == "elif_clause";
    for statement in syntax.nodes().filter(is_statement) {
        let last = head(statement).last().map_or(0, |node| node.end_position().row + 1);
        for line in line(statement)..=last.max(line(statement)) {
            *legend += &describe(syntax, statement, line, 0);
        }
    }
}

/// The parts of a statement that hold no other statements.
fn head(statement: Node<'_>) -> Vec<Node<'_>> {
    let is_body = |part: &Node| {
        let kind = part.kind();
        ["_statement", "block", "_clause"].iter().any(|ending| kind.ends_with(ending))
            || field(statement, "body") == Some(*part)
            || descendants(*part).any(|inner| Function::is(inner) && has_block(inner))
    };
    let parts = children(statement).into_iter();
    parts.filter(|part| part.kind() == "condition_clause" || !is_body(part)).collect()
}

fn has_block(function: Node) -> bool {
    let body = field(function, "body").map_or("", |body| body.kind());
    body.ends_with("block") || body == "compound_statement"
}
