//! Rules for a variable that is local but should be shared, or shared but should be local.

use tree_sitter::Node;

use crate::analysis::help::BugKind;
use crate::analysis::program::Language;
use crate::runner::fixing::context::RuleContext;
use crate::runner::fixing::inventory::{VariableKind, is_assignment};
use crate::runner::syntax::{Edits, Function, children, declared_names, descendants, field};

const DECLARATIONS: [&str; 4] =
    ["declaration", "local_variable_declaration", "lexical_declaration", "variable_declaration"];

/// Makes a Python assignment reach an outer variable, by adding `global`, `nonlocal` or `self.`.
pub fn add_global_declaration<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !context.is_language(Language::Python) || !is_assignment(Some(node)) {
        return None;
    }
    let function = Function::enclosing(context.syntax, node)?;
    let target = field(node, "left").filter(|left| left.kind() == "identifier")?;
    let name = context.text(target);
    let first_statement = *children(function.body).first()?;
    for scope in context.inventory.scopes_of(name) {
        if scope != function.node && scope.byte_range().contains(&node.start_byte()) {
            let keyword = if Function::is_function(scope) { "nonlocal" } else { "global" };
            context.add_insertion_before(
                BugKind::Global,
                1,
                first_statement,
                &format!("{keyword} {name}"),
            );
        }
    }
    if context.inventory.scopes_of(&format!("self.{name}")).next().is_some() {
        context.add_replacement(BugKind::Shadow, 1, target, format!("self.{name}"));
    }
    Some(())
}

/// Removes a local declaration that shadows an outer variable, or turns it into an assignment.
pub fn remove_shadowing<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !DECLARATIONS.contains(&node.kind()) && !is_assignment(Some(node)) {
        return None;
    }
    let function = Function::enclosing(context.syntax, node)?;
    if let (Some(left), Some(right)) = (field(node, "left"), field(node, "right")) {
        // In a constructor, `n = n` assigns the parameter to itself and leaves the field unset.
        if context.text(left) == context.text(right) && !context.is_language(Language::Python) {
            let receiver = if context.is_language(Language::Cpp) { "this->" } else { "this." };
            context.add_replacement(
                BugKind::Shadow,
                0,
                left,
                format!("{receiver}{}", context.text(left)),
            );
        }
        return Some(());
    }
    let name = context.text(*declared_names(node).first()?);
    let local_scope = node.parent()?;
    let is_outer_scope = |scope: Node| {
        scope != local_scope
            && scope.byte_range().len() >= function.node.byte_range().len()
            && scope.byte_range().contains(&node.start_byte())
    };
    if !context.inventory.scopes_of(name).any(is_outer_scope) {
        return None;
    }
    let value = descendants(node).find_map(|part| field(part, "value"));
    let edits = match value {
        Some(value) if !["initializer_list", "argument_list"].contains(&value.kind()) => {
            Edits::replacement(node.start_byte()..value.start_byte(), format!("{name} = "))
        }
        _ => context.editor.remove(node),
    };
    let candidate = context.add_candidate(BugKind::Shadow, 1, node, edits);
    if local_scope == function.body {
        candidate.duplicate_key = Some(format!("shadow {}", function.node.start_byte()));
    }
    Some(())
}

/// Gives each call its own copy of a loop counter or a `static` variable that all calls share.
pub fn make_variable_local<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if DECLARATIONS.contains(&node.kind()) && Function::enclosing(context.syntax, node).is_some() {
        let keyword = children(node).into_iter().find(|&child| context.text(child) == "static")?;
        let removal =
            Edits::replacement(keyword.start_byte()..keyword.next_sibling()?.start_byte(), "");
        context.add_candidate(BugKind::Local, 1, node, removal);
        return Some(());
    }
    if node.kind() != "for_statement" {
        return None;
    }
    let initializer = field(node, "initializer").or(field(node, "init"))?;
    let is_declaration = DECLARATIONS.contains(&initializer.kind());
    let keyword = if context.is_language(Language::JavaScript) { "let" } else { "int" };
    let cost = if context.inventory.contains_recursive_call(node) { 1 } else { 3 };
    if !is_declaration && initializer.is_named() && initializer.kind() != "empty_statement" {
        context.add_replacement(
            BugKind::Local,
            cost,
            initializer,
            format!("{keyword} {}", context.text(initializer)),
        );
    } else if initializer.kind() == "variable_declaration" {
        context.add_replacement(BugKind::Local, 5, initializer.child(0)?, keyword);
    }
    Some(())
}

/// Switches a C++ parameter between pass by value and pass by reference.
pub fn toggle_pass_by_reference<'a>(context: &mut RuleContext<'a>, node: Node<'a>) -> Option<()> {
    if !context.is_language(Language::Cpp) || node.kind() != "parameter_declaration" {
        return None;
    }
    let declarator = field(node, "declarator")?;
    let name = context.text(*declared_names(node).first()?);
    let cost = if context.inventory.kind_of(name) == VariableKind::Number { 4 } else { 1 };
    match declarator.kind() {
        "identifier" => {
            context.add_replacement(BugKind::Reference, cost, declarator, format!("&{name}"))
        }
        "reference_declarator" => {
            context.add_replacement(BugKind::Copy, 3, declarator, format!(" {name}"))
        }
        _ => {}
    }
    Some(())
}
