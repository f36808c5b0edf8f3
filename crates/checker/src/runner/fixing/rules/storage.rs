//! Rules for arrays that are aliased, not copied, too small, or never initialized.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{BinaryExpression, RuleContext, call_arguments};
use crate::runner::fixing::inventory::VariableKind;
use crate::runner::fixing::statements::is_statement;
use crate::runner::syntax::{Function, ancestors, children, declared_names, descendants, field};

/// An array of this length has an element for every diagonal of any board that is small enough for
/// a program to count its solutions.
const SUFFICIENT_LENGTH: i64 = 64;

/// Creates a separate list for each row or variable where the code shares a single list.
pub fn separate_aliased_lists<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if let Some(repetition) = as_list_repetition(context, node) {
        let row = children(repetition.left).pop().filter(|&row| context.text(row).contains('['))?;
        let rows =
            format!("[{} for _ in range({})]", context.text(row), context.text(repetition.right));
        context.add_replacement(BugKind::SharedRows, 0, node, rows);
    } else if context.syntax.callee_name(node) == Some("fill")
        && context.is_language(Language::JavaScript)
    {
        let row =
            call_arguments(node).pop().filter(|&row| context.text(row).contains(['[', '(']))?;
        let list = field(node, "arguments")?;
        context.add_replacement(
            BugKind::SharedRows,
            0,
            list,
            format!("().map(() => {})", context.text(row)),
        );
    } else if node.kind() == "assignment" && field(node, "right")?.kind() == "assignment" {
        // In Python, `a = b = [False] * n` creates only one list.
        let mut targets = Vec::new();
        let mut value = node;
        while value.kind() == "assignment" {
            targets.push(context.text(field(value, "left")?));
            value = field(value, "right")?;
        }
        let value = context.text(value);
        if node.parent().is_some_and(is_statement) && value.contains(['[', '(', '{']) {
            let assignments: Vec<String> =
                targets.iter().map(|target| format!("{target} = {value}")).collect();
            context.add_replacement(BugKind::SharedRows, 1, node, assignments.join("; "));
        }
    }
    Some(())
}

/// Returns the operands of a Python expression such as `[0] * n`.
fn as_list_repetition<'a>(
    context: &RuleContext<'a>,
    node: Node<'a>,
) -> Option<BinaryExpression<'a>> {
    context.as_binary(node).filter(|binary| binary.operator == "*" && binary.left.kind() == "list")
}

/// Copies a board that is saved, passed or yielded, so that later changes do not affect it.
pub fn copy_shared_board<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let parent = node.parent()?;
    let call = if parent.kind().starts_with("argument") { parent.parent() } else { None };
    let callee = call.and_then(|call| context.syntax.callee_name(call));
    let is_saved =
        matches!(callee, Some("append" | "push" | "add")) || parent.kind().starts_with("yield");
    let is_passed = call.is_some_and(|call| context.inventory.called_function(call).is_some());
    let is_in_assignment =
        parent.kind().contains("assignment") || parent.kind().contains("declarator");
    let is_assigned =
        is_in_assignment && field(parent, "right").or(field(parent, "value")) == Some(node);
    let names =
        context.texts(descendants(node).filter(|&part| context.inventory.is_variable_use(part)));
    let is_whole_variable = names.len() == 1 && context.inventory.element_access_at(node).is_none();
    let may_need_copy = is_saved || ((is_passed || is_assigned) && is_whole_variable);
    let name = *names.first()?;
    if !may_need_copy || context.inventory.kind_of(name) != VariableKind::Collection {
        return None;
    }
    let copies = match context.syntax.language {
        Language::Python => vec![format!("{name}.copy()"), format!("[row[:] for row in {name}]")],
        Language::JavaScript => vec![
            format!("[...{name}]"),
            format!("{name}.map((row) => [...row])"),
            format!("{name}.map((row) => row.join(''))"),
            format!("new Set({name})"),
        ],
        Language::Java => vec![format!("new ArrayList<>({name})"), format!("{name}.clone()")],
        Language::C | Language::Cpp => return None,
    };
    let cost = if is_saved { 1 } else { 4 };
    for copy in copies {
        context.add_replacement(BugKind::Copy, cost, node, copy);
    }
    Some(())
}

pub fn enlarge_array<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let parent = node.parent()?;
    let creates_array = |call: Node| {
        let callee = context.syntax.callee_name(call).unwrap_or_default();
        let is_in_comprehension =
            call.parent().is_some_and(|outer| outer.kind() == "for_in_clause");
        ["Array", "malloc", "calloc", "assign", "resize", "zeros"].contains(&callee)
            || (callee == "range" && is_in_comprehension)
            || call.kind() == "init_declarator"
    };
    let is_length = match parent.kind() {
        "array_declarator" => field(parent, "size") == Some(node),
        "dimensions_expr" | "new_declarator" => true,
        "preproc_def" | "init_declarator" | "variable_declarator" => {
            field(parent, "value") == Some(node)
                && context.parse_number(node).is_some_and(|number| number > 2)
        }
        "argument_list" | "arguments" => {
            parent.named_child(0) == Some(node) && parent.parent().is_some_and(creates_array)
        }
        "pair" => {
            context.syntax.field_text(parent, "key") == "length"
                && field(parent, "value") == Some(node)
        }
        _ => as_list_repetition(context, parent).is_some_and(|repetition| repetition.right == node),
    };
    if !is_length {
        return None;
    }
    match context.parse_number(node) {
        Some(SUFFICIENT_LENGTH..) => {}
        Some(length) => {
            let larger =
                context.text(node).replacen(&length.to_string(), &SUFFICIENT_LENGTH.to_string(), 1);
            context.add_replacement(BugKind::Size, 3, node, larger);
        }
        None => {
            let doubled = format!("2 * {}", context.parenthesized(node));
            let doubled =
                if context.as_binary(parent).is_some() { format!("({doubled})") } else { doubled };
            context.add_replacement(BugKind::Size, 2, node, doubled);
        }
    }
    Some(())
}

/// Initializes a variable or an array that is declared or allocated without a value.
pub fn add_initializer<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let text = context.text(node);
    let parent = node.parent()?;
    let is_local =
        ancestors(node).any(Function::is_function) || context.is_language(Language::JavaScript);
    let is_declarator = ["declaration", "field_declaration"].contains(&parent.kind())
        && context.syntax.language.compiles_to_machine_code()
        && field(parent, "type") != Some(node);
    let is_uninitialized = is_declarator && (is_local || parent.kind() == "field_declaration");
    match node.kind() {
        "identifier" | "field_identifier" if is_uninitialized => {
            context.add_replacement(BugKind::Zero, 2, node, format!("{text} = 0"));
        }
        "variable_declarator" if is_local && field(node, "value").is_none() => {
            context.add_replacement(BugKind::Zero, 2, node, format!("{text} = 0"));
        }
        "array_declarator" if is_uninitialized => {
            let name = context.text(*declared_names(node).first()?);
            context.add_replacement(BugKind::Zero, 1, node, format!("{text} = {{0}}"));
            // C does not allow an initializer for a variable-length array, so a loop is tried too.
            if is_statement(parent) {
                let clear = format!(
                    "for (unsigned k = 0; k < sizeof {name}; k++) ((char *) {name})[k] = 0"
                );
                context.add_insertion_after(BugKind::Zero, 2, parent, &clear);
            }
        }
        "new_expression" if context.is_language(Language::Cpp) && text.ends_with(']') => {
            context.add_replacement(BugKind::Zero, 2, node, format!("{text}()"));
        }
        _ => initialize_allocation(context, node)?,
    }
    Some(())
}

/// Initializes the elements that a call to `malloc` or to JavaScript's `ArraySnapshot` leaves
/// unset.
fn initialize_allocation<'a>(context: &mut RuleContext<'a>, call: Node<'a>) -> Option<()> {
    let text = context.text(call);
    match context.syntax.callee_name(call)? {
        "malloc" => context.add_replacement(
            BugKind::Zero,
            2,
            call,
            text.replacen("malloc(", "calloc(1, ", 1),
        ),
        "Array" if call.parent()?.kind() != "member_expression" => {
            for blank in ["0", "false", "'.'"] {
                context.add_replacement(BugKind::Zero, 2, call, format!("{text}.fill({blank})"));
            }
        }
        "map" if text.contains("Array(") && !text.contains(".fill().") => {
            let array = field(field(call, "function")?, "object")?;
            context.add_replacement(
                BugKind::Zero,
                2,
                array,
                format!("{}.fill()", context.text(array)),
            );
        }
        _ => {}
    }
    Some(())
}
