//! Marks that are set and not taken back, or taken back and never set.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{Workshop, arguments};
use crate::runner::fixing::inventory::{Sort, is_assignment, is_letter};
use crate::runner::fixing::statements::{is_simple, is_statement, statement_of, statements_in};
use crate::runner::syntax::{Function, Syntax, ancestors, children, descendants, field};

/// Only this many other functions are tried as the one that undoes a call.
const MOST_FUNCTIONS: usize = 8;
/// These bound the work for a missing mark, which otherwise grows with the cube of a long file.
const MOST_GROUPS: usize = 8;
const LARGEST_GROUP: usize = 6;
const LONGEST_BLOCK: usize = 24;
const OPPOSITES: [(&str, &[&str]); 7] = [
    ("+=", &["-="]),
    ("-=", &["+="]),
    ("^=", &["^="]),
    ("|=", &["^="]),
    ("&=", &["|= ~"]),
    ("++", &["--"]),
    ("--", &["++"]),
];

/// The ways to take back what an expression does, each with the variable that it changes.
fn inverses<'a>(shop: &Workshop<'a>, node: Node<'a>) -> Vec<(&'a str, String)> {
    let owner = |target| {
        descendants(target)
            .find(|&it| shop.has.is_use(it) && shop.has.sort(shop.of(it)) != Sort::Thing)
            .map_or("", |it| shop.of(it))
    };
    if shop.syntax.callee(node).is_some() {
        let name = if shop.has.called(node).is_some() { "" } else { owner(node) };
        return of_call(shop, node)
            .unwrap_or_default()
            .into_iter()
            .map(|text| (name, text))
            .collect();
    }
    let tokens: Vec<Node> = node.children(&mut node.walk()).filter(|it| !it.is_named()).collect();
    if let Some((&token, (_, others))) = tokens
        .iter()
        .find_map(|it| Some((it, OPPOSITES.iter().find(|(own, _)| *own == shop.of(*it))?)))
    {
        return others
            .iter()
            .map(|other| (owner(node), shop.with(node, &[(token, other)])))
            .collect();
    }
    let (mut targets, mut value) = (Vec::new(), node);
    while is_assignment(Some(value))
        && let (Some(left), Some(right)) = (field(value, "left"), field(value, "right"))
    {
        targets.push(left);
        value = right;
    }
    let mut all = Vec::new();
    if let [list] = targets[..]
        && list.kind().contains("pattern")
    {
        all.push(("", shop.of(node).to_owned()));
        let flips: Vec<_> = children(value)
            .into_iter()
            .map(|it| (it, opposites(shop, it).swap_remove(0)))
            .collect();
        all.push((
            "",
            shop.with(node, &flips.iter().map(|(it, text)| (*it, &**text)).collect::<Vec<_>>()),
        ));
        return all;
    }
    targets.retain(|&target| {
        shop.has.sort(owner(target)) == Sort::Collection && owner(target) != shop.of(target)
    });
    for opposite in opposites(shop, value) {
        all.extend(
            targets
                .iter()
                .map(|&target| (owner(target), format!("{} = {opposite}", shop.of(target)))),
        );
        all.extend((targets.len() > 1).then(|| ("", shop.with(node, &[(value, &opposite)]))));
    }
    all
}

fn opposites(shop: &Workshop, value: Node) -> Vec<String> {
    let own = shop.of(value);
    let inside = |letter: &str| letter.trim_matches(['"', '\'']).trim().to_owned();
    let words: &[&str] = match own {
        _ if is_letter(shop.syntax, value) => {
            let others =
                shop.has.letters.iter().map(|it| inside(it)).chain([".".into(), "Q".into()]);
            return others
                .filter(|it| *it != inside(own))
                .map(|it| own.replacen(&inside(own), &it, 1))
                .collect();
        }
        "true" => &["false"],
        "false" => &["true"],
        "True" => &["False"],
        "False" => &["True"],
        "0" => &["1"],
        "1" => &["0", "-1"],
        _ => &["0", "-1"],
    };
    let names = shop.has.in_view(value, Sort::Number).into_iter();
    let is_constant = |name: &str| name.len() > 1 && name == name.to_uppercase();
    let named = names.filter(|&name| {
        (is_constant(own) && is_constant(name) && name != own)
            || (own == "-1" && !is_constant(name))
    });
    named.chain(words.iter().copied()).map(str::to_owned).collect()
}

fn of_call<'a>(shop: &Workshop<'a>, call: Node<'a>) -> Option<Vec<String>> {
    let (method, given) = (shop.syntax.callee(call)?, arguments(call));
    let head = shop.syntax.text[call.start_byte()..field(call, "arguments")?.start_byte()]
        .trim_end()
        .strip_suffix(method)?;
    let (first, list) =
        (given.first().map_or("", |&it| shop.of(it)), shop.of(field(call, "arguments")?));
    let numbers = shop.has.in_view(call, Sort::Number).into_iter().take(2);
    let flipped = |last: &Node| {
        opposites(shop, *last)
            .into_iter()
            .map(|it| shop.with(call, &[(*last, &it)]))
            .collect::<Vec<_>>()
    };
    let calls = match (method, shop.syntax.language) {
        _ if shop.has.recurses(call) => return None,
        _ if shop.has.called(call).is_some() || method == "swap" => {
            let is_akin = |it: &&Function| {
                it.needs(shop.syntax) == given.len() && !it.calls_itself(shop.syntax)
            };
            let others = shop
                .has
                .functions
                .iter()
                .filter(is_akin)
                .filter_map(|it| it.name)
                .take(MOST_FUNCTIONS);
            let same = others.chain([method]).map(|name| format!("{head}{name}{list}"));
            let is_fixed = |last: &&Node| !shop.has.is_use(**last) && last.named_child_count() <= 1;
            return Some(
                given
                    .last()
                    .filter(is_fixed)
                    .map(flipped)
                    .unwrap_or_default()
                    .into_iter()
                    .chain(same)
                    .collect(),
            );
        }
        ("set" | "put" | "setCharAt", _) if given.len() == 2 => return Some(flipped(&given[1])),
        ("add", Language::JavaScript) => vec![format!("delete{list}")],
        ("add", Language::Java) => {
            vec![format!("remove({head}size() - 1)"), format!("remove{list}")]
        }
        ("add", _) => vec![format!("remove{list}")],
        ("insert", _) => vec![format!("erase{list}")],
        ("erase", _) => vec![format!("insert{list}")],
        ("remove" | "discard" | "delete", _) if !first.contains("size") => {
            vec![format!("add{list}")]
        }
        ("append" | "push", _) => vec!["pop()".to_owned()],
        ("push_back" | "emplace_back", _) => vec!["pop_back()".to_owned()],
        ("pop" | "pop_back" | "remove", language) => {
            let adds = match language {
                Language::Python => "append",
                Language::Java => "add",
                _ if method == "pop" => "push",
                _ => "push_back",
            };
            numbers.map(|name| format!("{adds}({name})")).collect()
        }
        _ => return None,
    };
    Some(calls.into_iter().map(|call| format!("{head}{call}")).collect())
}

fn expression(statement: Node<'_>) -> Option<Node<'_>> {
    children(statement).pop().filter(|_| statement.kind() == "expression_statement")
}

/// What is done before the recursive call is undone after it, and the other way round.
pub fn missing_undo<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let function = Function::around(shop.syntax, node).filter(|_| shop.has.recurses(node))?;
    let around = ancestors(node).take_while(|&outer| outer != function.node);
    let anchors: Vec<Node> = around.filter(|&outer| is_statement(outer)).collect();
    let simple: Vec<Node> = descendants(function.body).filter(|&it| is_simple(it)).collect();
    for &write in &simple {
        let is_before = write.start_byte() < node.start_byte();
        let Some(beside) = anchors.iter().position(|anchor| {
            anchor.parent() == write.parent()
                || write.parent().is_some_and(|block| {
                    block.byte_range().contains(&anchor.start_byte())
                        && anchor.parent().is_some_and(|own| own.start_byte() < block.start_byte())
                })
        }) else {
            continue;
        };
        for (name, text) in expression(write).map(|it| inverses(shop, it)).unwrap_or_default() {
            let is_opposite = |other: &&Node| (other.start_byte() < node.start_byte()) != is_before;
            let is_done = simple.iter().filter(is_opposite).any(|&it| {
                !name.is_empty()
                    && shop.of(it).contains(name)
                    && !descendants(it).any(|call| shop.has.recurses(call))
            });
            let cost = if is_done { 6 } else { 1 };
            for (steps, &anchor) in anchors[..=beside].iter().rev().enumerate() {
                match is_before {
                    true => shop.add_after(Slip::Undo, cost + 2 * steps as i32, anchor, &text),
                    false => {
                        shop.add_before(Slip::Mark, cost + 1 + 2 * steps as i32, anchor, &text)
                    }
                }
            }
            // A call that marks for itself has to unmark on each way out.
            let returns = simple.iter().filter(|it| {
                it.kind() == "return_statement" && it.start_byte() > write.start_byte()
            });
            for &exit in returns.filter(|_| is_before) {
                let is_beside = exit.parent() == write.parent();
                shop.add_before(Slip::Undo, if is_beside { cost } else { 5 }, exit, &text);
            }
        }
    }
    Some(())
}

/// Of the marks that are set together, one is left out where they are cleared together, or the other way round.
pub fn missing_in_group<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let own = expression(node)?;
    let changed =
        |statement| expression(statement).map(|it| inverses(shop, it)).unwrap_or_default();
    let group_of = |statement: Node<'a>| {
        let is_mark = |it: &Node<'a>| !changed(*it).is_empty();
        let before = std::iter::successors(Some(statement), Node::prev_named_sibling)
            .filter(|it| !it.is_extra());
        let after = std::iter::successors(statement.next_named_sibling(), Node::next_named_sibling)
            .filter(|it| !it.is_extra());
        before
            .take_while(is_mark)
            .take(LARGEST_GROUP)
            .chain(after.take_while(is_mark).take(LARGEST_GROUP))
            .flat_map(changed)
            .collect::<Vec<_>>()
    };
    let here = group_of(node);
    let has = |name: &str| here.iter().any(|(own, _)| *own == name);
    let name = changed(node).first()?.0;
    let others = shop
        .syntax
        .nodes()
        .filter(|&it| it != node && changed(it).iter().any(|(own, _)| *own == name))
        .take(MOST_GROUPS);
    let missing: Vec<_> = others
        .flat_map(|other| {
            let statements = statements_in(other.parent().unwrap_or(other));
            let same = statements.into_iter().take(LONGEST_BLOCK).filter_map(|it| {
                Some((changed(it).first()?.0, shop.of(expression(it)?).to_owned()))
            });
            group_of(other)
                .into_iter()
                .map(|it| (it, 0))
                .chain(same.map(|it| (it, 3)))
                .collect::<Vec<_>>()
        })
        .filter(|((name, _), _)| !name.is_empty() && !has(name))
        .collect();
    let is_chain = is_assignment(field(own, "right"));
    let is_after_call = Function::around(shop.syntax, node).is_some_and(|it| {
        descendants(it.body)
            .any(|call| call.start_byte() < node.start_byte() && shop.has.recurses(call))
    });
    let slip = if is_after_call { Slip::Undo } else { Slip::Mark };
    for ((_, text), extra) in missing {
        match text.split_once(" = ").filter(|_| is_chain) {
            Some((target, _)) => {
                shop.replace(slip, extra, own, format!("{target} = {}", shop.of(own)))
            }
            None => shop.add_after(slip, 2 + extra, node, &text),
        }
    }
    Some(())
}

/// The search never writes down where its queen stands.
pub fn missing_placing<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let search_loop = ancestors(node)
        .find(|&outer| Syntax::is_loop(outer))
        .filter(|_| shop.has.recurses(node))?;
    let places = [*statements_in(field(search_loop, "body")?).first()?, statement_of(node)?];
    let is_written = |name: &str| {
        shop.has.cells.iter().any(|(own, cell)| {
            cell.is_write
                && name.ends_with(&cell.name)
                && search_loop.byte_range().contains(&own.start_byte())
        })
    };
    let numbers = shop.has.in_view(node, Sort::Number);
    let (choice, levels) = numbers.split_first()?;
    for array in
        shop.has.in_view(node, Sort::Collection).into_iter().filter(|&name| !is_written(name))
    {
        for (level, place) in
            levels.iter().take(4).flat_map(|level| places.map(|place| (level, place)))
        {
            shop.add_before(Slip::Mark, 4, place, &format!("{array}[{level}] = {choice}"));
        }
    }
    Some(())
}
