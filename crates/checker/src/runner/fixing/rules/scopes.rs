//! A variable that is local and should be shared, or the other way round.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::Workshop;
use crate::runner::fixing::inventory::{Sort, is_assignment};
use crate::runner::syntax::{Edits, Function, children, declared, descendants, field};

const DECLARATIONS: [&str; 4] =
    ["declaration", "local_variable_declaration", "lexical_declaration", "variable_declaration"];

pub fn missing_global<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let function = Function::around(shop.syntax, node).filter(|_| shop.is(Language::Python))?;
    let target =
        field(node, "left").filter(|it| is_assignment(Some(node)) && it.kind() == "identifier")?;
    let name = shop.of(target);
    let first = *children(function.body).first()?;
    let is_outer =
        |scope: &Node| *scope != function.node && scope.byte_range().contains(&node.start_byte());
    for scope in shop.has.scopes_of(name).filter(is_outer).collect::<Vec<_>>() {
        let word = if Function::is(scope) { "nonlocal" } else { "global" };
        shop.add_before(Slip::Global, 1, first, &format!("{word} {name}"));
    }
    if shop.has.scopes_of(&format!("self.{name}")).next().is_some() {
        shop.replace(Slip::Shadow, 1, target, format!("self.{name}"));
    }
    Some(())
}

pub fn shadowing_declaration<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let function = Function::around(shop.syntax, node)
        .filter(|_| DECLARATIONS.contains(&node.kind()) || is_assignment(Some(node)))?;
    if let (Some(left), Some(right)) = (field(node, "left"), field(node, "right")) {
        // A constructor's `n = n`.
        if shop.of(left) == shop.of(right) && !shop.is(Language::Python) {
            let owner = if shop.is(Language::Cpp) { "this->" } else { "this." };
            shop.replace(Slip::Shadow, 0, left, format!("{owner}{}", shop.of(left)));
        }
        return Some(());
    }
    let name = *declared(node).first()?;
    let own_scope = node.parent()?;
    let is_outer = |scope: Node| {
        scope != own_scope && scope.byte_range().len() >= function.node.byte_range().len()
    };
    shop.has
        .scopes_of(shop.of(name))
        .find(|&scope| is_outer(scope) && scope.byte_range().contains(&node.start_byte()))?;
    let value = descendants(node).find_map(|it| field(it, "value"));
    let edits = match value.filter(|it| !["initializer_list", "argument_list"].contains(&it.kind()))
    {
        Some(value) => {
            Edits::one(node.start_byte()..value.start_byte(), format!("{} = ", shop.of(name)))
        }
        None => shop.typist.without(node),
    };
    let twin = format!("shadow {}", function.node.start_byte());
    shop.offer(Slip::Shadow, 1, node, edits).twin =
        Some(twin).filter(|_| own_scope == function.body);
    Some(())
}

/// A loop whose counter all the calls share.
pub fn shared_counter<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    if DECLARATIONS.contains(&node.kind()) && Function::around(shop.syntax, node).is_some() {
        let word = children(node).into_iter().find(|&it| shop.of(it) == "static")?;
        shop.offer(
            Slip::Local,
            1,
            node,
            Edits::one(word.start_byte()..word.next_sibling()?.start_byte(), ""),
        );
        return Some(());
    }
    let start = field(node, "initializer")
        .or(field(node, "init"))
        .filter(|_| node.kind() == "for_statement")?;
    let is_declared = DECLARATIONS.contains(&start.kind());
    let word = if shop.is(Language::JavaScript) { "let" } else { "int" };
    let cost = if descendants(node).any(|it| shop.has.recurses(it)) { 1 } else { 3 };
    if !is_declared && start.is_named() && start.kind() != "empty_statement" {
        shop.replace(Slip::Local, cost, start, format!("{word} {}", shop.of(start)));
    } else if start.kind() == "variable_declaration" {
        shop.replace(Slip::Local, 5, start.child(0)?, word);
    }
    Some(())
}

/// A parameter of C++ that is a copy and should not be, or the other way round.
pub fn by_reference<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let declarator = field(node, "declarator")
        .filter(|_| shop.is(Language::Cpp) && node.kind() == "parameter_declaration")?;
    let name = shop.of(*declared(node).first()?);
    let cost = if shop.has.sort(name) == Sort::Number { 4 } else { 1 };
    match declarator.kind() {
        "identifier" => shop.replace(Slip::Reference, cost, declarator, format!("&{name}")),
        "reference_declarator" => shop.replace(Slip::Copy, 3, declarator, format!(" {name}")),
        _ => {}
    }
    Some(())
}
