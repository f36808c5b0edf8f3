//! Loops that do not move on, counters that do not count, and rows that do not end.

use tree_sitter::Node;

use super::conditions::is_step_of;
use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{Workshop, arguments};
use crate::runner::fixing::inventory::Sort;
use crate::runner::fixing::statements::{is_statement, statements_in};
use crate::runner::syntax::{
    CellUse, Edits, Function, Syntax, ancestors, children, declared, descendants, field,
};

fn step(shop: &Workshop, name: &str, sign: char) -> String {
    if shop.is(Language::Python) {
        format!("{name} {sign}= 1")
    } else {
        format!("{name}{sign}{sign}")
    }
}

pub fn missing_step<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let (test, body) =
        (field(node, "condition").filter(|_| Syntax::is_loop(node))?, field(node, "body")?);
    let update = field(node, "update").or(field(node, "increment"));
    let head = field(node, "initializer").or(field(node, "init")).into_iter().chain([test]);
    let names: Vec<&str> = head
        .flat_map(descendants)
        .filter(|&it| it.kind() == "identifier" && shop.has.sort(shop.of(it)) == Sort::Number)
        .map(|it| shop.of(it))
        .collect();
    let last = *statements_in(body).last()?;
    for name in names {
        let moves = [body]
            .into_iter()
            .chain(update)
            .flat_map(descendants)
            .any(|it| is_step_of(shop, it, name));
        let cost = if moves { 6 } else { 1 };
        for text in ['+', '-'].map(|sign| step(shop, name, sign)) {
            match update {
                Some(update) => {
                    shop.replace(Slip::Step, cost, update, format!("{}, {text}", shop.of(update)))
                }
                None => shop.add_after(Slip::Step, cost, last, &text),
            }
            // A loop with branches has to move on in each.
            let exits = descendants(body)
                .filter(|it| it.kind() == "continue_statement" && update.is_none());
            exits.for_each(|exit| shop.add_before(Slip::Step, 3, exit, &text));
        }
        // A loop over the bits of a mask takes each out.
        let bits = shop
            .has
            .in_view(last, Sort::Number)
            .into_iter()
            .take(2)
            .filter(|_| update.is_none() && !moves);
        bits.for_each(|bit| shop.add_after(Slip::Step, 2, last, &format!("{name} ^= {bit}")));
    }
    Some(())
}

/// A second walk that starts where the first has ended.
pub fn missing_restart<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let test = field(node, "condition").filter(|_| Syntax::is_loop(node) && is_statement(node))?;
    let earlier: Vec<Node> =
        std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling)
            .filter(|it| !it.is_extra())
            .collect();
    let walk = earlier.iter().position(|&it| Syntax::is_loop(it))?;
    let known = shop.has.in_view(test, Sort::Number);
    let is_in = |part: Node, name: &str| descendants(part).any(|it| is_step_of(shop, it, name));
    let is_stale = |name: &&str| {
        is_in(earlier[walk], name) && !earlier[..walk].iter().any(|&it| is_in(it, name))
    };
    let stale: Vec<&str> = known.iter().copied().filter(is_stale).collect();
    for name in &stale {
        for start in known.iter().take(8).chain(&["0"]).filter(|&start| start != name) {
            shop.add_before(Slip::Zero, 3, node, &format!("{name} = {start}"));
        }
    }
    // What started the earlier walks, one statement or two.
    let starts = |it: &Node| {
        !Syntax::is_loop(*it)
            && stale.iter().any(|name| shop.syntax.mentions(*it, name).next().is_some())
    };
    let start = |it: Node| match declared(it).first() {
        Some(name) => shop.syntax.text[name.start_byte()..it.end_byte()].replace(',', ";"),
        None => shop.typist.text(it),
    };
    let all: Vec<String> =
        earlier[walk..].iter().rev().copied().filter(starts).map(start).collect();
    all.windows(1)
        .chain(all.windows(2))
        .for_each(|some| shop.add_before(Slip::Zero, 2, node, &some.join("\n")));
    Some(())
}

/// An inner `while` that runs only the first time round the outer loop.
pub fn missing_rewind<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let is_inner =
        Syntax::is_loop(node) && is_statement(node) && ancestors(node).any(Syntax::is_loop);
    let test =
        field(node, "condition").filter(|_| is_inner && field(node, "initializer").is_none())?;
    for name in descendants(test)
        .filter(|&it| shop.is_number_variable(it))
        .map(|it| shop.of(it))
        .collect::<Vec<_>>()
    {
        if descendants(node).any(|it| is_step_of(shop, it, name)) {
            shop.add_before(Slip::Zero, 3, node, &format!("{name} = 0"));
        }
    }
    Some(())
}

/// A search with no recursion goes down a level, and finds there what it left the last time.
pub fn missing_reset<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let step = children(node).pop().filter(|_| node.kind() == "expression_statement")?;
    let level = shop.of(*children(step).first()?);
    let is_level = |cell: &CellUse| cell.indices.iter().map(|&it| shop.of(it)).eq([level]);
    let cells = shop.has.cells.iter().filter(|(_, cell)| cell.is_write && is_level(cell));
    let targets: Vec<&str> = cells.map(|(own, _)| shop.of(*own)).collect();
    for target in targets.into_iter().filter(|_| is_step_of(shop, step, level)).collect::<Vec<_>>()
    {
        for text in ["0", "-1"].map(|start| format!("{target} = {start}")) {
            shop.add_after(Slip::Zero, 3, node, &text);
            shop.add_before(Slip::Zero, 3, node, &text);
        }
    }
    Some(())
}

/// A loop that clears the diagonals as far as there are columns.
pub fn short_loop<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let test = shop.binary(field(node, "condition").filter(|_| Syntax::is_loop(node))?)?;
    let body = field(node, "body")?.byte_range();
    let mut cells = shop.has.cells.iter().filter(|(own, _)| body.contains(&own.start_byte()));
    if test.operator.starts_with('<') && cells.all(|(_, cell)| cell.is_write) {
        let twice = format!("2 * {}", shop.tight(test.right));
        shop.replace(Slip::Range, 4, test.right, format!("{twice} - 1"));
        shop.replace(Slip::Range, 5, test.right, twice);
    }
    Some(())
}

/// Python's `range` with another start or step, and JavaScript's `in` for `of`.
pub fn other_range<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    if node.kind() == "for_in_statement" {
        let word = field(node, "operator")?;
        shop.replace(Slip::Operator, 2, word, if shop.of(word) == "in" { "of" } else { "in" });
    }
    let list = field(node, "arguments").filter(|_| shop.syntax.callee(node) == Some("range"))?;
    let given: Vec<&str> = arguments(node).into_iter().map(|it| shop.of(it)).collect();
    let others = match given[..] {
        [end] => {
            vec![
                format!("(1, {end})"),
                format!("(1, {end} + 1)"),
                format!("({end} - 1, -1, -1)"),
                format!("(2 * {end} - 1)"),
                format!("(1 - {end}, {end})"),
            ]
        }
        [start, end] => {
            vec![format!("({end})"), format!("({start}, {end}, -1)"), format!("({start}, -1, -1)")]
        }
        [start, end, _] => vec![format!("({start}, {end})")],
        _ => vec![],
    };
    others.into_iter().for_each(|other| shop.replace(Slip::Range, 3, list, other));
    Some(())
}

/// `if (…);`, whose real body then runs whatever the test says.
pub fn stray_semicolon<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let body =
        field(node, "consequence").or(field(node, "body")).filter(|&it| shop.of(it) == ";")?;
    shop.offer(Slip::Semicolon, 0, body, Edits::one(body.byte_range(), ""));
    Some(())
}

/// A counter or an index that a branch should move.
pub fn missing_count<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let body = field(node, "consequence")
        .or(children(node).pop().filter(|_| node.kind() == "else_clause"));
    let first = *statements_in(body?).first().filter(|&&first| is_statement(first))?;
    let own = Function::around(shop.syntax, node);
    let is_iterative = !shop.syntax.nodes().any(|it| shop.has.recurses(it));
    let taken: Vec<&str> = own.iter().flat_map(Function::arguments).map(|it| shop.of(it)).collect();
    for name in
        shop.has.in_view(first, Sort::Number).into_iter().filter(|name| !taken.contains(name))
    {
        let within = own.as_ref().map_or(shop.syntax.root(), |function| function.node);
        if name != name.to_uppercase()
            && (is_iterative || !descendants(within).any(|it| is_step_of(shop, it, name)))
        {
            let is_search = descendants(within).any(|it| shop.has.recurses(it));
            shop.add_before(
                Slip::Count,
                if is_search { 3 } else { 7 },
                first,
                &step(shop, name, '+'),
            );
        }
        if is_iterative {
            shop.add_before(Slip::Step, 7, first, &step(shop, name, '-'));
        }
    }
    Some(())
}

pub fn missing_line_break<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let prints =
        ["print", "cout", "write", "putchar"].iter().any(|word| shop.of(node).contains(word));
    let text = match shop.syntax.language {
        _ if !prints || !Syntax::is_loop(node) || !is_statement(node) => return None,
        Language::Python => "print()",
        Language::Java => "System.out.println()",
        Language::JavaScript => "console.log()",
        _ if shop.of(node).contains("cout") => "std::cout << \"\\n\"",
        _ => "printf(\"\\n\")",
    };
    shop.add_after(Slip::LineBreak, 4, node, text);
    Some(())
}
