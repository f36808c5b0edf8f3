//! Rules for statements that are unnecessary or misplaced. In Python, a misplaced statement is
//! often just wrongly indented.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::analysis::program::Language;
use crate::runner::fixing::context::RuleContext;
use crate::runner::fixing::statements::{
    enclosing_statement, is_block, is_simple_statement, is_statement, loop_or_last_branch_body,
    statements_in,
};
use crate::runner::syntax::{Edits, Function, ancestors, children, field};

/// A statement is moved past at most this many of its neighbours.
const MAX_MOVE_DISTANCE: usize = 4;
/// A statement is moved out of at most this many blocks, or into at most this many later blocks.
const MAX_NESTING_CHANGE: usize = 2;

pub fn remove_statement<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !is_simple_statement(node) {
        return None;
    }
    let cost = if node.kind() == "expression_statement" { 6 } else { 3 };
    context.add_candidate(BugKind::Extra, cost, node, context.editor.remove(node));
    Some(())
}

/// Moves a statement out of its block, into a neighbouring block, or past its neighbours.
pub fn move_statement<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !is_statement(node) {
        return None;
    }
    let block = node.parent()?;
    let siblings = if is_block(block) { children(block) } else { vec![node] };
    let position = siblings.iter().position(|&sibling| sibling == node)?;
    let editor = context.editor;
    let text = editor.dedented_text(node);
    let extra_cost = if is_simple_statement(node) { 0 } else { 2 };
    let nesting_bug =
        if context.is_language(Language::Python) { BugKind::Indentation } else { BugKind::Block };
    let mut add_move = |bug, cost: i32, insertion: Edits| {
        context.add_candidate(
            bug,
            cost + extra_cost,
            node,
            editor.remove(node).followed_by(&insertion),
        );
    };

    // Move the statement out of its block. This costs less if it is the first or last statement.
    let after_cost = if position + 1 == siblings.len() { 1 } else { 5 };
    let before_cost = if position == 0 { 4 } else { 6 };
    let enclosing = ancestors(node)
        .take_while(|&outer| !Function::is_function(outer))
        .filter(|&outer| is_statement(outer));
    for (levels, outer) in enclosing.take(MAX_NESTING_CHANGE).enumerate() {
        let cost = 2 * levels as i32;
        add_move(nesting_bug, cost + after_cost, editor.insert_after(outer, &text));
        add_move(BugKind::Block, cost + before_cost, editor.insert_before(outer, &text));
    }

    // Move the statement into the body of the previous statement or of the next statement.
    let last_within = |outer: &Node<'a>| statements_in(loop_or_last_branch_body(*outer)?).pop();
    let previous = siblings[..position].last().copied();
    for (levels, inner) in std::iter::successors(previous, last_within).skip(1).enumerate() {
        add_move(nesting_bug, 2 + levels as i32, editor.insert_after(inner, &text));
    }
    let first_within = |outer: &Node<'a>| {
        statements_in(field(*outer, "body").or(field(*outer, "consequence"))?).first().copied()
    };
    let next = siblings.get(position + 1).copied();
    for inner in std::iter::successors(next, first_within).skip(1).take(MAX_NESTING_CHANGE) {
        add_move(BugKind::Block, 4, editor.insert_before(inner, &text));
    }

    // Move the statement earlier or later within its block.
    for (target, &sibling) in siblings.iter().enumerate() {
        let distance = target.abs_diff(position);
        if distance == 0 || distance > MAX_MOVE_DISTANCE {
            continue;
        }
        let insertion = if target < position {
            editor.insert_before(sibling, &text)
        } else {
            editor.insert_after(sibling, &text)
        };
        add_move(BugKind::Sequence, 3 + distance as i32, insertion);
    }

    // Move the statement together with all the statements that follow it in its block.
    let previous = previous?;
    let tail = &siblings[position..];
    if !(2..=MAX_MOVE_DISTANCE).contains(&tail.len()) {
        return None;
    }
    let tail_text = editor.dedented_lines(tail);
    let mut removals = Edits::default();
    for &statement in &tail[1..] {
        removals = removals.followed_by(&editor.remove(statement));
    }
    let is_function_body = block.parent().is_some_and(Function::is_function);
    let outer = if is_function_body { None } else { enclosing_statement(block) };
    for anchor in outer.into_iter().chain(last_within(&previous)) {
        add_move(
            nesting_bug,
            3,
            removals.clone().followed_by(&editor.insert_after(anchor, &tail_text)),
        );
    }
    Some(())
}

/// Removes an `else` so that its branch always runs, or moves a Python `else` to the enclosing
/// statement.
pub fn remove_or_move_else<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if node.kind() != "if_statement" {
        return None;
    }
    let branch = field(node, "alternative")?;
    let keyword =
        if branch.kind().ends_with("clause") { branch.child(0)? } else { branch.prev_sibling()? };
    if context.text(keyword) == "elif" {
        context.add_replacement(BugKind::Else, 4, keyword, "if");
    } else if !context.is_language(Language::Python) {
        context.add_replacement(BugKind::Else, 4, keyword, "");
    } else {
        let editor = context.editor;
        let body = editor.dedented_lines(&children(loop_or_last_branch_body(branch)?));
        context.add_candidate(BugKind::Else, 4, keyword, editor.replace(branch, &body));
        // In Python, the `else` may have been meant for the enclosing loop.
        let outer = enclosing_statement(node.parent()?)?;
        let insertion = editor.insert_after(outer, &editor.dedented_text(branch));
        context.add_candidate(
            BugKind::Indentation,
            2,
            keyword,
            editor.remove(branch).followed_by(&insertion),
        );
    }
    Some(())
}
