//! Finds the places where a program reads its input.

use std::path::{Component, Path};

use tree_sitter::Node;

use crate::runner::syntax::{Function, ParsedSource, ancestors, children, field};

/// These functions store the input in their arguments.
const READS_INTO_ARGUMENTS: [&str; 6] = ["scanf", "scanf_s", "fscanf", "fgets", "getline", "gets"];
/// These functions return the input. A call that discards the result only waits for a key press.
const READS_INTO_RESULT: [&str; 11] = [
    "getchar", "get", "input", "next", "nextInt", "nextLine", "prompt", "question", "readLine",
    "readline", "readln",
];
/// A program that uses one of these names reads all its input at once, and may use any number of
/// the lines.
const READS_ALL_INPUT: [&str; 5] =
    ["readFileSync", "readlines", "read", "createInterface", "fileinput"];
const COMMAND_LINE_NAMES: [&str; 5] = ["argv", "argparse", "optparse", "click", "fileinput"];
const DATA_EXTENSIONS: [&str; 7] = ["txt", "in", "inp", "out", "dat", "ans", "stdin"];
const OUTPUT_WORDS: [&str; 4] = ["out", "result", "sol", "ans"];

#[derive(Default)]
pub struct InputUse {
    /// The number of values that are read outside any loop.
    pub once: usize,
    /// The number of values that are read inside loops.
    pub in_loops: usize,
    /// The number of reads that only wait for a key press.
    pub pauses: usize,
    pub reads_all: bool,
    pub uses_arguments: bool,
    /// Whether the program opens standard input by its path. If so, a run does not reveal whether
    /// the input was read.
    pub opens_stdin: bool,
    /// The input files that the program names within its own folder.
    pub input_files: Vec<String>,
    pub output_files: Vec<String>,
    /// A file outside the program's folder, which the checker cannot provide.
    pub foreign_file: Option<String>,
}

impl InputUse {
    pub fn add_reads_in(&mut self, syntax: &ParsedSource) {
        for node in syntax.nodes() {
            match count_values_read(syntax, node) {
                None => {}
                Some(0) => self.pauses += 1,
                Some(count) if may_run_repeatedly(syntax, node) => self.in_loops += count,
                Some(count) => self.once += count,
            }
        }
        self.reads_all |= READS_ALL_INPUT.iter().any(|name| syntax.uses_identifier(name));
        self.uses_arguments |= !syntax.language.compiles_to_machine_code()
            && COMMAND_LINE_NAMES.iter().any(|name| syntax.uses_identifier(name));
        self.uses_arguments |=
            Function::find_all(syntax).iter().any(|function| main_uses_arguments(syntax, function));
        for (node, text) in syntax.string_literals() {
            self.record_if_file_name(node, text);
        }
    }

    pub fn reads_input(&self) -> bool {
        self.once + self.in_loops > 0
            || self.reads_all
            || self.uses_arguments
            || !self.input_files.is_empty()
    }

    fn record_if_file_name(&mut self, node: Node, text: &str) {
        let name = text.replace("\\\\", "/").replace('\\', "/");
        let path = Path::new(&name);
        let lower = name.to_lowercase();
        let is_data =
            DATA_EXTENSIONS.contains(&lower.rsplit(['.', '/']).next().unwrap_or_default());
        let is_relative =
            path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let file_name = lower.rsplit('/').next().unwrap_or_default();
        let is_output = OUTPUT_WORDS.iter().any(|word| file_name.contains(word))
            && !file_name.contains("input");
        if name == "/dev/stdin" {
            self.opens_stdin = true;
            return;
        }
        let is_pattern = name.contains(['%', '{', '*']);
        let is_log = file_name.contains("log");
        if !is_data || !name.contains(['.', '/']) || is_pattern || (is_log && !is_output) {
            return;
        }
        if is_relative && !name.contains(':') {
            if is_output {
                self.output_files.push(name);
            } else {
                self.input_files.push(name);
            }
        } else if !ancestors(node).any(|outer| outer.kind().starts_with("preproc")) {
            self.foreign_file = Some(text.to_owned());
        }
    }
}

/// Returns the number of values that a node reads, or `None` if the node does not read input.
fn count_values_read(syntax: &ParsedSource, node: Node) -> Option<usize> {
    if node.kind() == "binary_expression" && syntax.field_text(node, "operator") == ">>" {
        let stream = syntax.text_of(node).split(">>").next()?.trim().trim_start_matches("std::");
        return if ["cin", "fin", "in", "ifs"].contains(&stream) { Some(1) } else { None };
    }
    let name = syntax.callee_name(node)?;
    let arguments = node.child_by_field_name("arguments").map(children).unwrap_or_default();
    if READS_INTO_ARGUMENTS.contains(&name) {
        let formats =
            arguments.iter().map(|&argument| syntax.text_of(argument).matches('%').count());
        return Some(formats.sum::<usize>().max(1));
    }
    // Lists also have a `get` method and iterators have a `next` method, so the name is not enough.
    let is_reader = match name {
        "get" => syntax.text_of(node).contains("cin."),
        "next" => syntax.uses_identifier("Scanner") && !syntax.uses_identifier("Iterator"),
        "nextInt" => arguments.is_empty(),
        _ => READS_INTO_RESULT.contains(&name),
    };
    if !is_reader {
        return None;
    }
    let is_used = node.parent().is_some_and(|parent| parent.kind() != "expression_statement");
    Some(if is_used || name == "question" { 1 } else { 0 })
}

/// Returns whether a node is inside a loop, or inside a function that a loop calls.
fn may_run_repeatedly<'a>(syntax: &'a ParsedSource, node: Node<'a>) -> bool {
    let function_name = Function::enclosing(syntax, node).and_then(|function| function.name);
    is_in_loop(node)
        || function_name
            .is_some_and(|name| syntax.find_identifiers(syntax.root(), name).any(is_in_loop))
}

fn is_in_loop(node: Node) -> bool {
    // The collection that a loop iterates over is evaluated only once.
    let is_in_iterable = |outer: Node| {
        field(outer, "right")
            .is_some_and(|iterable| iterable.byte_range().contains(&node.start_byte()))
    };
    ancestors(node).any(|outer| ParsedSource::is_loop(outer) && !is_in_iterable(outer))
}

/// Returns whether a function is the `main` of a compiled program and uses its command-line
/// arguments.
fn main_uses_arguments(syntax: &ParsedSource, function: &Function) -> bool {
    let is_compiled = function.body.kind() == "compound_statement"
        || function.node.kind() == "method_declaration";
    if function.name != Some("main") || !is_compiled {
        return false;
    }
    let argv = function.parameter_names().pop();
    argv.is_some_and(|argv| {
        syntax.find_identifiers(function.body, syntax.text_of(argv)).next().is_some()
    })
}
