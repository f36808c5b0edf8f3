//! Statements that are too many, or in the wrong place: in Python, wrongly indented.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::Workshop;
use crate::runner::fixing::statements::{
    is_block, is_simple, is_statement, last_body, statement_of, statements_in,
};
use crate::runner::syntax::{Edits, Function, ancestors, children, field};

/// A statement is moved past no more of its neighbours than this.
const FARTHEST: usize = 4;

pub fn extra_statement<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let edits = Some(node).filter(|&it| is_simple(it)).map(|it| shop.typist.without(it))?;
    shop.offer(Slip::Extra, if node.kind() == "expression_statement" { 6 } else { 3 }, node, edits);
    Some(())
}

pub fn moved_statement<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let block = node.parent().filter(|_| is_statement(node))?;
    let all = statements_in(if is_block(block) { block } else { node });
    let at = all.iter().position(|&it| it == node)?;
    let (typist, text) = (shop.typist, shop.typist.text(node));
    let extra = if is_simple(node) { 0 } else { 2 };
    let offer = |shop: &mut Workshop<'a>, slip, cost: i32, put: Edits| {
        shop.offer(slip, cost + extra, node, typist.without(node).then(&put));
    };
    let moved = if shop.is(Language::Python) { Slip::Indentation } else { Slip::Block };
    // Out of its block, at the end that it is nearer to.
    let around =
        ancestors(node).take_while(|&outer| !Function::is(outer)).filter(|&it| is_statement(it));
    for (steps, outer) in around.take(2).enumerate() {
        let cost = 2 * steps as i32;
        offer(
            shop,
            moved,
            cost + if at + 1 == all.len() { 1 } else { 5 },
            typist.after(outer, &text),
        );
        offer(shop, Slip::Block, cost + if at == 0 { 4 } else { 6 }, typist.before(outer, &text));
    }
    // Into the statement before it, or the one after it.
    let last_within = |outer: &Node<'a>| statements_in(last_body(*outer)?).pop();
    let earlier = std::iter::successors(at.checked_sub(1).map(|before| all[before]), last_within);
    for (steps, inner) in earlier.skip(1).enumerate() {
        offer(shop, moved, 2 + steps as i32, typist.after(inner, &text));
    }
    let first_within = |outer: &Node<'a>| {
        statements_in(field(*outer, "body").or(field(*outer, "consequence"))?).first().copied()
    };
    for inner in std::iter::successors(all.get(at + 1).copied(), first_within).skip(1).take(2) {
        offer(shop, Slip::Block, 4, typist.before(inner, &text));
    }
    for (other, &neighbour) in
        all.iter().enumerate().filter(|&(other, _)| other != at && other.abs_diff(at) <= FARTHEST)
    {
        let put = if other < at {
            typist.before(neighbour, &text)
        } else {
            typist.after(neighbour, &text)
        };
        offer(shop, Slip::Sequence, 3 + other.abs_diff(at) as i32, put);
    }
    // With all that follows it in its block.
    let rest = all.get(at..).filter(|rest| at > 0 && (2..=FARTHEST).contains(&rest.len()))?;
    let text = rest.iter().map(|&it| typist.text(it)).collect::<Vec<_>>().join("\n");
    let gone =
        rest[1..].iter().fold(Edits::default(), |edits, &it| edits.then(&typist.without(it)));
    let outer = statement_of(block).filter(|_| !block.parent().is_some_and(Function::is));
    for beside in outer.into_iter().chain(last_within(&all[at - 1])) {
        offer(shop, moved, 3, gone.clone().then(&typist.after(beside, &text)));
    }
    Some(())
}

/// An `else` that is one too many, or that a base case lacks.
pub fn other_else<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let other = field(node, "alternative").filter(|_| node.kind() == "if_statement")?;
    let keyword =
        if other.kind().ends_with("clause") { other.child(0)? } else { other.prev_sibling()? };
    if shop.of(keyword) == "elif" {
        shop.replace(Slip::Else, 4, keyword, "if");
    } else if !shop.is(Language::Python) {
        shop.replace(Slip::Else, 4, keyword, "");
    } else {
        let text: Vec<String> =
            children(last_body(other)?).into_iter().map(|it| shop.typist.text(it)).collect();
        let edits = shop.typist.instead(other, &text.join("\n"));
        shop.offer(Slip::Else, 4, keyword, edits);
        // Python lets an `else` belong to the loop instead.
        let outer = statement_of(node.parent()?)?;
        let edits =
            shop.typist.without(other).then(&shop.typist.after(outer, &shop.typist.text(other)));
        shop.offer(Slip::Indentation, 2, keyword, edits);
    }
    Some(())
}
