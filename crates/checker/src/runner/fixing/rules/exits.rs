//! Rules for `return`, `break` and `continue` statements, and for the results of calls.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{RuleContext, strip_parentheses};
use crate::runner::fixing::inventory::VariableKind;
use crate::runner::fixing::statements::{
    expression_of, is_block, is_jump_statement, is_statement, loop_or_last_branch_body,
    statements_in,
};
use crate::runner::syntax::{Function, ParsedSource, ancestors, children, descendants, field};

/// When an edit stores a call's result in a variable, only this many of the visible variables are
/// tried, nearest declaration first.
const MAX_RESULT_VARIABLES: usize = 6;

/// Returns the `continue`, `break` and `return` statements that are valid at a node.
fn valid_exit_statements<'a>(context: &RuleContext<'a>, node: Node<'a>) -> Vec<String> {
    let mut exits = Vec::new();
    if ancestors(node).take_while(|&outer| !Function::is_function(outer)).any(ParsedSource::is_loop)
    {
        exits.extend(["continue".to_owned(), "break".to_owned()]);
    }
    let Some(function) = Function::enclosing(context.syntax, node) else { return exits };
    let is_own_return = |&inner: &Node<'a>| {
        inner.kind() == "return_statement"
            && Function::enclosing(context.syntax, inner)
                .is_some_and(|owner| owner.node == function.node)
    };
    let returns = descendants(function.body).filter(is_own_return);
    let returned = context.texts(returns.filter_map(|statement| children(statement).pop()));
    let returns_boolean =
        returned.iter().any(|value| ["true", "false"].contains(&&*value.to_lowercase()));
    let false_literal = context.bool_literal(false);
    let true_literal = context.bool_literal(true);
    let values = match context.syntax.field_text(function.node, "type") {
        "void" => vec![""],
        "bool" | "boolean" | "_Bool" => vec![false_literal, true_literal],
        "" if returns_boolean => vec![false_literal, true_literal],
        "" if returned.is_empty() => vec!["", false_literal, true_literal],
        _ => vec!["0", "1"],
    };
    exits.extend(values.into_iter().map(|value| format!("return {value}").trim().to_owned()));
    exits
}

/// Replaces a `return`, `break` or `continue` statement with another one, or changes what is
/// returned.
pub fn replace_exit<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !is_jump_statement(node) {
        return None;
    }
    for exit in valid_exit_statements(context, node) {
        context.add_statement_replacement(BugKind::Exit, 2, node, &exit);
    }
    let is_dynamically_typed =
        matches!(context.syntax.language, Language::Python | Language::JavaScript);
    if let Some(value) = children(node).pop() {
        // Inside a loop, returning a call's result, as in `return solve(row + 1)`, ends the search
        // after the first square that is tried.
        if context.inventory.called_function(strip_parentheses(value)).is_some() {
            for statement in statements_using_result(context, value) {
                context.add_statement_replacement(BugKind::Result, 1, node, &statement);
            }
            context.add_statement_replacement(BugKind::Result, 1, node, context.text(value));
        }
    } else if node.kind() == "return_statement" && is_dynamically_typed {
        for value in context
            .inventory
            .visible_variables(node, VariableKind::Number)
            .into_iter()
            .chain(["0", "1"])
        {
            context.add_statement_replacement(BugKind::Result, 5, node, &format!("return {value}"));
        }
    }
    Some(())
}

/// Adds a `return`, `break` or `continue` statement at the end of a branch or a function.
pub fn add_exit<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let is_function = Function::is_function(node);
    let body = if is_function {
        field(node, "body").filter(|&body| is_block(body))?
    } else if node.kind() == "else_clause" {
        loop_or_last_branch_body(node)?
    } else {
        field(node, "consequence")?
    };
    let last = *statements_in(body)
        .last()
        .filter(|&&last| !is_jump_statement(last) && is_statement(last))?;
    let mut exits = valid_exit_statements(context, last);
    if is_function {
        if context.syntax.field_text(node, "type") != "void" {
            for name in context.inventory.visible_numbers_and_collections(last) {
                exits.push(format!("return {name}"));
            }
        }
        exits.retain(|exit| exit != "return");
    }
    for exit in &exits {
        context.add_insertion_after(BugKind::MissingExit, 3, last, exit);
    }
    Some(())
}

/// Adds a base case at the start of a recursive function.
pub fn add_base_case<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let function = Function::from_node(context.syntax, node)
        .filter(|function| function.calls_itself(context.syntax))?;
    let first = statements_in(function.body).into_iter().find(|&child| {
        is_statement(child)
            && !child.kind().contains("global")
            && !child.kind().contains("nonlocal")
    })?;
    let sizes = context.inventory.board_size_expressions_at(first);
    let size = sizes.first()?;
    let mut numbers = context.inventory.visible_variables(first, VariableKind::Number);
    numbers.retain(|name| !sizes.contains(name));
    let parameters = context.texts(function.parameter_names());
    let mut bodies = vec!["return 1".to_owned(), format!("return {}", context.bool_literal(true))];
    for counter in numbers.iter().filter(|name| !parameters.contains(name)) {
        bodies.push(format!("{counter} += 1; return"));
    }
    for depth in parameters.iter().filter(|name| numbers.contains(name)) {
        let condition = format!("{depth} == {size}");
        if context.text(function.body).contains(&condition) {
            continue;
        }
        for body in &bodies {
            let base_case = if context.is_language(Language::Python) {
                format!("if {condition}: {body}")
            } else {
                format!("if ({condition}) {{ {body}; }}")
            };
            context.add_insertion_before(BugKind::BaseCase, 4, first, &base_case);
        }
    }
    Some(())
}

/// Returns statements that add up, store or test the result of a call.
fn statements_using_result<'a>(context: &RuleContext<'a>, call: Node<'a>) -> Vec<String> {
    let text = context.text(call);
    let mut statements = Vec::new();
    for name in context
        .inventory
        .visible_variables(call, VariableKind::Number)
        .iter()
        .take(MAX_RESULT_VARIABLES)
    {
        statements.push(format!("{name} += {text}"));
        statements.push(format!("{name} = {text}"));
    }
    let true_literal = context.bool_literal(true);
    statements.push(if context.is_language(Language::Python) {
        format!("if {text}: return {true_literal}")
    } else {
        format!("if ({text}) return {true_literal}")
    });
    statements
}

/// Uses the result of a call that the program discards.
pub fn use_discarded_result<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let expression = expression_of(node)?;
    let call = if expression.kind().starts_with("yield") {
        children(expression).pop()?
    } else {
        expression
    };
    let function = context.inventory.called_function(call)?;
    let text = context.text(call);
    let produces_value_with = |keyword: &str| {
        descendants(function.body)
            .any(|inner| inner.kind().starts_with(keyword) && inner.named_child_count() > 0)
    };
    let mut statements = Vec::new();
    if produces_value_with("yield") {
        statements
            .push(format!("{} {text}", context.python_or_other_spelling("yield from", "yield*")));
    } else if produces_value_with("return") {
        statements = statements_using_result(context, call);
        statements.push(format!("return {text}"));
        match context.syntax.language {
            Language::Python => statements.push(format!("print({text})")),
            Language::JavaScript => statements.push(format!("console.log({text})")),
            _ => {}
        }
    }
    for statement in &statements {
        context.add_statement_replacement(BugKind::Result, 2, node, statement);
    }
    Some(())
}
