//! The function that a driver has to call, in a program that does not run by itself.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::syntax::{Function, Syntax, ancestors, children, field};

/// What judges call, in lower case and without underscores.
const JUDGES: [&str; 3] = ["solvenqueens", "totalnqueens", "solution"];
const PRINTERS: [&str; 15] = [
    "print", "printf", "println", "printf_s", "fprintf", "pprint", "puts", "putchar", "cout",
    "log", "table", "dir", "info", "write", "alert",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Driven {
    /// The classes that it is in, the outermost first.
    pub classes: Vec<String>,
    pub name: String,
    pub takes: usize,
    /// Whether it gives nothing, or only a yes or no, in a language that says so.
    pub prints: bool,
    pub is_static: bool,
    /// Whether it was picked by its uses, and not by its name.
    pub is_guess: bool,
}

impl Driven {
    pub fn named(syntax: &Syntax, name: &str) -> Option<Driven> {
        let all = reachable(syntax);
        let mut named = all.iter().filter(|function| function.name == Some(name));
        let function =
            named.clone().find(|function| function.needs(syntax) == 1).or(named.next())?;
        Some(Driven::of(syntax, function, false))
    }

    /// `reads` is whether the program has a way of its own to get N.
    pub fn find(syntax: &Syntax, reads: bool) -> Option<Driven> {
        let all = reachable(syntax);
        let index = Uses::new(syntax);
        let is_unused = |function: &Function| index.of(function).next().is_none();
        let examples = |function: &Function| index.examples(syntax, function);
        let runs_by_itself = runs_by_itself(syntax, &all);
        let most = if syntax.language == Language::C { 3 } else { 1 };
        let takes_n = |function: &&Function| (1..=most).contains(&function.needs(syntax));
        let rank = |function: &Function| {
            let name = function.name?.to_lowercase().replace('_', "");
            JUDGES
                .iter()
                .position(|judge| *judge == name)
                .filter(|_| function.name != function.class)
        };
        let judges = all.iter().filter(takes_n).filter(|function| rank(function).is_some());
        let judge = judges.min_by_key(|function| (!is_unused(function), rank(function)));
        let has_examples = |function: &&Function| {
            !reads && function.needs(syntax) == 1 && examples(function).iter().any(|&n| n > 3)
        };
        let called = judge.or(all.iter().find(has_examples));
        let entry = called.map(|function| Driven::of(syntax, function, judge.is_none()));
        if runs_by_itself && PRINTERS.iter().any(|name| syntax.has_name(name)) {
            // Of several examples, none is its answer.
            let called = called.filter(|_| !reads)?;
            return entry.filter(|_| is_unused(called) || examples(called).len() > 1);
        } else if entry.is_some() {
            return entry;
        }
        let mut roots = all.iter().filter(|function| {
            function.needs(syntax) == 1
                && function.name != function.class
                && is_unused(function)
                && !matches!(function.name, Some("main" | "constructor" | "__init__"))
        });
        let root = roots.next().filter(|_| !reads && !runs_by_itself)?;
        Some(Driven::of(syntax, root, true))
    }

    pub fn of(syntax: &Syntax, function: &Function, is_guess: bool) -> Driven {
        let classes = ancestors(function.node).filter(|&outer| Function::is_class(outer));
        let mut classes: Vec<String> =
            classes.map(|class| syntax.of_field(class, "name").to_owned()).collect();
        classes.reverse();
        if classes.is_empty() {
            classes.extend(function.class.map(str::to_owned));
        }
        Driven {
            classes,
            name: function.name.unwrap_or_default().to_owned(),
            takes: function.needs(syntax),
            prints: ["void", "bool"].contains(&syntax.of_field(function.node, "type")),
            is_static: function.is_static(syntax),
            is_guess,
        }
    }
}

/// The functions that can be called from outside.
fn reachable(syntax: &Syntax) -> Vec<Function<'_>> {
    let is_outer = |function: &Function| {
        function.name.is_some() && Function::around(syntax, function.node).is_none()
    };
    Function::all(syntax).into_iter().filter(is_outer).collect()
}

/// For each name, the places where it is called or passed on.
struct Uses<'a>(HashMap<&'a str, Vec<Node<'a>>>);

impl<'a> Uses<'a> {
    fn new(syntax: &'a Syntax) -> Uses<'a> {
        let functions: HashSet<&str> =
            Function::all(syntax).iter().filter_map(|it| it.name).collect();
        let mut uses: HashMap<&str, Vec<Node>> = HashMap::new();
        for node in syntax.nodes().filter(|&node| Syntax::is_name(node)) {
            if functions.contains(syntax.of(node)) && is_use(syntax, node) {
                uses.entry(syntax.of(node)).or_default().push(node);
            }
        }
        Uses(uses)
    }

    /// Those outside the function itself.
    fn of(&self, function: &Function) -> impl Iterator<Item = Node<'a>> {
        let own = function.node.byte_range();
        let all = self.0.get(function.name.unwrap_or_default()).into_iter().flatten();
        all.copied().filter(move |name| !own.contains(&name.start_byte()))
    }

    /// The sizes that a function is called with.
    fn examples(&self, syntax: &Syntax, function: &Function) -> Vec<u8> {
        let given =
            |name| children(ancestors(name).find_map(|call| field(call, "arguments"))?).pop();
        let numbers =
            self.of(function).filter_map(|name| syntax.of(given(name)?).parse::<u8>().ok());
        numbers.filter(|&n| n > 0).collect()
    }
}

fn is_use(syntax: &Syntax, name: Node) -> bool {
    let is_passed =
        |outer: Node| ["arguments", "argument_list", "keyword_argument"].contains(&outer.kind());
    ancestors(name).take(2).any(|call| syntax.callee(call) == Some(syntax.of(name)))
        || name.parent().is_some_and(is_passed)
}

/// A script does if its outermost code uses one of its functions or classes, or loops.
fn runs_by_itself(syntax: &Syntax, all: &[Function]) -> bool {
    if !matches!(syntax.language, Language::Python | Language::JavaScript) {
        return all.iter().any(|function| matches!(function.name, Some("main" | "_tmain")));
    }
    let is_called_at_once = |function: &Function| {
        function.node.parent().is_some_and(|it| it.kind() == "parenthesized_expression")
    };
    // These are in the order of the text, and none is inside another.
    let bodies: Vec<_> =
        all.iter().filter(|it| !is_called_at_once(it)).map(|it| it.node.byte_range()).collect();
    let is_outermost = |node: Node| {
        let next = bodies.partition_point(|body| body.end <= node.start_byte());
        bodies.get(next).is_none_or(|body| node.start_byte() < body.start)
    };
    let own_names: HashSet<&str> =
        all.iter().flat_map(|it| [it.name, it.class]).flatten().collect();
    let starts = |node: Node| {
        Syntax::is_loop(node) || (own_names.contains(syntax.of(node)) && is_use(syntax, node))
    };
    all.is_empty() || syntax.nodes().any(|node| is_outermost(node) && starts(node))
}
