//! Rules for code that uses one variable where another was meant.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::runner::fixing::context::{RuleContext, call_arguments};
use crate::runner::fixing::inventory::{VariableKind, is_assignment};
use crate::runner::syntax::{Edits, descendants, field};

/// Two variables whose names start with this many equal characters are easily confused.
const SIMILAR_PREFIX_LENGTH: usize = 3;
/// Variables that are declared nearer are likelier replacements. The cost that ranks an edit rises
/// by 1 each time that this many nearer variables are skipped.
const VARIABLES_PER_COST: usize = 3;
const MAX_DISTANCE_COST: usize = 4;

/// Replaces a variable with another visible variable, the board size, a constant or an element.
pub fn replace_variable<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !context.inventory.is_variable_use(node) {
        return None;
    }
    let current = context.text(node);
    let kind = context.inventory.kind_at(node);
    if kind == VariableKind::Other {
        return None;
    }
    let others =
        context.inventory.visible_variables(node, kind).into_iter().filter(|&name| name != current);
    for (distance, name) in others.enumerate() {
        let distance_cost = (distance / VARIABLES_PER_COST).min(MAX_DISTANCE_COST) as i32;
        let cost = if have_same_prefix(name, current) { 2 } else { 3 + distance_cost };
        context.add_replacement(BugKind::Variable, cost, node, name);
    }
    let parent = node.parent()?;
    if kind == VariableKind::Number {
        for size in context.inventory.board_size_expressions_at(node) {
            context.add_replacement(BugKind::Variable, 5, node, size);
        }
        let is_initial_value = parent.kind().contains("declarator")
            || parent.kind().starts_with("argument")
            || (is_assignment(Some(parent)) && node.next_named_sibling().is_none());
        if is_initial_value {
            context.add_replacement(BugKind::Variable, 5, node, "0");
            context.add_replacement(BugKind::Variable, 5, node, "1");
        }
        // The student may have written `i` where `pos[i]` was meant.
        if context.as_binary(parent).is_some() {
            for array in context.inventory.visible_variables(node, VariableKind::Collection) {
                context.add_replacement(BugKind::Variable, 7, node, format!("{array}[{current}]"));
            }
        }
    }
    // The student may have written `pos[i]` where `i` was meant.
    let (element, _) = context
        .inventory
        .accesses
        .iter()
        .find(|(_, access)| access.indices == [node] && !access.is_write && !access.is_key)?;
    context.add_replacement(BugKind::Variable, 7, *element, current);
    Some(())
}

fn have_same_prefix(first: &str, second: &str) -> bool {
    first.len() >= SIMILAR_PREFIX_LENGTH
        && second.len() >= SIMILAR_PREFIX_LENGTH
        && first.chars().zip(second.chars()).take(SIMILAR_PREFIX_LENGTH).all(|(a, b)| a == b)
}

/// Swaps two indices or two arguments, to fix `board[col][row]` or `safe(col, row)`.
pub fn swap_indices_or_arguments<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let access = context.inventory.element_access_at(node);
    let mut parts = match access {
        Some(access) => access.indices.clone(),
        None => {
            context.inventory.called_function(node)?;
            call_arguments(node)
        }
    };
    // In `pos[col] = row`, the index may also have been swapped with the assigned value.
    if parts.len() == 1
        && access.is_some_and(|access| access.is_write)
        && let Some(value) = node.parent().and_then(|assignment| field(assignment, "right"))
        && context.is_number_variable(value)
    {
        parts.push(value);
    }
    for (position, &first) in parts.iter().enumerate() {
        for &second in &parts[position + 1..] {
            if context.inventory.kind_at(first) == context.inventory.kind_at(second) {
                let edits = Edits::replacement(first.byte_range(), context.text(second))
                    .followed_by(&Edits::replacement(second.byte_range(), context.text(first)));
                context.add_candidate(BugKind::Order, 2, node, edits);
            }
        }
    }
    Some(())
}

/// Gives an array access the indices of another access. This fixes an undo or a test whose index
/// differs from the index that was used to set the element.
pub fn copy_indices_from_other_access<'a>(
    context: &mut RuleContext<'a>,
    node: Node<'a>,
) -> Option<()> {
    let access = context.inventory.element_access_at(node)?;
    let visible = context.inventory.visible_variables(node, VariableKind::Number);
    for (_, other) in &context.inventory.accesses {
        if other.indices.len() != access.indices.len() {
            continue;
        }
        let index_nodes = other.indices.iter().copied().flat_map(descendants);
        let mut variables = index_nodes.filter(|&part| context.is_number_variable(part));
        if variables.all(|variable| visible.contains(&context.text(variable))) {
            let new_indices = other.indices.iter().map(|&index| context.text(index));
            let replacements: Vec<_> = access.indices.iter().copied().zip(new_indices).collect();
            let cost = if other.name == access.name { 2 } else { 6 };
            context.add_replacement(
                BugKind::Index,
                cost,
                node,
                context.text_with_replacements(node, &replacements),
            );
        }
    }
    Some(())
}
