//! Constants, and amounts that are off by one or by a term.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{Workshop, holder};
use crate::runner::fixing::inventory::{Sort, is_letter};
use crate::runner::syntax::children;

pub fn other_number<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let is_whole =
        shop.number(node.parent()?).is_none() || node.parent()?.kind().contains("statement");
    let number = shop.number(node).filter(|_| {
        is_whole && !node.kind().contains("fragment") && !node.kind().contains("content")
    })?;
    let is_in_table =
        node.parent()?.named_child_count() > 3 && !node.parent()?.kind().contains("for");
    let extra = if is_in_table { 5 } else { 0 };
    let space = if node.kind() == "preproc_arg" {
        &shop.of(node)[shop.of(node).trim_end().len()..]
    } else {
        ""
    };
    let mut others = vec![
        (number.saturating_add(1), 2),
        (number.saturating_sub(1), if number == 0 { 4 } else { 2 }),
    ];
    others.extend([(0, 4), (1, 4), (number.saturating_neg(), 4)]);
    for (other, cost) in others.into_iter().filter(|&(other, _)| other != number) {
        shop.replace(Slip::Constant, cost + extra, node, format!("{other}{space}"));
    }
    for name in shop.has.in_view(node, Sort::Number).into_iter().filter(|_| !is_in_table) {
        let is_size = shop.has.sizes_at(node).contains(&name);
        shop.replace(Slip::Constant, if number > 3 && is_size { 1 } else { 6 }, node, name);
    }
    for size in shop.has.sizes_at(node).into_iter().filter(|_| number > 2) {
        shop.replace(Slip::Constant, 2, node, size);
        shop.replace(Slip::Constant, 3, node, format!("{size} - 1"));
    }
    Some(())
}

pub fn other_truth<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let value = ["false", "true"].iter().position(|&word| word == node.kind())?;
    let others = if shop.of(node).starts_with(char::is_uppercase) {
        ["True", "False"]
    } else {
        ["true", "false"]
    };
    let other = if shop.of(node).ends_with('E') {
        others[value].to_uppercase()
    } else {
        others[value].to_owned()
    };
    shop.replace(Slip::Constant, 2, node, other);
    Some(())
}

/// No solutions where there should be one empty one, and a direction with its two parts swapped.
pub fn other_list<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let kinds = ["list", "array", "tuple", "initializer_list", "array_initializer"];
    match children(Some(node).filter(|it| kinds.contains(&it.kind()))?)[..] {
        [] if shop.of(node) == "[]" => shop.replace(Slip::Constant, 3, node, "[[]]"),
        [only] if shop.of(only) == "[]" => shop.replace(Slip::Constant, 3, node, "[]"),
        [first, second] => {
            let swapped = shop.with(node, &[(first, shop.of(second)), (second, shop.of(first))]);
            shop.replace(Slip::Order, 3, node, swapped);
        }
        _ => {}
    }
    Some(())
}

/// `'q'` for `'Q'`, `'1'` for `1`, and the like.
pub fn other_letter<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let own = Some(shop.of(node)).filter(|_| is_letter(shop.syntax, node))?;
    let inside = |letter: &'a str| letter.trim_matches(['"', '\'']).trim();
    for other in shop.has.letters.iter().map(|&it| inside(it)).chain(["Q", "."]) {
        shop.replace(Slip::Constant, 3, node, own.replacen(inside(own), other, 1));
    }
    if inside(own).parse::<u8>().is_ok() {
        shop.replace(Slip::Constant, 3, node, inside(own));
    }
    Some(())
}

/// How likely an amount is to be off by one in this place. `None` where it is part of a larger one.
fn doubt<'a>(shop: &Workshop<'a>, node: Node<'a>) -> Option<i32> {
    let outer = holder(node).filter(|_| shop.is_amount(node))?;
    let call = outer.parent().filter(|_| outer.kind().starts_with("argument"));
    let is_written =
        crate::runner::syntax::field(outer, "left") == Some(node) && shop.binary(outer).is_none();
    match (shop.binary(outer), call) {
        _ if is_written || outer.kind() == "update_expression" => None,
        (Some(it), _) if it.compares() => {
            Some(if it.right == node && it.operator.starts_with('=') { 2 } else { 5 })
        }
        (Some(it), _) => (!it.is_sum() && !it.is_logical()).then_some(5),
        (_, Some(call)) if shop.has.recurses(call) || shop.syntax.callee(call) == Some("range") => {
            Some(1)
        }
        (_, Some(call)) if shop.has.called(call).is_some() => Some(3),
        _ if outer.kind().ends_with("statement") && outer.kind() != "return_statement" => None,
        _ => Some(4),
    }
}

pub fn one_more_or_less<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    if shop.binary(node).is_some_and(|it| it.operator == "<<" && shop.number(it.left) == Some(1)) {
        shop.replace(Slip::OffByOne, 3, node, format!("({}) - 1", shop.of(node)));
    }
    let cost = doubt(shop, node)?;
    let has_constant =
        shop.binary(node).is_some_and(|it| it.is_sum() && shop.number(it.right).is_some());
    let binds_tighter =
        node.parent().and_then(|outer| shop.binary(outer)).is_some_and(|it| !it.compares());
    for (sign, extra) in [('+', 0), ('-', 1)].into_iter().filter(|_| !has_constant) {
        let text = format!("{} {sign} 1", shop.of(node));
        shop.replace(
            Slip::OffByOne,
            cost + extra,
            node,
            if binds_tighter { format!("({text})") } else { text },
        );
    }
    Some(())
}

pub fn without_term<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let is_term =
        |operator| ["+", "-", "*", "/", "//", "%", "|", "&", "<<", ">>"].contains(&operator);
    let it = shop
        .binary(node)
        .filter(|it| is_term(it.operator) && !shop.of(node).contains(['"', '\'']))?;
    if shop.number(it.right) == Some(1) && it.is_sum() {
        shop.replace(Slip::OffByOne, 1, node, shop.of(it.left));
    } else {
        shop.replace(Slip::Formula, 5, node, shop.of(it.left));
    }
    shop.replace(Slip::Formula, 6, node, shop.of(it.right));
    Some(())
}

/// A difference that needs the size added, a mask that is not shifted or not joined, or any other lost term.
pub fn with_term<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let (text, outer) = (shop.of(node), holder(node)?);
    let is_index = shop.has.cells.iter().any(|(_, cell)| cell.indices.contains(&node));
    let is_difference = shop.binary(node).is_some_and(|it| it.operator == "-");
    let is_stored = outer.kind().contains("declarator") || outer.kind().contains("assignment");
    for size in
        shop.has.sizes_at(node).into_iter().filter(|_| is_difference && (is_index || is_stored))
    {
        shop.replace(Slip::Index, 2, node, format!("{text} + {size} - 1"));
        shop.replace(Slip::Index, 3, node, format!("{text} + {size}"));
    }
    let is_given =
        outer.kind().starts_with("argument") && shop.has.called(outer.parent()?).is_some();
    let numbers = shop.has.in_view(node, Sort::Number);
    let has_masks = shop.syntax.text.contains(" & ")
        || shop.syntax.text.contains("&-")
        || shop.syntax.text.contains("1 <<")
        || shop.syntax.text.contains("1<<");
    let is_mask = shop
        .binary(crate::runner::fixing::context::bare(node))
        .is_some_and(|it| ["|", "&", "^"].contains(&it.operator));
    if has_masks && (is_mask || shop.is_number_variable(node)) {
        for sign in ["<<", ">>"].into_iter().filter(|_| is_given) {
            shop.replace(Slip::Formula, 3, node, format!("{} {sign} 1", shop.tight(node)));
        }
        for (sign, name) in
            ["|", "&"].into_iter().flat_map(|sign| numbers.iter().map(move |name| (sign, name)))
        {
            if is_mask || doubt(shop, node).is_some() {
                shop.replace(
                    Slip::Formula,
                    6,
                    node,
                    format!("({} {sign} {name})", shop.tight(node)),
                );
            }
        }
    }
    let is_compared = shop.binary(outer).is_some_and(|it| it.compares());
    if shop.is_number_variable(node) && (is_index || is_compared) {
        for name in numbers.into_iter().filter(|&name| name != text).take(5) {
            for whole in
                [format!("{text} + {name}"), format!("{text} - {name}"), format!("{name} - {text}")]
            {
                shop.replace(Slip::Formula, 8, node, whole);
            }
        }
    }
    let reads_text = matches!(
        shop.syntax.callee(node),
        Some("input" | "prompt" | "trim" | "toString" | "strip")
    );
    if reads_text && !shop.is(Language::Java) {
        shop.replace(Slip::Number, 3, node, format!("{}({text})", shop.word("int", "Number")));
    }
    Some(())
}
