//! Rules for conditions that are inverted, or that have an extra or a missing operand.

use tree_sitter::Node;

use super::operators::abs_function_name;
use crate::analysis::help::BugKind;
use crate::runner::fixing::context::{
    BinaryExpression, RuleContext, call_arguments, parent_outside_parentheses, strip_parentheses,
};
use crate::runner::fixing::inventory::VariableKind;
use crate::runner::fixing::statements::enclosing_statement;
use crate::runner::syntax::{
    ElementAccess, Function, ParsedSource, ancestors, children, descendants, field,
};

/// The condition that tests an element is looked for among this many nodes, starting with the
/// element and going outward.
const MAX_CONDITION_DEPTH: usize = 4;
/// A missing diagonal check is built as `abs(a - b) == abs(second - first)`. This many of the most
/// recently declared number variables are tried as `first`.
const MAX_FIRST_ROW_VARIABLES: usize = 2;
/// For each choice of `first` in that check, this many further variables are tried as `second`.
const MAX_SECOND_ROW_VARIABLES: usize = 5;

/// Returns whether a node is a whole condition, or an operand of `and` or `or`.
fn is_condition<'a>(context: &RuleContext<'a>, node: Node<'a>) -> bool {
    let Some(outer) = parent_outside_parentheses(node) else { return false };
    if strip_parentheses(node) != node {
        return false;
    }
    let is_returned =
        ["return_statement", "generator_expression", "arrow_function"].contains(&outer.kind());
    let is_boolean = negated_operand(context, node).is_some()
        || context.as_binary(node).is_some_and(|binary| {
            binary.is_comparison() || binary.is_logical() || binary.operator.ends_with("in")
        });
    field(outer, "condition").map(strip_parentheses) == Some(node)
        || context.as_binary(outer).is_some_and(|binary| binary.is_logical())
        || (is_returned && is_boolean)
}

/// Returns the operand of a `not` or `!` expression.
fn negated_operand<'a>(context: &RuleContext<'a>, node: Node<'a>) -> Option<Node<'a>> {
    let is_negation = node.kind() == "not_operator"
        || (node.kind() == "unary_expression" && context.text(node).starts_with('!'));
    if is_negation { children(node).pop() } else { None }
}

/// Adds two candidates, which extend a condition with an `or` operand and with an `and` operand. An
/// empty operand is skipped. A candidate costs less (is tried sooner) if the condition is already
/// joined to others by the same operator.
fn extend_condition<'a>(
    context: &mut RuleContext<'a>,
    cost: i32,
    condition: Node<'a>,
    [or_operand, and_operand]: [&str; 2],
) {
    let outer = condition.parent().and_then(|parent| context.as_binary(parent));
    let or = context.python_or_other_spelling("or", "||");
    let and = context.python_or_other_spelling("and", "&&");
    for (operator, operand) in [(or, or_operand), (and, and_operand)] {
        if operand.is_empty() {
            continue;
        }
        let text = format!("{} {operator} {operand}", context.text(condition));
        if outer.is_some_and(|outer| outer.operator != operator) {
            context.add_replacement(BugKind::Condition, cost + 4, condition, format!("({text})"));
        } else {
            context.add_replacement(BugKind::Condition, cost, condition, text);
        }
    }
}

pub fn negate_condition<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if let Some(operand) = negated_operand(context, node) {
        context.add_replacement(BugKind::Negation, 3, node, context.text(operand));
    } else if is_condition(context, node)
        && !context.as_binary(node).is_some_and(|binary| binary.is_comparison())
    {
        let negated = format!(
            "{}{}",
            context.python_or_other_spelling("not ", "!"),
            context.parenthesized(node)
        );
        context.add_replacement(BugKind::Negation, 3, node, negated);
    }
    Some(())
}

/// Replaces an `and` or `or` expression with one of its two operands.
pub fn remove_operand<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let binary = context.as_binary(node).filter(BinaryExpression::is_logical)?;
    for kept in [binary.left, binary.right] {
        context.add_replacement(BugKind::ExtraCondition, 6, node, context.text(kept));
    }
    Some(())
}

/// Adds a check for an array that is written but never read, modelled on the check of another
/// array.
pub fn add_check_of_unread_array<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let accesses = &context.inventory.accesses;
    let read = context.inventory.element_access_at(node).filter(|access| !access.is_write)?;
    let condition = std::iter::once(node)
        .chain(ancestors(node))
        .take(MAX_CONDITION_DEPTH)
        .find(|&outer| is_condition(context, outer))?;
    let array = find_array_name(context, node, read)?;
    for (write_node, write) in accesses {
        let is_read =
            accesses.iter().any(|(_, access)| access.name == write.name && !access.is_write);
        if is_read || write.indices.len() != read.indices.len() {
            continue;
        }
        let unread_array = context.text(find_array_name(context, *write_node, write)?);
        for indices in candidate_index_texts(context, read, write) {
            let mut replacements = vec![(array, unread_array)];
            replacements
                .extend(read.indices.iter().copied().zip(indices.iter().map(String::as_str)));
            let check = context.text_with_replacements(condition, &replacements);
            extend_condition(context, 1, condition, [&check, &check]);
        }
    }
    Some(())
}

fn find_array_name<'a>(
    context: &RuleContext<'a>,
    node: Node<'a>,
    access: &ElementAccess,
) -> Option<Node<'a>> {
    descendants(node).find(|&part| context.text(part).trim_start_matches("this.") == access.name)
}

/// Returns the indices of `write` in two spellings: unchanged, and translated to the parameter
/// names of the function that contains `read`.
fn candidate_index_texts<'a>(
    context: &RuleContext<'a>,
    read: &ElementAccess<'a>,
    write: &ElementAccess<'a>,
) -> [Vec<String>; 2] {
    let mut parameters = Vec::new();
    let mut arguments = Vec::new();
    if let Some(function) = Function::enclosing(context.syntax, read.indices[0])
        && let Some(name) = function.name
        && let Some(call) =
            context.syntax.nodes().find(|&call| context.syntax.callee_name(call) == Some(name))
    {
        parameters = context.texts(function.parameter_names());
        arguments = context.texts(call_arguments(call));
    }
    // The lists are matched from the end, because a call does not pass `self` as an argument.
    let pairs: Vec<_> = arguments.into_iter().rev().zip(parameters.into_iter().rev()).collect();
    let to_parameter = |part: Node<'a>| {
        let &(_, parameter) =
            pairs.iter().find(|&&(argument, _)| argument == context.text(part))?;
        Some((part, parameter))
    };
    let translate = |&index: &Node<'a>| {
        let replacements: Vec<_> = descendants(index).filter_map(to_parameter).collect();
        context.text_with_replacements(index, &replacements)
    };
    let unchanged = write.indices.iter().map(|&index| context.text(index).to_owned()).collect();
    [unchanged, write.indices.iter().map(translate).collect()]
}

/// Adds the missing half of a safety test that compares the new queen with the earlier queens, but
/// checks only for the same row or column, or only for the same diagonal.
pub fn add_column_or_diagonal_check<'a>(
    context: &mut RuleContext<'a>,
    node: Node<'a>,
) -> Option<()> {
    let comparison = context.as_binary(node)?;
    let operator = comparison.operator;
    let is_equality = match operator {
        "==" | "===" => true,
        "!=" | "!==" => false,
        _ => return None,
    };
    let is_in_loop = ancestors(node).any(|outer| {
        ParsedSource::is_loop(outer)
            || outer.kind().contains("generator")
            || outer.kind() == "arrow_function"
    });
    if !is_in_loop {
        return None;
    }
    let add_check = |context: &mut RuleContext<'a>, cost, left: &str, right: &str| {
        let check = format!("{left} {operator} {right}");
        let operands = if is_equality { [&*check, ""] } else { ["", &*check] };
        extend_condition(context, cost, node, operands);
    };
    let sums: Vec<BinaryExpression> = descendants(node)
        .filter_map(|inner| context.as_binary(inner))
        .filter(BinaryExpression::is_additive)
        .collect();
    let operands = sums.iter().chain([&comparison]).flat_map(|binary| [binary.left, binary.right]);
    let is_single_term =
        |&term: &Node<'a>| context.is_numeric(term) && context.as_binary(term).is_none();
    let options = context.texts(operands.map(strip_parentheses).filter(is_single_term));
    if !sums.is_empty() {
        for (position, left) in options.iter().enumerate() {
            for right in &options[position + 1..] {
                add_check(context, 3, left, right);
            }
        }
    } else if let [left, right] = options[..] {
        let abs = abs_function_name(context);
        let numbers = context.inventory.visible_variables(node, VariableKind::Number);
        let column_distance = format!("{abs}({left} - {right})");
        for (position, first) in numbers.iter().take(MAX_FIRST_ROW_VARIABLES).enumerate() {
            for second in numbers.iter().skip(position + 1).take(MAX_SECOND_ROW_VARIABLES) {
                add_check(context, 4, &column_distance, &format!("{abs}({second} - {first})"));
            }
        }
    }
    Some(())
}

/// Adds a check of the other diagonal, by copying a comparison and flipping its `+` and `-` signs.
pub fn add_other_diagonal_check<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !context.as_binary(node)?.is_comparison() || !is_condition(context, node) {
        return None;
    }
    let mut flips = Vec::new();
    for inner in descendants(node) {
        if let Some(sum) = context.as_binary(inner)
            && sum.is_additive()
            && context.parse_number(sum.right).is_none()
            && let Some(sign) = field(inner, "operator")
        {
            flips.push((sign, if sum.operator == "+" { "-" } else { "+" }));
        }
    }
    let mut checks: Vec<String> =
        flips.iter().map(|&flip| context.text_with_replacements(node, &[flip])).collect();
    if flips.len() > 1 {
        checks.push(context.text_with_replacements(node, &flips));
    }
    for check in &checks {
        extend_condition(context, 4, node, [check, check]);
    }
    Some(())
}

/// Adds a bounds check to code that follows a diagonal and does not stop at the edge of the board.
pub fn add_bounds_check<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let condition = strip_parentheses(field(node, "condition")?);
    let has_grid = context.inventory.accesses.iter().any(|(_, access)| access.indices.len() == 2);
    if !has_grid {
        return None;
    }
    let is_loop = ParsedSource::is_loop(node);
    let guarded = if is_loop { enclosing_statement(node)? } else { condition };
    let cost = if is_loop { 3 } else { 4 };
    let and = context.python_or_other_spelling("and", "&&");
    let is_or =
        context.as_binary(condition).is_some_and(|binary| ["||", "or"].contains(&binary.operator));
    let original =
        if is_or { context.parenthesized(condition) } else { context.text(condition).to_owned() };
    for (element, access) in &context.inventory.accesses {
        if access.is_key || !guarded.byte_range().contains(&element.start_byte()) {
            continue;
        }
        for index in context.texts(access.indices.iter().copied()) {
            if is_loop && !context.contains_update(node, index) {
                continue;
            }
            let mut checks = vec![format!("{index} >= 0")];
            for size in context.inventory.board_size_expressions_at(condition) {
                checks.push(format!("{index} < {size}"));
            }
            for check in checks.iter().filter(|&check| !original.contains(check)) {
                context.add_replacement(
                    BugKind::Condition,
                    cost,
                    condition,
                    format!("{check} {and} {original}"),
                );
            }
        }
    }
    Some(())
}
