//! Rules for a call to the wrong function, and for a function that is never called.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{RuleContext, call_arguments};
use crate::runner::fixing::statements::{is_block, is_statement, statements_in};
use crate::runner::syntax::{Function, descendants, field};

const OFTEN_CONFUSED: [[&str; 2]; 15] = [
    ["any", "all"],
    ["some", "every"],
    ["pop", "shift"],
    ["push", "unshift"],
    ["print", "println"],
    ["append", "extend"],
    ["add", "remove"],
    ["add", "delete"],
    ["add", "discard"],
    ["insert", "erase"],
    ["slice", "splice"],
    ["min", "max"],
    ["copy", "deepcopy"],
    ["permutations", "combinations"],
    ["forEach", "map"],
];

/// Calls a similar function instead, or corrects the arguments of a well-known library function.
pub fn replace_call<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let current = context.syntax.callee_name(node)?;
    let callee = field(node, "function").or(field(node, "name"))?;
    let name = descendants(callee).last().filter(|&last| context.text(last) == current)?;
    let arguments = call_arguments(node);
    let mut alternatives: Vec<&str> =
        OFTEN_CONFUSED.iter().filter(|pair| pair.contains(&current)).flatten().copied().collect();
    if context.inventory.called_function(node).is_some() {
        let takes_same_count = |function: &&Function| {
            function.required_argument_count(context.syntax) == arguments.len()
        };
        let similar = context.inventory.functions.iter().filter(takes_same_count);
        alternatives.extend(similar.filter_map(|function| function.name));
    }
    // Only Java has a `println` that could replace `print`.
    if current != "print" || context.is_language(Language::Java) {
        for alternative in alternatives.into_iter().filter(|&other| other != current) {
            context.add_replacement(BugKind::Function, 3, name, alternative);
        }
    }
    let list = field(node, "arguments")?;
    match (current, context.syntax.language) {
        ("pop", Language::Python) => {
            context.add_replacement(
                BugKind::Index,
                2,
                list,
                if arguments.is_empty() { "(0)" } else { "()" },
            );
        }
        ("remove", Language::Java) => {
            let last_index = format!("({}.size() - 1)", context.syntax.field_text(node, "object"));
            context.add_replacement(BugKind::Index, 2, list, last_index);
            context.add_replacement(
                BugKind::Index,
                3,
                list,
                format!("(Integer.valueOf{})", context.text(list)),
            );
        }
        ("print", Language::Python) => {
            let last = *arguments.last()?;
            let unclosed = context.text(list).strip_suffix(')')?;
            let new_list = if context.text(last).starts_with("end") {
                format!("{})", unclosed.rsplit_once(',')?.0)
            } else {
                format!("{unclosed}, end=\" \")")
            };
            context.add_replacement(BugKind::LineBreak, 4, list, new_list);
        }
        ("scanf", _) => {
            let target =
                *arguments.last().filter(|&&last| context.inventory.is_variable_use(last))?;
            context.add_replacement(
                BugKind::Reference,
                1,
                target,
                format!("&{}", context.text(target)),
            );
        }
        ("join", Language::JavaScript) if arguments.is_empty() => {
            context.add_replacement(BugKind::Constant, 3, list, "(\"\")");
        }
        _ => {}
    }
    Some(())
}

/// Adds a call to a function that is never called. Each parameter is passed the visible variable of
/// the same name, or 0 if there is no such variable.
pub fn add_call<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    let function = Function::from_node(context.syntax, node)?;
    let name = function.name.filter(|name| !["main", "__init__", "constructor"].contains(name))?;
    let is_outside = |other: Node| !node.byte_range().contains(&other.start_byte());
    let is_called_or_passed = |mention: Node| {
        is_outside(mention)
            && mention.parent().is_some_and(|parent| !parent.kind().contains("declarator"))
    };
    if context.syntax.find_identifiers(context.syntax.root(), name).any(is_called_or_passed) {
        return None;
    }
    let parameters = context.texts(function.parameter_names());
    let receiver = match context.syntax.language {
        Language::Python if parameters.first() == Some(&"self") => "self.",
        Language::JavaScript if function.class.is_some() => "this.",
        _ => "",
    };
    let blocks = context.syntax.nodes().filter(|&block| is_block(block) && is_outside(block));
    for statement in blocks.flat_map(statements_in).filter(|&child| is_statement(child)) {
        let visible = context.inventory.visible_numbers_and_collections(statement);
        let arguments: Vec<&str> = parameters
            .iter()
            .filter(|&&parameter| parameter != "self")
            .map(|parameter| if visible.contains(parameter) { parameter } else { "0" })
            .collect();
        let call = format!("{receiver}{name}({})", arguments.join(", "));
        context.add_insertion_before(BugKind::Call, 5, statement, &call);
    }
    Some(())
}
