//! Operators, the order of their operands, brackets, and `abs`.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{Workshop, arguments, bare, holder};
use crate::runner::syntax::{children, descendants, field};

#[rustfmt::skip]
const OTHERS: &[(&str, &[(&str, i32)])] = &[
    ("<", &[("<=", 1), (">", 4), (">=", 4), ("==", 5)]), ("<=", &[("<", 1), (">=", 4), (">", 5), ("==", 5)]),
    (">", &[(">=", 1), ("<", 4), ("<=", 5), ("==", 3)]), (">=", &[(">", 1), ("<", 4), ("<=", 4), ("==", 4)]),
    ("==", &[("!=", 3), (">", 5), (">=", 6), ("<", 6), ("<=", 6)]), ("!=", &[("==", 3), ("<", 6), (">=", 6)]),
    ("===", &[("!==", 3), ("==", 4), (">", 5), (">=", 6)]), ("!==", &[("===", 3), ("!=", 4)]),
    ("+", &[("-", 2), ("*", 6)]), ("-", &[("+", 2)]), ("*", &[("+", 6)]),
    ("/", &[("%", 5)]), ("//", &[("%", 5)]), ("%", &[("/", 5)]),
    ("&&", &[("||", 2)]), ("||", &[("&&", 2)]), ("and", &[("or", 2)]), ("or", &[("and", 2)]),
    ("&", &[("|", 2), ("^", 4)]), ("|", &[("&", 2), ("^", 6)]), ("^", &[("&", 3), ("|", 3)]),
    ("<<", &[(">>", 2)]), (">>", &[("<<", 2)]), (">>>", &[("<<", 2)]),
    ("+=", &[("-=", 3), ("=", 4)]), ("-=", &[("+=", 3), ("=", 6)]),
    ("|=", &[("^=", 2), ("&=", 3)]), ("&=", &[("|=", 3), ("^=", 3)]), ("^=", &[("|=", 4), ("&=", 4)]),
    ("++", &[("--", 3)]), ("--", &[("++", 3)]),
    ("in", &[("not in", 3)]), ("not in", &[("in", 3)]), ("is", &[("==", 2)]), ("is not", &[("!=", 2)]),
];

pub fn other_operator<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let is_token = |child: &Node| !child.is_named() || child.kind() == "not in";
    let tokens: Vec<Node> = node.children(&mut node.walk()).filter(is_token).collect();
    let is_expression = ["binary", "comparison", "boolean", "assignment", "update", "unary"]
        .iter()
        .any(|word| node.kind().contains(word));
    let is_stream = ["cout", "cin", "cerr"]
        .iter()
        .any(|name| shop.of(node).trim_start_matches("std::").starts_with(name));
    for token in tokens.into_iter().filter(|_| is_expression && !is_stream) {
        let listed = OTHERS.iter().find(|(own, _)| *own == shop.of(token));
        let mut others = listed.map_or(Vec::new(), |(_, others)| others.to_vec());
        if shop.of(node).contains(['"', '\'', '`']) && shop.of(token) == "+" {
            others.clear();
        }
        others.extend(by_context(shop, node, shop.of(token)));
        for (other, cost) in others {
            shop.replace(Slip::Operator, cost, token, other);
        }
    }
    Some(())
}

fn by_context<'a>(shop: &Workshop<'a>, node: Node<'a>, token: &str) -> Vec<(&'static str, i32)> {
    let holder = holder(node).map_or("", |outer| outer.kind());
    let is_tested = ["if_statement", "while_statement", "binary_expression", "return_statement"]
        .contains(&holder);
    let adds = field(node, "right").is_some_and(|value| {
        matches!(shop.number(value), Some(1))
            || descendants(value).any(|it| shop.has.called(it).is_some())
    });
    match token {
        "=" if is_tested => vec![("==", 0)],
        "=" if field(node, "right").is_some_and(|value| shop.of(value).contains('\n')) => vec![],
        "=" => vec![("+=", if adds { 1 } else { 5 }), ("-=", 6), ("|=", if adds { 2 } else { 7 })],
        "==" | "===" if holder == "expression_statement" => vec![("=", 0)],
        "!" if !shop.is(Language::Java) => vec![("~", 5)],
        "~" => vec![("-", 3)],
        "-" if node.kind().starts_with("unary") && shop.number(node).is_none() => vec![("~", 3)],
        "/" if shop.is(Language::Python) => vec![("//", 2)],
        "&&" if !shop.is(Language::Java) => vec![("&", 6)],
        "||" if !shop.is(Language::Java) => vec![("|", 6)],
        _ => vec![],
    }
}

/// `2 ^ n`, which is no power.
pub fn caret_as_power<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let it =
        shop.binary(node).filter(|it| it.operator == "^" && shop.number(it.left) == Some(2))?;
    shop.replace(Slip::Operator, 1, node, format!("1 << {}", shop.of(it.right)));
    if let Some(sum) = shop.binary(it.right).filter(|inner| inner.is_sum()) {
        let (power, rest) = (shop.of(sum.left), shop.of(sum.right));
        shop.replace(Slip::Operator, 1, node, format!("(1 << {power}) {} {rest}", sum.operator));
    }
    Some(())
}

/// `a - b` for `b - a`, and so with lists that are joined.
pub fn other_order<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let it = shop.binary(node)?;
    let joins_lists =
        [it.left, it.right].iter().any(|side| ["list", "tuple", "string"].contains(&side.kind()));
    let cost = match it.operator {
        "-" if shop.number(it.right).is_none() => 3,
        "+" if joins_lists => 3,
        // The call is skipped once the left side is true.
        "||" | "or" if shop.has.recurses(it.right) => 1,
        "&&" | "and" | "<<" => 6,
        _ => return None,
    };
    let swapped =
        shop.with(node, &[(it.left, shop.of(it.right)), (it.right, &shop.tight(it.left))]);
    shop.replace(Slip::Order, cost, node, swapped);
    Some(())
}

/// `1 << n - 1` for `(1 << n) - 1`, `~a | b` for `~(a | b)`, and `abs(a) - b` for `abs(a - b)`.
pub fn other_brackets<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let it = shop.binary(node).filter(|_| !shop.of(node).contains(['"', '\'']))?;
    let (left, operator, right) = (shop.of(it.left), it.operator, shop.of(it.right));
    let is_bitwise = |operator: &str| ["&", "|", "^", "<<", ">>"].contains(&operator);
    let is_akin = |inner: &super::super::context::Binary| {
        let is_same = inner.operator == operator && operator != "-";
        !is_same
            && (is_bitwise(inner.operator)
                || is_bitwise(operator)
                || (inner.is_logical(), inner.compares()) == (it.is_logical(), it.compares()))
    };
    let mut all = Vec::new();
    if let Some(inner) = shop.binary(bare(it.right)).filter(is_akin) {
        all.push(format!(
            "({left} {operator} {}) {} {}",
            shop.of(inner.left),
            inner.operator,
            shop.of(inner.right)
        ));
    }
    if let Some(inner) = shop.binary(bare(it.left)).filter(is_akin) {
        all.push(format!(
            "{} {} ({} {operator} {right})",
            shop.of(inner.left),
            inner.operator,
            shop.of(inner.right)
        ));
    }
    if let Some(sign) = ["~", "!", "not "].into_iter().find(|sign| shop.of(node).starts_with(sign))
    {
        all.push(format!("{sign}({})", &shop.of(node)[sign.len()..]));
    }
    if shop.syntax.callee(it.left) == Some("abs") && it.is_sum() {
        let inside = if shop.syntax.callee(it.right) == Some("abs") {
            *arguments(it.right).first()?
        } else {
            it.right
        };
        all.push(format!("{} {operator} {})", left.strip_suffix(')')?, shop.of(inside)));
    }
    all.into_iter().for_each(|text| shop.replace(Slip::Brackets, 4, node, text));
    Some(())
}

/// Also an `abs` that folds two diagonals into one, or that takes in a whole comparison.
pub fn missing_abs<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let abs = abs_name(shop);
    if shop.syntax.callee(node) == Some("abs") {
        let inner = *arguments(node).first()?;
        if let Some(it) = shop.binary(inner).filter(|it| it.compares()) {
            let text = format!("{abs}({}) {} {}", shop.of(it.left), it.operator, shop.of(it.right));
            shop.replace(Slip::Brackets, 1, node, text);
        }
        let is_compared = shop.binary(holder(node)?).is_some_and(|it| it.compares());
        for size in shop.has.sizes_at(node).into_iter().filter(|_| !is_compared) {
            shop.replace(Slip::Index, 2, node, format!("{} + {size} - 1", shop.of(inner)));
        }
        shop.replace(Slip::Abs, 5, node, shop.tight(inner));
        return Some(());
    }
    let is_difference = shop
        .binary(bare(node))
        .is_some_and(|it| it.operator == "-" && shop.number(it.right).is_none());
    let outer = node.parent().filter(|&outer| is_difference && bare(outer) == outer)?;
    let is_compared = shop.binary(outer).is_some_and(|it| it.compares());
    if !children(outer).is_empty()
        && outer.parent().and_then(|call| shop.syntax.callee(call)) != Some("abs")
    {
        shop.replace(
            Slip::Abs,
            if is_compared { 1 } else { 4 },
            node,
            format!("{abs}({})", shop.of(bare(node))),
        );
    }
    Some(())
}

pub fn abs_name(shop: &Workshop) -> &'static str {
    if shop.is(Language::Java) || shop.is(Language::JavaScript) { "Math.abs" } else { "abs" }
}

/// `go(row++)` for `go(row + 1)`.
pub fn step_in_argument<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let is_given =
        node.kind() == "update_expression" && node.parent()?.kind().starts_with("argument");
    let name = shop.of(*children(node).first().filter(|_| is_given)?);
    let sign = if shop.of(node).contains('+') { '+' } else { '-' };
    shop.replace(Slip::Operator, 0, node, format!("{name} {sign} 1"));
    Some(())
}
