//! Finds the function to call in a program that has no main code of its own. The checker adds code,
//! called the driver, that calls this function with N.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::syntax::{Function, ParsedSource, ancestors, children, field};

/// The names of the functions that online judges call, in lower case and without underscores.
const ONLINE_JUDGE_NAMES: [&str; 3] = ["solvenqueens", "totalnqueens", "solution"];
const OUTPUT_FUNCTIONS: [&str; 15] = [
    "print", "printf", "println", "printf_s", "fprintf", "pprint", "puts", "putchar", "cout",
    "log", "table", "dir", "info", "write", "alert",
];
/// An online judge's C function takes N and up to two output parameters.
const MAX_C_PARAMETERS: usize = 3;
/// The smallest literal argument that is taken for a board size. A smaller number may be a row.
const MIN_EXAMPLE_SIZE: u8 = 4;

/// The function that a driver calls with N.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryFunction {
    /// The classes that contain the function, outermost first.
    pub classes: Vec<String>,
    pub name: String,
    pub required_arguments: usize,
    /// Whether the function is declared to return `void` or `bool`, and so has to print its answer.
    pub prints_answer: bool,
    pub is_static: bool,
    /// Whether the function was guessed from how it is used, rather than recognized by its name.
    pub is_guess: bool,
}

impl EntryFunction {
    pub fn named(syntax: &ParsedSource, name: &str) -> Option<EntryFunction> {
        let functions = top_level_functions(syntax);
        let mut named = functions.iter().filter(|function| function.name == Some(name));
        let function = named
            .clone()
            .find(|function| function.required_argument_count(syntax) == 1)
            .or(named.next())?;
        Some(EntryFunction::from_function(syntax, function, false))
    }

    /// Returns the function that a driver should call, or `None` if the program should simply be
    /// run. `reads_input` says whether the program has its own way to get N.
    pub fn find(syntax: &ParsedSource, reads_input: bool) -> Option<EntryFunction> {
        let functions = top_level_functions(syntax);
        let uses = FunctionUses::new(syntax);
        let is_unused = |function: &Function| uses.non_recursive_uses(function).next().is_none();
        let has_main_code = has_main_code(syntax, &functions);
        let max_parameters = if syntax.language == Language::C { MAX_C_PARAMETERS } else { 1 };
        let judge_function = functions
            .iter()
            .filter(|function| {
                (1..=max_parameters).contains(&function.required_argument_count(syntax))
            })
            .filter(|function| online_judge_rank(function).is_some())
            .min_by_key(|function| (!is_unused(function), online_judge_rank(function)));
        let has_example_call = |function: &&Function| {
            !reads_input
                && function.required_argument_count(syntax) == 1
                && uses
                    .literal_size_arguments(syntax, function)
                    .iter()
                    .any(|&n| n >= MIN_EXAMPLE_SIZE)
        };
        let prints_by_itself =
            has_main_code && OUTPUT_FUNCTIONS.iter().any(|name| syntax.uses_identifier(name));

        if let Some(function) = judge_function.or(functions.iter().find(has_example_call)) {
            // A program that calls its function with several example sizes prints no single answer
            // for N, so a driver has to call the function.
            let needs_driver =
                is_unused(function) || uses.literal_size_arguments(syntax, function).len() > 1;
            if prints_by_itself && (reads_input || !needs_driver) {
                return None;
            }
            return Some(EntryFunction::from_function(syntax, function, judge_function.is_none()));
        }
        if reads_input || has_main_code {
            return None;
        }
        let unused = functions.iter().find(|function| {
            function.required_argument_count(syntax) == 1
                && function.name != function.class
                && is_unused(function)
                && !matches!(function.name, Some("main" | "constructor" | "__init__"))
        })?;
        Some(EntryFunction::from_function(syntax, unused, true))
    }

    pub fn from_function(
        syntax: &ParsedSource,
        function: &Function,
        is_guess: bool,
    ) -> EntryFunction {
        let classes = ancestors(function.node).filter(|&outer| Function::is_class(outer));
        let mut classes: Vec<String> =
            classes.map(|class| syntax.field_text(class, "name").to_owned()).collect();
        classes.reverse();
        if classes.is_empty() {
            classes.extend(function.class.map(str::to_owned));
        }
        EntryFunction {
            classes,
            name: function.name.unwrap_or_default().to_owned(),
            required_arguments: function.required_argument_count(syntax),
            prints_answer: ["void", "bool"].contains(&syntax.field_text(function.node, "type")),
            is_static: function.is_static(syntax),
            is_guess,
        }
    }
}

/// Returns the position of a function's name among the names that online judges call. Constructors
/// never match.
fn online_judge_rank(function: &Function) -> Option<usize> {
    if function.name == function.class {
        return None;
    }
    let name = function.name?.to_lowercase().replace('_', "");
    ONLINE_JUDGE_NAMES.iter().position(|&known| known == name)
}

/// Returns the named functions that are not nested in another function, which a driver can call.
fn top_level_functions(syntax: &ParsedSource) -> Vec<Function<'_>> {
    let is_top_level = |function: &Function| {
        function.name.is_some() && Function::enclosing(syntax, function.node).is_none()
    };
    Function::find_all(syntax).into_iter().filter(is_top_level).collect()
}

/// Maps each function name to the places where the function is called or passed as an argument.
struct FunctionUses<'a>(HashMap<&'a str, Vec<Node<'a>>>);

impl<'a> FunctionUses<'a> {
    fn new(syntax: &'a ParsedSource) -> FunctionUses<'a> {
        let functions: HashSet<&str> =
            Function::find_all(syntax).iter().filter_map(|function| function.name).collect();
        let mut uses: HashMap<&str, Vec<Node>> = HashMap::new();
        for node in syntax.nodes().filter(|&node| ParsedSource::is_name(node)) {
            if functions.contains(syntax.text_of(node)) && is_called_or_passed(syntax, node) {
                uses.entry(syntax.text_of(node)).or_default().push(node);
            }
        }
        FunctionUses(uses)
    }

    /// Returns the uses of a function that are outside the function itself.
    fn non_recursive_uses(&self, function: &Function) -> impl Iterator<Item = Node<'a>> {
        let own = function.node.byte_range();
        let functions = self.0.get(function.name.unwrap_or_default()).into_iter().flatten();
        functions.copied().filter(move |name| !own.contains(&name.start_byte()))
    }

    /// Returns the literal board sizes that a function is called with.
    fn literal_size_arguments(&self, syntax: &ParsedSource, function: &Function) -> Vec<u8> {
        let last_argument =
            |name| children(ancestors(name).find_map(|call| field(call, "arguments"))?).pop();
        let numbers = self
            .non_recursive_uses(function)
            .filter_map(|name| syntax.text_of(last_argument(name)?).parse::<u8>().ok());
        numbers.filter(|&n| n > 0).collect()
    }
}

fn is_called_or_passed(syntax: &ParsedSource, name: Node) -> bool {
    let is_passed =
        |outer: Node| ["arguments", "argument_list", "keyword_argument"].contains(&outer.kind());
    ancestors(name).take(2).any(|call| syntax.callee_name(call) == Some(syntax.text_of(name)))
        || name.parent().is_some_and(is_passed)
}

/// Returns whether a program has main code of its own. A script does if its top-level code contains
/// a loop or uses one of the script's functions or classes.
fn has_main_code(syntax: &ParsedSource, functions: &[Function]) -> bool {
    if !matches!(syntax.language, Language::Python | Language::JavaScript) {
        return functions.iter().any(|function| matches!(function.name, Some("main" | "_tmain")));
    }
    let is_called_immediately = |function: &Function| {
        function.node.parent().is_some_and(|parent| parent.kind() == "parenthesized_expression")
    };
    // The ranges are in source order and never nested, so a binary search works.
    let bodies: Vec<_> = functions
        .iter()
        .filter(|function| !is_called_immediately(function))
        .map(|function| function.node.byte_range())
        .collect();
    let is_top_level = |node: Node| {
        let next = bodies.partition_point(|body| body.end <= node.start_byte());
        bodies.get(next).is_none_or(|body| node.start_byte() < body.start)
    };
    let own_names: HashSet<&str> =
        functions.iter().flat_map(|function| [function.name, function.class]).flatten().collect();
    let starts_work = |node: Node| {
        ParsedSource::is_loop(node)
            || (own_names.contains(syntax.text_of(node)) && is_called_or_passed(syntax, node))
    };
    functions.is_empty() || syntax.nodes().any(|node| is_top_level(node) && starts_work(node))
}
