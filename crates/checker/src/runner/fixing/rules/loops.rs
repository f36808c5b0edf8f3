//! Rules for loops that never advance or have the wrong range, for counters that are never updated,
//! and for printed rows that lack a line break.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{RuleContext, call_arguments};
use crate::runner::fixing::inventory::VariableKind;
use crate::runner::fixing::statements::{expression_of, is_statement, statements_in};
use crate::runner::syntax::{
    Edits, Function, ParsedSource, ancestors, children, declared_names, descendants, field,
};

/// When an edit adds a statement that removes a bit from a loop's bit mask, only this many of the
/// visible variables are tried as that bit, nearest declaration first.
const MAX_BIT_VARIABLES: usize = 2;
/// When an edit resets a loop variable, only this many of the visible variables are tried as its
/// new value, nearest declaration first.
const MAX_START_VARIABLES: usize = 8;

/// Returns the code that increments (`+`) or decrements (`-`) a variable.
fn increment_or_decrement_code(context: &RuleContext, name: &str, sign: char) -> String {
    if context.is_language(Language::Python) {
        format!("{name} {sign}= 1")
    } else {
        format!("{name}{sign}{sign}")
    }
}

fn loop_condition(node: Node<'_>) -> Option<Node<'_>> {
    if ParsedSource::is_loop(node) { field(node, "condition") } else { None }
}

/// Adds an increment or a decrement of a loop variable, to fix an infinite loop.
pub fn add_loop_variable_update<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let condition = loop_condition(node)?;
    let body = field(node, "body")?;
    let update = field(node, "update").or(field(node, "increment"));
    let initializer = field(node, "initializer").or(field(node, "init"));
    let header = initializer.into_iter().chain([condition]).flat_map(descendants);
    let names = context.texts(header.filter(|part| part.kind() == "identifier"));
    let last = *statements_in(body).last()?;
    for name in names {
        if context.inventory.kind_of(name) != VariableKind::Number {
            continue;
        }
        let is_updated = context.contains_update(body, name)
            || update.is_some_and(|update| context.contains_update(update, name));
        let cost = if is_updated { 6 } else { 1 };
        for sign in ['+', '-'] {
            let step = increment_or_decrement_code(context, name, sign);
            if let Some(update) = update {
                context.add_replacement(
                    BugKind::Step,
                    cost,
                    update,
                    format!("{}, {step}", context.text(update)),
                );
                continue;
            }
            context.add_insertion_after(BugKind::Step, cost, last, &step);
            // A `continue` skips the step at the end of the body, so it needs a step of its own.
            for exit in descendants(body).filter(|inner| inner.kind() == "continue_statement") {
                context.add_insertion_before(BugKind::Step, 3, exit, &step);
            }
        }
        // A loop over the bits of a mask has to remove each bit from the mask.
        if update.is_none() && !is_updated {
            for bit in context
                .inventory
                .visible_variables(last, VariableKind::Number)
                .iter()
                .take(MAX_BIT_VARIABLES)
            {
                context.add_insertion_after(BugKind::Step, 2, last, &format!("{name} ^= {bit}"));
            }
        }
    }
    Some(())
}

/// Resets the variables of a loop that starts where the previous loop ended.
pub fn reset_variables_between_loops<'a>(
    context: &mut RuleContext<'a>,
    node: Node<'a>,
) -> Option<()> {
    let condition = loop_condition(node)?;
    if !is_statement(node) {
        return None;
    }
    let earlier: Vec<Node> =
        std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling)
            .filter(|sibling| !sibling.is_extra())
            .collect();
    let previous_loop = earlier.iter().position(|&sibling| ParsedSource::is_loop(sibling))?;
    let visible = context.inventory.visible_variables(condition, VariableKind::Number);
    let is_stale = |name: &&str| {
        context.contains_update(earlier[previous_loop], name)
            && !earlier[..previous_loop]
                .iter()
                .any(|&between| context.contains_update(between, name))
    };
    let stale: Vec<&str> = visible.iter().copied().filter(is_stale).collect();
    for name in &stale {
        for start in visible.iter().take(MAX_START_VARIABLES).chain(&["0"]) {
            if start != name {
                context.add_insertion_before(BugKind::Zero, 3, node, &format!("{name} = {start}"));
            }
        }
    }
    // Repeat one or two of the statements that initialized the earlier loops.
    let mut initializers = Vec::new();
    for &statement in earlier[previous_loop..].iter().rev() {
        let mentions_stale = stale
            .iter()
            .any(|name| context.syntax.find_identifiers(statement, name).next().is_some());
        if ParsedSource::is_loop(statement) || !mentions_stale {
            continue;
        }
        initializers.push(match declared_names(statement).first() {
            Some(name) => {
                context.syntax.text[name.start_byte()..statement.end_byte()].replace(',', ";")
            }
            None => context.editor.dedented_text(statement),
        });
    }
    for statements in initializers.windows(1).chain(initializers.windows(2)) {
        context.add_insertion_before(BugKind::Zero, 2, node, &statements.join("\n"));
    }
    Some(())
}

/// Resets the counter of an inner `while` loop that runs only in the outer loop's first iteration.
pub fn reset_inner_loop_counter<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let condition = loop_condition(node)?;
    let is_inner_loop = is_statement(node) && ancestors(node).any(ParsedSource::is_loop);
    if !is_inner_loop || field(node, "initializer").is_some() {
        return None;
    }
    for name in
        context.texts(descendants(condition).filter(|&part| context.is_number_variable(part)))
    {
        if context.contains_update(node, name) {
            context.add_insertion_before(BugKind::Zero, 3, node, &format!("{name} = 0"));
        }
    }
    Some(())
}

/// Adds a reset such as `pos[row] = 0` where an iterative search changes `row`. Without the reset,
/// the search resumes from the column that it reached on its previous visit to that row.
pub fn reset_position_on_depth_change<'a>(
    context: &mut RuleContext<'a>,
    node: Node<'a>,
) -> Option<()> {
    let step = expression_of(node)?;
    let depth = context.text(*children(step).first()?);
    if !context.updates_variable(step, depth) {
        return None;
    }
    for (element, access) in &context.inventory.accesses {
        if !access.is_write || context.texts(access.indices.iter().copied()) != [depth] {
            continue;
        }
        for start in ["0", "-1"] {
            let reset = format!("{} = {start}", context.text(*element));
            context.add_insertion_after(BugKind::Zero, 3, node, &reset);
            context.add_insertion_before(BugKind::Zero, 3, node, &reset);
        }
    }
    Some(())
}

/// Doubles the bound of a loop that clears only N of the 2N - 1 diagonals.
pub fn double_clearing_loop_bound<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let condition = context.as_binary(loop_condition(node)?)?;
    let body = field(node, "body")?.byte_range();
    let mut accesses = context
        .inventory
        .accesses
        .iter()
        .filter(|(element, _)| body.contains(&element.start_byte()));
    if condition.operator.starts_with('<') && accesses.all(|(_, access)| access.is_write) {
        let doubled = format!("2 * {}", context.parenthesized(condition.right));
        context.add_replacement(BugKind::Range, 4, condition.right, format!("{doubled} - 1"));
        context.add_replacement(BugKind::Range, 5, condition.right, doubled);
    }
    Some(())
}

/// Changes the start, end or step of a Python `range`, and exchanges `in` with `of` in a JavaScript
/// loop.
pub fn replace_range<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if node.kind() == "for_in_statement" {
        let keyword = field(node, "operator")?;
        let other = if context.text(keyword) == "in" { "of" } else { "in" };
        context.add_replacement(BugKind::ForIn, 2, keyword, other);
    }
    if context.syntax.callee_name(node) != Some("range") {
        return None;
    }
    let list = field(node, "arguments")?;
    let alternatives = match context.texts(call_arguments(node))[..] {
        [end] => vec![
            format!("(1, {end})"),
            format!("(1, {end} + 1)"),
            format!("({end} - 1, -1, -1)"),
            format!("(2 * {end} - 1)"),
            format!("(1 - {end}, {end})"),
        ],
        [start, end] => {
            vec![format!("({end})"), format!("({start}, {end}, -1)"), format!("({start}, -1, -1)")]
        }
        [start, end, _] => vec![format!("({start}, {end})")],
        _ => vec![],
    };
    for alternative in alternatives {
        context.add_replacement(BugKind::Range, 3, list, alternative);
    }
    Some(())
}

/// Removes the stray semicolon from `if (…);`, `for (…);` or `while (…);`. The semicolon is an
/// empty body, so the code that was meant as the body always runs once.
pub fn remove_stray_semicolon<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let body = field(node, "consequence")
        .or(field(node, "body"))
        .filter(|&body| context.text(body) == ";")?;
    context.add_candidate(BugKind::Semicolon, 0, body, Edits::replacement(body.byte_range(), ""));
    Some(())
}

/// Increments or decrements a counter or an index at the start of a branch.
pub fn add_counter_update<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let body = if node.kind() == "else_clause" {
        children(node).pop()
    } else {
        field(node, "consequence")
    };
    let first = *statements_in(body?).first().filter(|&&first| is_statement(first))?;
    let function = Function::enclosing(context.syntax, node);
    let scope = function.as_ref().map_or(context.syntax.root(), |function| function.node);
    let parameters = context.texts(function.iter().flat_map(Function::parameter_names));
    let is_iterative = !context.inventory.contains_recursive_call(context.syntax.root());
    let increment_cost = if context.inventory.contains_recursive_call(scope) { 3 } else { 7 };
    for name in context.inventory.visible_variables(first, VariableKind::Number) {
        if parameters.contains(&name) {
            continue;
        }
        let is_constant = name == name.to_uppercase();
        if !is_constant && (is_iterative || !context.contains_update(scope, name)) {
            context.add_insertion_before(
                BugKind::Count,
                increment_cost,
                first,
                &increment_or_decrement_code(context, name, '+'),
            );
        }
        if is_iterative {
            context.add_insertion_before(
                BugKind::Step,
                7,
                first,
                &increment_or_decrement_code(context, name, '-'),
            );
        }
    }
    Some(())
}

/// Prints a line break after a loop that prints.
pub fn add_line_break<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !ParsedSource::is_loop(node) || !is_statement(node) {
        return None;
    }
    let text = context.text(node);
    if !["print", "cout", "write", "putchar"].iter().any(|word| text.contains(word)) {
        return None;
    }
    let line_break = match context.syntax.language {
        Language::Python => "print()",
        Language::Java => "System.out.println()",
        Language::JavaScript => "console.log()",
        Language::C | Language::Cpp if text.contains("cout") => "std::cout << \"\\n\"",
        Language::C | Language::Cpp => "printf(\"\\n\")",
    };
    context.add_insertion_after(BugKind::LineBreak, 4, node, line_break);
    Some(())
}
