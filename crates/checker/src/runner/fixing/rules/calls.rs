//! The wrong function, and one that is never called.

use tree_sitter::Node;

use crate::analysis::help::Slip;
use crate::analysis::program::Language;
use crate::runner::fixing::context::{Workshop, arguments};
use crate::runner::fixing::inventory::Sort;
use crate::runner::fixing::statements::{is_block, is_statement, statements_in};
use crate::runner::syntax::{Function, descendants, field};

const MIXED_UP: [[&str; 2]; 15] = [
    ["any", "all"],
    ["some", "every"],
    ["pop", "shift"],
    ["push", "unshift"],
    ["print", "println"],
    ["append", "extend"],
    ["add", "remove"],
    ["add", "delete"],
    ["add", "discard"],
    ["insert", "erase"],
    ["slice", "splice"],
    ["min", "max"],
    ["copy", "deepcopy"],
    ["permutations", "combinations"],
    ["forEach", "map"],
];

pub fn other_function<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let own = shop.syntax.callee(node)?;
    let called = field(node, "function").or(field(node, "name"))?;
    let name = descendants(called).last().filter(|&it| shop.of(it) == own)?;
    let given = arguments(node);
    let is_akin =
        |it: &&Function| shop.has.called(node).is_some() && it.needs(shop.syntax) == given.len();
    let own_others = shop.has.functions.iter().filter(is_akin).filter_map(|it| it.name);
    let pairs = MIXED_UP.iter().filter(|pair| pair.contains(&own)).flatten().copied();
    for other in pairs
        .chain(own_others)
        .filter(|&other| other != own && (own != "print" || shop.is(Language::Java)))
        .collect::<Vec<_>>()
    {
        shop.replace(Slip::Function, 3, name, other);
    }
    let list = field(node, "arguments")?;
    match (own, shop.syntax.language) {
        ("pop", Language::Python) => {
            shop.replace(Slip::Index, 2, list, if given.is_empty() { "(0)" } else { "()" })
        }
        ("remove", Language::Java) => {
            let last = format!("({}.size() - 1)", shop.syntax.of_field(node, "object"));
            shop.replace(Slip::Index, 2, list, last);
            shop.replace(Slip::Index, 3, list, format!("(Integer.valueOf{})", shop.of(list)));
        }
        ("print", Language::Python) if !given.is_empty() => {
            let open = shop.of(list).strip_suffix(')')?;
            match given.last().filter(|&&last| shop.of(last).starts_with("end")) {
                Some(_) => {
                    shop.replace(Slip::LineBreak, 4, list, format!("{})", open.rsplit_once(',')?.0))
                }
                None => shop.replace(Slip::LineBreak, 4, list, format!("{open}, end=\" \")")),
            }
        }
        ("scanf", _) => {
            let place = given.last().filter(|&&last| shop.has.is_use(last))?;
            shop.replace(Slip::Reference, 1, *place, format!("&{}", shop.of(*place)));
        }
        ("join", Language::JavaScript) if given.is_empty() => {
            shop.replace(Slip::Constant, 3, list, "(\"\")")
        }
        _ => {}
    }
    Some(())
}

/// It is given the variables that are named like its parameters, and a 0 for any other.
pub fn missing_call<'a>(shop: &mut Workshop<'a>, node: Node<'a>) -> Option<()> {
    let function = Function::at(shop.syntax, node)?;
    let name = function.name.filter(|name| !["main", "__init__", "constructor"].contains(name))?;
    let is_outside = |it: &Node| !node.byte_range().contains(&it.start_byte());
    if shop.syntax.mentions(shop.syntax.root(), name).any(|it| {
        is_outside(&it) && it.parent().is_some_and(|it| !it.kind().contains("declarator"))
    }) {
        return None;
    }
    let taken: Vec<&str> = function.arguments().into_iter().map(|it| shop.of(it)).collect();
    let owner = match shop.syntax.language {
        Language::Python if taken.first() == Some(&"self") => "self.",
        Language::JavaScript if function.class.is_some() => "this.",
        _ => "",
    };
    let blocks = shop.syntax.nodes().filter(|it| is_block(*it) && is_outside(it));
    for place in blocks.flat_map(statements_in).filter(|&it| is_statement(it)).collect::<Vec<_>>() {
        let known =
            [Sort::Number, Sort::Collection].map(|sort| shop.has.in_view(place, sort)).concat();
        let given: Vec<&str> = taken
            .iter()
            .filter(|&&it| it != "self")
            .map(|it| if known.contains(it) { it } else { "0" })
            .collect();
        shop.add_before(Slip::Call, 5, place, &format!("{owner}{name}({})", given.join(", ")));
    }
    Some(())
}
