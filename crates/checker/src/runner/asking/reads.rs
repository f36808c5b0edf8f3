//! Where a program reads its input.

use std::path::{Component, Path};

use tree_sitter::Node;

use crate::runner::syntax::{Function, Syntax, ancestors, children};

/// Each puts what it reads in its arguments.
const SCANNERS: [&str; 6] = ["scanf", "scanf_s", "fscanf", "fgets", "getline", "gets"];
/// Each gives what it reads. Where that is thrown away, it only waits for a key.
const READERS: [&str; 11] = [
    "getchar", "get", "input", "next", "nextInt", "nextLine", "prompt", "question", "readLine",
    "readline", "readln",
];
/// A program with one of these takes in all its input, and may pick any number of lines from it.
const WHOLE: [&str; 5] = ["readFileSync", "readlines", "read", "createInterface", "fileinput"];
const ARGUMENT_NAMES: [&str; 5] = ["argv", "argparse", "optparse", "click", "fileinput"];
const DATA_ENDINGS: [&str; 7] = ["txt", "in", "inp", "out", "dat", "ans", "stdin"];
const OUTPUT_WORDS: [&str; 4] = ["out", "result", "sol", "ans"];

#[derive(Default)]
pub struct InputUse {
    pub once: usize,
    pub in_loops: usize,
    pub pauses: usize,
    pub takes_all: bool,
    pub uses_arguments: bool,
    /// It opens standard input by name, so the run does not show whether it read that.
    pub opens_stdin: bool,
    /// The files that it names, within its own folder.
    pub input_files: Vec<String>,
    pub output_files: Vec<String>,
    /// A file elsewhere, which cannot be given to it.
    pub foreign_file: Option<String>,
}

impl InputUse {
    pub fn add(&mut self, syntax: &Syntax) {
        for node in syntax.nodes() {
            match (count(syntax, node), is_repeated(syntax, node)) {
                (None, _) => {}
                (Some(0), _) => self.pauses += 1,
                (Some(count), repeated) if repeated() => self.in_loops += count,
                (Some(count), _) => self.once += count,
            }
        }
        self.takes_all |= WHOLE.iter().any(|name| syntax.has_name(name));
        self.uses_arguments |= ARGUMENT_NAMES
            .iter()
            .any(|name| !syntax.language.is_native() && syntax.has_name(name))
            || Function::all(syntax).iter().any(|function| uses_own_arguments(syntax, function));
        syntax.strings().for_each(|(node, text)| self.add_file(node, text));
    }

    pub fn any(&self) -> bool {
        self.once + self.in_loops > 0
            || self.takes_all
            || self.uses_arguments
            || !self.input_files.is_empty()
    }

    fn add_file(&mut self, node: Node, text: &str) {
        let name = text.replace("\\\\", "/").replace('\\', "/");
        let (path, lower) = (Path::new(&name), name.to_lowercase());
        let is_data = DATA_ENDINGS.contains(&lower.rsplit(['.', '/']).next().unwrap_or_default());
        let is_inside =
            path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let last = lower.rsplit('/').next().unwrap_or_default();
        let is_output =
            OUTPUT_WORDS.iter().any(|word| last.contains(word)) && !last.contains("input");
        if name == "/dev/stdin" {
            self.opens_stdin = true;
            return;
        }
        let is_pattern = name.contains(['%', '{', '*']);
        let is_log = last.contains("log");
        if !is_data || !name.contains(['.', '/']) || is_pattern || (is_log && !is_output) {
            return;
        }
        if is_inside && !name.contains(':') {
            if is_output { &mut self.output_files } else { &mut self.input_files }.push(name);
        } else if !ancestors(node).any(|outer| outer.kind().starts_with("preproc")) {
            self.foreign_file = Some(text.to_owned());
        }
    }
}

/// How many values a node reads. `None` if it is no read.
fn count(syntax: &Syntax, node: Node) -> Option<usize> {
    if node.kind() == "binary_expression" && syntax.of_field(node, "operator") == ">>" {
        let stream = syntax.of(node).split(">>").next()?.trim().trim_start_matches("std::");
        return ["cin", "fin", "in", "ifs"].contains(&stream).then_some(1);
    }
    let name = syntax.callee(node)?;
    let given = node.child_by_field_name("arguments").map(children).unwrap_or_default();
    if SCANNERS.contains(&name) {
        let formats = given.iter().map(|&argument| syntax.of(argument).matches('%').count());
        return Some(formats.sum::<usize>().max(1));
    }
    // A list has a `get` too, and an iterator a `next`.
    let is_reader = match name {
        "get" => syntax.of(node).contains("cin."),
        "next" => syntax.has_name("Scanner") && !syntax.has_name("Iterator"),
        "nextInt" => given.is_empty(),
        _ => READERS.contains(&name),
    };
    let is_used = node.parent().is_some_and(|parent| parent.kind() != "expression_statement");
    is_reader.then_some(usize::from(is_used || name == "question"))
}

/// Whether it is in a loop, or in a function that a loop calls.
fn is_repeated<'a>(syntax: &'a Syntax, node: Node<'a>) -> impl Fn() -> bool {
    let is_in_loop = |node: Node| {
        let start = node.start_byte();
        // What a loop goes over is read once.
        let is_before = |outer: Node| {
            outer.child_by_field_name("right").is_some_and(|all| all.byte_range().contains(&start))
        };
        ancestors(node).any(|outer| Syntax::is_loop(outer) && !is_before(outer))
    };
    move || {
        let name = Function::around(syntax, node).and_then(|function| function.name);
        is_in_loop(node)
            || name.is_some_and(|name| syntax.mentions(syntax.root(), name).any(is_in_loop))
    }
}

fn uses_own_arguments(syntax: &Syntax, function: &Function) -> bool {
    let last = function.arguments().pop().filter(|_| function.name == Some("main"));
    let is_compiled = function.body.kind() == "compound_statement"
        || function.node.kind() == "method_declaration";
    is_compiled
        && last.is_some_and(|name| syntax.mentions(function.body, syntax.of(name)).next().is_some())
}
