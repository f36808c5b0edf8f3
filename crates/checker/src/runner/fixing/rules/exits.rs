//! `return`, `break` and `continue`, and what a call gives back.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{Workshop, bare};
use crate::runner::fixing::inventory::Sort;
use crate::runner::fixing::statements::{
    is_block, is_exit, is_statement, last_body, statements_in,
};
use crate::runner::syntax::{Function, Syntax, ancestors, children, descendants, field};

/// The ways out that the place of a node allows.
fn ways_out<'a>(shop: &Workshop<'a>, node: Node<'a>) -> Vec<String> {
    let mut around = ancestors(node).take_while(|&outer| !Function::is(outer));
    let mut all = if around.any(Syntax::is_loop) {
        vec!["continue".to_owned(), "break".to_owned()]
    } else {
        vec![]
    };
    let Some(function) = Function::around(shop.syntax, node) else { return all };
    let own = descendants(function.body).filter(|&it| {
        it.kind() == "return_statement"
            && Function::around(shop.syntax, it).is_some_and(|it| it.node == function.node)
    });
    let given: Vec<&str> = own.filter_map(|it| Some(shop.of(children(it).pop()?))).collect();
    let values = match shop.syntax.of_field(function.node, "type") {
        "void" => vec![""],
        "bool" | "boolean" | "_Bool" => vec![shop.truth(false), shop.truth(true)],
        "" if given.iter().any(|it| ["true", "false"].contains(&&*it.to_lowercase())) => {
            vec![shop.truth(false), shop.truth(true)]
        }
        "" if given.is_empty() => vec!["", shop.truth(false), shop.truth(true)],
        _ => vec!["0", "1"],
    };
    all.extend(values.into_iter().map(|value| format!("return {value}").trim().to_owned()));
    all
}

pub fn other_exit<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    for other in ways_out(shop, Some(node).filter(|&it| is_exit(it))?) {
        let edits = shop.typist.instead(node, &other);
        shop.offer(Slip::Exit, 2, node, edits);
    }
    // `return go(…)` leaves the loop after the first square.
    let value = children(node).pop().filter(|&it| shop.has.called(bare(it)).is_some());
    if let Some(call) = value {
        for text in uses(shop, call).into_iter().chain([shop.of(call).to_owned()]) {
            let edits = shop.typist.instead(node, &text);
            shop.offer(Slip::Result, 1, node, edits);
        }
    } else if children(node).is_empty() && node.kind() == "return_statement" && !is_typed(shop) {
        for name in shop.has.in_view(node, Sort::Number).into_iter().chain(["0", "1"]) {
            let edits = shop.typist.instead(node, &format!("return {name}"));
            shop.offer(Slip::Result, 5, node, edits);
        }
    }
    Some(())
}

fn is_typed(shop: &Workshop) -> bool {
    !shop.is(Language::Python) && !shop.is(Language::JavaScript)
}

/// At the end of a branch, or of a function.
pub fn missing_exit<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let ends_function = Function::is(node);
    let body = if ends_function {
        field(node, "body").filter(|&it| is_block(it))
    } else {
        field(node, "consequence").or(last_body(node).filter(|_| node.kind() == "else_clause"))
    };
    let last =
        *statements_in(body?).last().filter(|&&last| !is_exit(last) && is_statement(last))?;
    let mut all = ways_out(shop, last);
    if ends_function {
        let is_void = shop.syntax.of_field(node, "type") == "void";
        let names = [Sort::Number, Sort::Collection]
            .into_iter()
            .flat_map(|sort| shop.has.in_view(last, sort));
        all.extend(names.filter(|_| !is_void).map(|name| format!("return {name}")));
        all.retain(|text| text != "return");
    }
    all.iter().for_each(|text| shop.add_after(Slip::MissingExit, 3, last, text));
    Some(())
}

pub fn missing_base_case<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let function = Function::at(shop.syntax, node).filter(|it| it.calls_itself(shop.syntax))?;
    let first = statements_in(function.body).into_iter().find(|it| {
        is_statement(*it) && !it.kind().contains("global") && !it.kind().contains("nonlocal")
    })?;
    let (sizes, numbers) = (shop.has.sizes_at(first), shop.has.in_view(first, Sort::Number));
    let taken: Vec<&str> = function.arguments().into_iter().map(|it| shop.of(it)).collect();
    let levels = taken.iter().filter(|name| numbers.contains(name) && !sizes.contains(name));
    let counts = numbers.iter().filter(|name| !taken.contains(name) && !sizes.contains(name));
    let mut bodies = vec!["return 1".to_owned(), format!("return {}", shop.truth(true))];
    bodies.extend(counts.map(|name| format!("{name} += 1; return")));
    for test in levels.filter_map(|level| Some(format!("{level} == {}", sizes.first()?))) {
        for body in bodies
            .iter()
            .filter(|_| !shop.syntax.of(function.body).contains(&test))
            .collect::<Vec<_>>()
        {
            let text = if shop.is(Language::Python) {
                format!("if {test}: {body}")
            } else {
                format!("if ({test}) {{ {body}; }}")
            };
            shop.add_before(Slip::BaseCase, 4, first, &text);
        }
    }
    Some(())
}

/// The statements that do something with what a call gives.
fn uses<'a>(shop: &Workshop<'a>, call: Node<'a>) -> Vec<String> {
    let (text, yes) = (shop.of(call), shop.truth(true));
    let numbers = shop.has.in_view(call, Sort::Number).into_iter().take(6);
    let mut all: Vec<String> =
        numbers.flat_map(|name| ["+=", "="].map(|sign| format!("{name} {sign} {text}"))).collect();
    all.push(if shop.is(Language::Python) {
        format!("if {text}: return {yes}")
    } else {
        format!("if ({text}) return {yes}")
    });
    all
}

pub fn unused_result<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let call = children(node).pop().filter(|_| node.kind() == "expression_statement")?;
    let call = if call.kind().starts_with("yield") { children(call).pop()? } else { call };
    let (called, text) = (shop.has.called(call)?, shop.of(call));
    let gives = |kind: &str| {
        descendants(called.body).any(|it| it.kind().starts_with(kind) && it.named_child_count() > 0)
    };
    let mut all = Vec::new();
    if gives("yield") {
        all.push(format!("{} {text}", shop.word("yield from", "yield*")));
    } else if gives("return") {
        all = uses(shop, call);
        all.push(format!("return {text}"));
        all.extend(match shop.syntax.language {
            Language::Python => Some(format!("print({text})")),
            Language::JavaScript => Some(format!("console.log({text})")),
            _ => None,
        });
    }
    for text in all {
        let edits = shop.typist.instead(node, &text);
        shop.offer(Slip::Result, 2, node, edits);
    }
    Some(())
}
