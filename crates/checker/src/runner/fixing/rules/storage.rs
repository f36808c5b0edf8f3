//! Arrays that are shared, not copied, too small, or never zeroed.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{Workshop, arguments};
use crate::runner::fixing::inventory::Sort;
use crate::runner::fixing::statements::is_statement;
use crate::runner::syntax::{Function, ancestors, children, declared, descendants, field};

/// Holds the diagonals of any board that a program can count.
const AMPLE: i64 = 64;

pub fn shared_rows<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    if let Some(it) = shop.binary(node).filter(|it| it.operator == "*" && it.left.kind() == "list")
    {
        let row = children(it.left).pop().filter(|&row| shop.of(row).contains('['))?;
        shop.replace(
            Slip::SharedRows,
            0,
            node,
            format!("[{} for _ in range({})]", shop.of(row), shop.of(it.right)),
        );
    } else if shop.syntax.callee(node) == Some("fill") && shop.is(Language::JavaScript) {
        let row = arguments(node).pop().filter(|&row| shop.of(row).contains(['[', '(']))?;
        let list = field(node, "arguments")?;
        shop.replace(Slip::SharedRows, 0, list, format!("().map(() => {})", shop.of(row)));
    } else if let Some(inner) =
        field(node, "right").filter(|it| it.kind() == node.kind() && node.kind() == "assignment")
    {
        // `a = b = [False] * n` makes one list.
        let (mut targets, mut value) = (vec![field(node, "left")?], inner);
        while value.kind() == "assignment" {
            targets.push(field(value, "left")?);
            value = field(value, "right")?;
        }
        let apart: Vec<String> =
            targets.iter().map(|&it| format!("{} = {}", shop.of(it), shop.of(value))).collect();
        if node.parent().is_some_and(is_statement) && shop.of(value).contains(['[', '(', '{']) {
            shop.replace(Slip::SharedRows, 1, node, apart.join("; "));
        }
    }
    Some(())
}

/// A board that is kept, handed on or yielded, and then changed.
pub fn missing_copy<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let outer = node.parent()?;
    let callee = outer
        .parent()
        .filter(|_| outer.kind().starts_with("argument"))
        .and_then(|call| shop.syntax.callee(call));
    let is_kept =
        matches!(callee, Some("append" | "push" | "add")) || outer.kind().starts_with("yield");
    let is_passed = callee.is_some() && shop.has.called(outer.parent()?).is_some();
    let is_stored = outer.kind().contains("assignment") || outer.kind().contains("declarator");
    let is_named = is_stored && field(outer, "right").or(field(outer, "value")) == Some(node);
    let names: Vec<Node> = descendants(node).filter(|&it| shop.has.is_use(it)).collect();
    let is_whole = names.len() == 1 && !shop.has.cells.iter().any(|(own, _)| *own == node);
    let name =
        shop.of(*names.first().filter(|_| is_kept || ((is_passed || is_named) && is_whole))?);
    let copies = match shop.syntax.language {
        _ if shop.has.sort(name) != Sort::Collection => return None,
        Language::Python => vec![format!("{name}.copy()"), format!("[row[:] for row in {name}]")],
        Language::JavaScript => vec![
            format!("[...{name}]"),
            format!("{name}.map((row) => [...row])"),
            format!("{name}.map((row) => row.join(''))"),
            format!("new Set({name})"),
        ],
        Language::Java => vec![format!("new ArrayList<>({name})"), format!("{name}.clone()")],
        _ => return None,
    };
    copies
        .into_iter()
        .for_each(|copy| shop.replace(Slip::Copy, if is_kept { 1 } else { 4 }, node, copy));
    Some(())
}

pub fn small_array<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let outer = node.parent()?;
    let makes = |call: Node| {
        let callee = shop.syntax.callee(call).unwrap_or_default();
        ["Array", "malloc", "calloc", "assign", "resize", "zeros"].contains(&callee)
            || (callee == "range" && call.parent().is_some_and(|it| it.kind() == "for_in_clause"))
            || call.kind() == "init_declarator"
    };
    let is_length = match outer.kind() {
        "array_declarator" => field(outer, "size") == Some(node),
        "dimensions_expr" | "new_declarator" => true,
        "preproc_def" | "init_declarator" | "variable_declarator" => {
            field(outer, "value") == Some(node) && shop.number(node).is_some_and(|it| it > 2)
        }
        "argument_list" | "arguments" => {
            outer.named_child(0) == Some(node) && outer.parent().is_some_and(makes)
        }
        "pair" => {
            shop.syntax.of_field(outer, "key") == "length" && field(outer, "value") == Some(node)
        }
        _ => shop
            .binary(outer)
            .is_some_and(|it| it.operator == "*" && it.left.kind() == "list" && it.right == node),
    };
    match shop.number(node) {
        Some(length) if is_length && length < AMPLE => shop.replace(
            Slip::Size,
            3,
            node,
            shop.of(node).replacen(&length.to_string(), &AMPLE.to_string(), 1),
        ),
        None if is_length => {
            let twice = format!("2 * {}", shop.tight(node));
            shop.replace(
                Slip::Size,
                2,
                node,
                if shop.binary(outer).is_some() { format!("({twice})") } else { twice },
            );
        }
        _ => {}
    }
    Some(())
}

pub fn missing_zero<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let (text, outer) = (shop.of(node), node.parent()?);
    let is_local = ancestors(node).any(Function::is) || shop.is(Language::JavaScript);
    let is_declared = ["declaration", "field_declaration"].contains(&outer.kind())
        && shop.syntax.language.is_native()
        && field(outer, "type") != Some(node);
    let is_unset = is_declared && (is_local || outer.kind() == "field_declaration");
    match node.kind() {
        "identifier" | "field_identifier" if is_unset => {
            shop.replace(Slip::Zero, 2, node, format!("{text} = 0"))
        }
        "variable_declarator" if is_local && field(node, "value").is_none() => {
            shop.replace(Slip::Zero, 2, node, format!("{text} = 0"))
        }
        "array_declarator" if is_unset => {
            let name = shop.of(*declared(node).first()?);
            shop.replace(Slip::Zero, 1, node, format!("{text} = {{0}}"));
            // C takes no initializer for an array whose length is a variable.
            let clear =
                format!("for (unsigned k = 0; k < sizeof {name}; k++) ((char *) {name})[k] = 0");
            shop.add_after(Slip::Zero, 2, Some(outer).filter(|&it| is_statement(it))?, &clear);
        }
        "new_expression" if shop.is(Language::Cpp) && text.ends_with(']') => {
            shop.replace(Slip::Zero, 2, node, format!("{text}()"))
        }
        _ if shop.syntax.callee(node) == Some("malloc") => {
            shop.replace(Slip::Zero, 2, node, text.replacen("malloc(", "calloc(1, ", 1))
        }
        _ if shop.syntax.callee(node) == Some("Array") && outer.kind() != "member_expression" => {
            for blank in ["0", "false", "'.'"] {
                shop.replace(Slip::Zero, 2, node, format!("{text}.fill({blank})"));
            }
        }
        _ if shop.syntax.callee(node) == Some("map")
            && text.contains("Array(")
            && !text.contains(".fill().") =>
        {
            let array = field(field(node, "function")?, "object")?;
            shop.replace(Slip::Zero, 2, array, format!("{}.fill()", shop.of(array)));
        }
        _ => {}
    }
    Some(())
}
