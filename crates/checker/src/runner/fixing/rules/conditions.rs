//! Tests that are turned round, or that have a part too many or too few.

use tree_sitter::Node;

use super::operators::abs_name;
use crate::analysis::help::Slip;
use crate::runner::fixing::context::{Workshop, arguments, bare, holder};
use crate::runner::fixing::inventory::Sort;
use crate::runner::fixing::statements::statement_of;
use crate::runner::syntax::{CellUse, Function, Syntax, ancestors, children, descendants, field};

/// Whether it is a whole test, or one of the parts that `and` and `or` join.
fn is_test<'a>(shop: &Workshop<'a>, node: Node<'a>) -> bool {
    let Some(outer) = holder(node).filter(|_| bare(node) == node) else { return false };
    let is_answer = ["return_statement", "generator_expression", "arrow_function"]
        .contains(&outer.kind())
        && (shop
            .binary(node)
            .is_some_and(|it| it.compares() || it.is_logical() || it.operator.ends_with("in"))
            || negand(shop, node).is_some());
    field(outer, "condition").map(bare) == Some(node)
        || shop.binary(outer).is_some_and(|it| it.is_logical())
        || is_answer
}

fn negand<'a>(shop: &Workshop<'a>, node: Node<'a>) -> Option<Node<'a>> {
    let is_negation = node.kind() == "not_operator"
        || (node.kind() == "unary_expression" && shop.of(node).starts_with('!'));
    children(node).pop().filter(|_| is_negation)
}

/// Joins `part` to a test both ways. The way that its neighbours are joined is the likelier.
fn add_part<'a>(shop: &mut Workshop<'a>, cost: i32, test: Node<'a>, [if_or, if_and]: [&str; 2]) {
    let around = test.parent().and_then(|outer| shop.binary(outer)).map(|it| it.operator);
    for (joiner, part) in [(shop.word("or", "||"), if_or), (shop.word("and", "&&"), if_and)] {
        let text = format!("{} {joiner} {part}", shop.of(test));
        match around {
            _ if part.is_empty() => {}
            Some(own) if own != joiner => {
                shop.replace(Slip::Condition, cost + 4, test, format!("({text})"))
            }
            _ => shop.replace(Slip::Condition, cost, test, text),
        }
    }
}

pub fn negated<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    if let Some(inner) = negand(shop, node) {
        shop.replace(Slip::Negation, 3, node, shop.of(inner));
    } else if is_test(shop, node) && !shop.binary(node).is_some_and(|it| it.compares()) {
        shop.replace(
            Slip::Negation,
            3,
            node,
            format!("{}{}", shop.word("not ", "!"), shop.tight(node)),
        );
    }
    Some(())
}

pub fn without_part<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let it = shop.binary(node).filter(|it| it.is_logical())?;
    for kept in [it.left, it.right] {
        shop.replace(Slip::ExtraCondition, 6, node, shop.of(kept));
    }
    Some(())
}

/// An array that is marked and never tested is tested like one that is.
pub fn untested_mark<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let cells = &shop.has.cells;
    let (read, cell) = cells.iter().find(|(own, cell)| *own == node && !cell.is_write)?;
    let test = [*read].into_iter().chain(ancestors(*read)).take(4).find(|&it| is_test(shop, it))?;
    let base =
        descendants(*read).find(|&it| shop.of(it).trim_start_matches("this.") == cell.name)?;
    let is_untested =
        |other: &CellUse| !cells.iter().any(|(_, it)| it.name == other.name && !it.is_write);
    for (written, other) in cells
        .iter()
        .filter(|(_, other)| is_untested(other) && other.indices.len() == cell.indices.len())
    {
        let name = descendants(*written)
            .map(|it| shop.of(it))
            .find(|it| it.trim_start_matches("this.") == other.name)?;
        for indices in renamed(shop, cell, other) {
            let mut parts = vec![(base, name)];
            parts.extend(cell.indices.iter().copied().zip(indices.iter().map(String::as_str)));
            let part = shop.with(test, &parts);
            add_part(shop, 1, test, [&part, &part]);
        }
    }
    Some(())
}

/// The indices of `other` as they are, and in the names of the function that tests `cell`.
fn renamed<'a>(shop: &Workshop<'a>, cell: &CellUse<'a>, other: &CellUse<'a>) -> Vec<Vec<String>> {
    let tester = Function::around(shop.syntax, cell.indices[0]);
    let call = shop.syntax.nodes().find(|&it| {
        tester.as_ref().is_some_and(|own| own.name.is_some() && shop.syntax.callee(it) == own.name)
    });
    let taken = tester.map(|function| function.arguments()).unwrap_or_default();
    let given = call.map(arguments).unwrap_or_default();
    let pairs: Vec<_> = given.iter().rev().zip(taken.iter().rev()).collect();
    let passed = |index: Node<'a>| {
        let new_name = |name| {
            Some((name, shop.of(*pairs.iter().find(|(it, _)| shop.of(**it) == shop.of(name))?.1)))
        };
        shop.with(index, &descendants(index).filter_map(new_name).collect::<Vec<_>>())
    };
    let as_they_are = other.indices.iter().map(|&index| shop.of(index).to_owned()).collect();
    vec![as_they_are, other.indices.iter().map(|&index| passed(index)).collect()]
}

/// A comparison with the earlier queens that covers only the straight line, or only the diagonals.
pub fn untested_line<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let it = shop.binary(node).filter(|it| {
        it.compares() && it.operator.contains(['=', '!']) && !it.operator.contains(['<', '>'])
    })?;
    let is_in_loop = ancestors(node).any(|outer| {
        Syntax::is_loop(outer)
            || outer.kind().contains("generator")
            || outer.kind() == "arrow_function"
    });
    let [same, other] = if it.operator.len() == 3 { ["===", "!=="] } else { ["==", "!="] };
    let add = |shop: &mut Workshop<'a>, cost, left: &str, right: &str| {
        let part = format!("{left} {} {right}", it.operator);
        let parts = if it.operator == same { [&*part, ""] } else { ["", &*part] };
        if is_in_loop && [same, other].contains(&it.operator) {
            add_part(shop, cost, node, parts);
        }
    };
    let sums: Vec<_> = descendants(node)
        .filter_map(|inner| shop.binary(inner))
        .filter(|inner| inner.is_sum())
        .collect();
    let terms: Vec<Node> = sums
        .iter()
        .flat_map(|sum| [sum.left, sum.right])
        .chain([it.left, it.right])
        .map(bare)
        .collect();
    let is_plain = |term: &&Node<'a>| shop.is_amount(**term) && shop.binary(**term).is_none();
    let terms: Vec<&str> = terms.iter().filter(is_plain).map(|&term| shop.of(term)).collect();
    if !sums.is_empty() {
        for (at, left) in terms.iter().enumerate() {
            terms[at + 1..].iter().for_each(|right| add(shop, 3, left, right));
        }
    } else if let [left, right] = terms[..] {
        let (abs, numbers) = (abs_name(shop), shop.has.in_view(node, Sort::Number));
        for (at, first) in numbers.iter().take(2).enumerate() {
            for second in numbers.iter().skip(at + 1).take(5) {
                add(
                    shop,
                    4,
                    &format!("{abs}({left} - {right})"),
                    &format!("{abs}({second} - {first})"),
                );
            }
        }
    }
    Some(())
}

/// One diagonal is tested, and the other is not.
pub fn mirrored_test<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    shop.binary(node).filter(|it| it.compares() && is_test(shop, node))?;
    let signs = descendants(node).filter(|&inner| {
        shop.binary(inner).is_some_and(|it| it.is_sum() && shop.number(it.right).is_none())
    });
    let flip = |sum| {
        field(sum, "operator").map(|sign| (sign, if shop.of(sign) == "+" { "-" } else { "+" }))
    };
    let flips: Vec<_> = signs.filter_map(flip).collect();
    let mut parts: Vec<String> = flips.chunks(1).map(|one| shop.with(node, one)).collect();
    parts.extend((flips.len() > 1).then(|| shop.with(node, &flips)));
    parts.iter().for_each(|part| add_part(shop, 4, node, [part, part]));
    Some(())
}

/// A walk along a diagonal that does not stop at the edge.
pub fn untested_edge<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let test = bare(field(node, "condition")?);
    let is_loop = Syntax::is_loop(node);
    let within = if is_loop { statement_of(node)? } else { test };
    let used = shop
        .has
        .cells
        .iter()
        .filter(|(own, cell)| !cell.is_key && within.byte_range().contains(&own.start_byte()));
    let indices: Vec<Node> = used.flat_map(|(_, cell)| cell.indices.clone()).collect();
    let has_grid = shop.has.cells.iter().any(|(_, cell)| cell.indices.len() == 2);
    let moves = |index: &&Node| {
        !is_loop || descendants(node).any(|it| is_step_of(shop, it, shop.of(**index)))
    };
    let and = shop.word("and", "&&");
    let whole = if shop.binary(test).is_some_and(|it| ["||", "or"].contains(&it.operator)) {
        shop.tight(test)
    } else {
        shop.of(test).to_owned()
    };
    let texts: Vec<&str> =
        indices.iter().filter(moves).filter(|_| has_grid).map(|&it| shop.of(it)).collect();
    for index in texts {
        let uppers = shop.has.sizes_at(test).into_iter().map(|size| format!("{index} < {size}"));
        for edge in
            [format!("{index} >= 0")].into_iter().chain(uppers).filter(|edge| !whole.contains(edge))
        {
            shop.replace(
                Slip::Condition,
                if is_loop { 3 } else { 4 },
                test,
                format!("{edge} {and} {whole}"),
            );
        }
    }
    Some(())
}

/// Whether a node adds to a variable or takes from it.
pub fn is_step_of(shop: &Workshop, node: Node, name: &str) -> bool {
    let is_step = node.kind() == "update_expression" || node.kind().contains("assignment");
    is_step
        && children(node).first().is_some_and(|&first| {
            shop.syntax.mentions(first, name).next().is_some() || shop.of(first) == name
        })
}
