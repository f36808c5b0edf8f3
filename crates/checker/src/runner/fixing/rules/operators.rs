//! Rules that change operators, the order of operands, parentheses, and calls to `abs`.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{
    BinaryExpression, RuleContext, call_arguments, parent_outside_parentheses, strip_parentheses,
};
use crate::runner::syntax::{children, descendants, field};

/// Lists, for each operator, the operators that may have been meant and the cost of each change.
#[rustfmt::skip]
const ALTERNATIVES: &[(&str, &[(&str, i32)])] = &[
    ("<", &[("<=", 1), (">", 4), (">=", 4), ("==", 5)]), ("<=", &[("<", 1), (">=", 4), (">", 5), ("==", 5)]),
    (">", &[(">=", 1), ("<", 4), ("<=", 5), ("==", 3)]), (">=", &[(">", 1), ("<", 4), ("<=", 4), ("==", 4)]),
    ("==", &[("!=", 3), (">", 5), (">=", 6), ("<", 6), ("<=", 6)]), ("!=", &[("==", 3), ("<", 6), (">=", 6)]),
    ("===", &[("!==", 3), ("==", 4), (">", 5), (">=", 6)]), ("!==", &[("===", 3), ("!=", 4)]),
    ("+", &[("-", 2), ("*", 6)]), ("-", &[("+", 2)]), ("*", &[("+", 6)]),
    ("/", &[("%", 5)]), ("//", &[("%", 5)]), ("%", &[("/", 5)]),
    ("&&", &[("||", 2)]), ("||", &[("&&", 2)]), ("and", &[("or", 2)]), ("or", &[("and", 2)]),
    ("&", &[("|", 2), ("^", 4)]), ("|", &[("&", 2), ("^", 6)]), ("^", &[("&", 3), ("|", 3)]),
    ("<<", &[(">>", 2)]), (">>", &[("<<", 2)]), (">>>", &[("<<", 2)]),
    ("+=", &[("-=", 3), ("=", 4)]), ("-=", &[("+=", 3), ("=", 6)]),
    ("|=", &[("^=", 2), ("&=", 3)]), ("&=", &[("|=", 3), ("^=", 3)]), ("^=", &[("|=", 4), ("&=", 4)]),
    ("++", &[("--", 3)]), ("--", &[("++", 3)]),
    ("in", &[("not in", 3)]), ("not in", &[("in", 3)]), ("is", &[("==", 2)]), ("is not", &[("!=", 2)]),
];

/// Replaces an operator with another operator that is often confused with it.
pub fn replace_operator<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let is_expression = ["binary", "comparison", "boolean", "assignment", "update", "unary"]
        .iter()
        .any(|word| node.kind().contains(word));
    let text = context.text(node);
    let is_stream = ["cout", "cin", "cerr"]
        .iter()
        .any(|name| text.trim_start_matches("std::").starts_with(name));
    if !is_expression || is_stream {
        return None;
    }
    let is_token = |child: &Node| !child.is_named() || child.kind() == "not in";
    for token in node.children(&mut node.walk()).filter(is_token) {
        let operator = context.text(token);
        let joins_strings = operator == "+" && text.contains(['"', '\'', '`']);
        let mut alternatives = Vec::new();
        if !joins_strings
            && let Some((_, listed)) = ALTERNATIVES.iter().find(|(key, _)| *key == operator)
        {
            alternatives.extend_from_slice(listed);
        }
        alternatives.extend(context_dependent_replacements(context, node, operator));
        for (alternative, cost) in alternatives {
            context.add_replacement(bug_kind(operator, alternative), cost, token, alternative);
        }
    }
    Some(())
}

/// Returns the kind of bug in which the operator `written` stands in place of `meant`.
fn bug_kind(written: &str, meant: &str) -> BugKind {
    let both_in = |group: &[&str]| group.contains(&written) && group.contains(&meant);
    match (written, meant) {
        ("=", "==") => return BugKind::AssignmentInTest,
        ("==" | "===", "=") => return BugKind::UnusedComparison,
        ("=", _) => return BugKind::Overwrite,
        ("/", "//") => return BugKind::Division,
        _ => {}
    }
    if both_in(&["<", "<="]) || both_in(&[">", ">="]) {
        BugKind::Boundary
    } else if both_in(&["<", "<=", ">", ">=", "==", "!=", "===", "!==", "in", "not in"]) {
        BugKind::Comparison
    } else if both_in(&["&&", "||", "and", "or"]) {
        BugKind::Logic
    } else if both_in(&["+", "-", "+=", "-=", "++", "--"]) {
        BugKind::Sign
    } else if both_in(&["&", "|", "^", "<<", ">>", ">>>", "&=", "|=", "^="]) {
        BugKind::Bitwise
    } else {
        BugKind::Operator
    }
}

/// Returns the replacements for an operator that depend on the language or the surrounding code.
fn context_dependent_replacements<'a>(
    context: &RuleContext<'a>,
    node: Node<'a>,
    operator: &str,
) -> Vec<(&'static str, i32)> {
    let outer_kind = parent_outside_parentheses(node).map_or("", |outer| outer.kind());
    let is_tested = ["if_statement", "while_statement", "binary_expression", "return_statement"]
        .contains(&outer_kind);
    let value = field(node, "right");
    let looks_like_count = value.is_some_and(|value| {
        context.parse_number(value) == Some(1)
            || descendants(value).any(|part| context.inventory.called_function(part).is_some())
    });
    match operator {
        "=" if is_tested => vec![("==", 0)],
        "=" if value.is_some_and(|value| context.text(value).contains('\n')) => vec![],
        "=" if looks_like_count => vec![("+=", 1), ("-=", 6), ("|=", 2)],
        "=" => vec![("+=", 5), ("-=", 6), ("|=", 7)],
        "==" | "===" if outer_kind == "expression_statement" => vec![("=", 0)],
        "!" if !context.is_language(Language::Java) => vec![("~", 5)],
        "~" => vec![("-", 3)],
        "-" if node.kind().starts_with("unary") && context.parse_number(node).is_none() => {
            vec![("~", 3)]
        }
        "/" if context.is_language(Language::Python) => vec![("//", 2)],
        "&&" if !context.is_language(Language::Java) => vec![("&", 6)],
        "||" if !context.is_language(Language::Java) => vec![("|", 6)],
        _ => vec![],
    }
}

/// Replaces `2 ^ n`, which is an exclusive or and not a power, with `1 << n`.
pub fn replace_caret_with_shift<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let binary = context.as_binary(node)?;
    if binary.operator != "^" || context.parse_number(binary.left) != Some(2) {
        return None;
    }
    context.add_replacement(
        BugKind::Power,
        1,
        node,
        format!("1 << {}", context.text(binary.right)),
    );
    if let Some(sum) = context.as_binary(binary.right).filter(BinaryExpression::is_additive) {
        let exponent = context.text(sum.left);
        let term = context.text(sum.right);
        context.add_replacement(
            BugKind::Power,
            1,
            node,
            format!("(1 << {exponent}) {} {term}", sum.operator),
        );
    }
    Some(())
}

/// Swaps two operands whose order matters, as in a subtraction or a concatenation of lists.
pub fn swap_operands<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let BinaryExpression { left, operator, right } = context.as_binary(node)?;
    let joins_lists =
        [left, right].iter().any(|side| ["list", "tuple", "string"].contains(&side.kind()));
    let cost = match operator {
        "-" if context.parse_number(right).is_none() => 3,
        "+" if joins_lists => 3,
        // In `found or solve(…)`, short-circuit evaluation skips the recursive call once `found` is
        // true, so this swap is a likely fix.
        "||" | "or" if context.inventory.is_recursive_call(right) => 1,
        "&&" | "and" | "<<" => 6,
        _ => return None,
    };
    let swapped = context.text_with_replacements(
        node,
        &[(left, context.text(right)), (right, &context.parenthesized(left))],
    );
    context.add_replacement(BugKind::Order, cost, node, swapped);
    Some(())
}

/// Regroups an expression: `1 << n - 1` becomes `(1 << n) - 1`, `~a | b` becomes `~(a | b)`, and
/// `abs(a) - b` becomes `abs(a - b)`.
pub fn move_parentheses<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let outer = context.as_binary(node)?;
    let text = context.text(node);
    if text.contains(['"', '\'']) {
        return None;
    }
    let left = context.text(outer.left);
    let right = context.text(outer.right);
    let operator = outer.operator;
    let is_bitwise = |operator: &str| ["&", "|", "^", "<<", ">>"].contains(&operator);
    let can_regroup = |inner: &BinaryExpression| {
        let is_associative = inner.operator == operator && operator != "-";
        let is_same_family = inner.is_logical() == outer.is_logical()
            && inner.is_comparison() == outer.is_comparison();
        !is_associative && (is_bitwise(inner.operator) || is_bitwise(operator) || is_same_family)
    };
    let mut regrouped = Vec::new();
    if let Some(inner) = context.as_binary(strip_parentheses(outer.right)).filter(can_regroup) {
        regrouped.push(format!(
            "({left} {operator} {}) {} {}",
            context.text(inner.left),
            inner.operator,
            context.text(inner.right)
        ));
    }
    if let Some(inner) = context.as_binary(strip_parentheses(outer.left)).filter(can_regroup) {
        regrouped.push(format!(
            "{} {} ({} {operator} {right})",
            context.text(inner.left),
            inner.operator,
            context.text(inner.right)
        ));
    }
    for negation in ["~", "!", "not "] {
        if let Some(operand) = text.strip_prefix(negation) {
            regrouped.push(format!("{negation}({operand})"));
        }
    }
    if context.syntax.callee_name(outer.left) == Some("abs") && outer.is_additive() {
        let term = if context.syntax.callee_name(outer.right) == Some("abs") {
            *call_arguments(outer.right).first()?
        } else {
            outer.right
        };
        regrouped.push(format!("{} {operator} {})", left.strip_suffix(')')?, context.text(term)));
    }
    for replacement in regrouped {
        context.add_replacement(BugKind::Brackets, 4, node, replacement);
    }
    Some(())
}

/// Wraps a difference in `abs`. Also fixes an `abs` that gives two diagonals the same index, or
/// that encloses a whole comparison.
pub fn add_or_remove_abs<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let abs = abs_function_name(context);
    let is_compared = context
        .as_binary(parent_outside_parentheses(node)?)
        .is_some_and(|outer| outer.is_comparison());
    if context.syntax.callee_name(node) == Some("abs") {
        let argument = *call_arguments(node).first()?;
        if let Some(BinaryExpression { left, operator, right }) =
            context.as_binary(argument).filter(BinaryExpression::is_comparison)
        {
            let text = format!("{abs}({}) {operator} {}", context.text(left), context.text(right));
            context.add_replacement(BugKind::Brackets, 1, node, text);
        }
        if !is_compared {
            for size in context.inventory.board_size_expressions_at(node) {
                context.add_replacement(
                    BugKind::SharedIndex,
                    2,
                    node,
                    format!("{} + {size} - 1", context.text(argument)),
                );
            }
        }
        context.add_replacement(BugKind::ExtraAbs, 5, node, context.parenthesized(argument));
        return Some(());
    }
    let difference = strip_parentheses(node);
    let is_difference = context.as_binary(difference).is_some_and(|binary| {
        binary.operator == "-" && context.parse_number(binary.right).is_none()
    });
    let parent = node.parent()?;
    if !is_difference || strip_parentheses(parent) != parent {
        return None;
    }
    let is_inside_abs =
        parent.parent().and_then(|call| context.syntax.callee_name(call)) == Some("abs");
    if !is_inside_abs {
        let cost = if is_compared { 1 } else { 4 };
        context.add_replacement(
            BugKind::MissingAbs,
            cost,
            node,
            format!("{abs}({})", context.text(difference)),
        );
    }
    Some(())
}

pub fn abs_function_name(context: &RuleContext) -> &'static str {
    match context.syntax.language {
        Language::Java | Language::JavaScript => "Math.abs",
        _ => "abs",
    }
}

/// Replaces `go(row++)` with `go(row + 1)`.
pub fn replace_increment_in_argument<'a>(
    context: &mut RuleContext<'a>,
    node: Node<'a>,
) -> Option<()> {
    if node.kind() != "update_expression" || !node.parent()?.kind().starts_with("argument") {
        return None;
    }
    let name = context.text(*children(node).first()?);
    let sign = if context.text(node).contains('+') { '+' } else { '-' };
    context.add_replacement(BugKind::Increment, 0, node, format!("{name} {sign} 1"));
    Some(())
}
