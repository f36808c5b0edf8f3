//! Decides whether edited versions of a program may be run without a sandbox.
//!
//! An edit can turn a careful file deletion into a careless one. So everything that the program
//! imports or calls has to be defined in the program or listed here. This check guards against
//! accidents, not against malicious code.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::analysis::program::Language;
use crate::runner::project::Project;
use crate::runner::syntax::{Function, ParsedSource, children, declared_names, field};

const HARMLESS_MODULES: &str = "\
    __future__ collections copy dataclasses enum functools heapq itertools math numpy operator pprint \
    random string sys time typing \
    java.io java.lang java.math java.text java.util \
    fs perf_hooks readline \
    algorithm array assert.h bits/stdc++.h bitset cassert chrono climits cmath conio.h cstdint cstdio \
    cstdlib cstring ctime deque functional iomanip iostream limits.h list malloc.h map math.h memory \
    numeric queue set sstream stack stdbool.h stdint.h stdio.h stdlib.h string string.h time.h tuple \
    unordered_map unordered_set utility vector";

/// These functions, methods and constructors only compute, read standard input, or print.
const HARMLESS_CALLS: &str = "\
    abs fabs labs min max pow sqrt floor ceil round divmod sum all any len range enumerate zip map filter \
    reversed sorted iter next int str bool float list tuple set frozenset dict bytearray bin chr ord repr \
    isinstance super deque defaultdict permutations combinations product copy deepcopy cache lru_cache \
    dataclass setrecursionlimit exit quit zeros ones full array arange bit_length bit_count \
    print pprint input println printf puts putchar scanf scanf_s getchar getch _getch fflush flush log \
    write readline readLine readFileSync createInterface question on close require prompt \
    append extend insert pop popleft add discard clear count index get put items keys values update \
    join split strip rstrip replace format sort reverse fill size length empty isEmpty contains \
    containsKey has delete push shift unshift peek top front back at begin end find erase resize assign \
    reserve push_back pop_back emplace_back make_pair swap iota next_permutation test reset substr \
    substring charAt setCharAt toCharArray toString valueOf trim repeat equals clone copyOf asList of \
    slice splice concat from every some forEach includes indexOf reduce stringify stream collect toList \
    addAll removeLast parseInt nextInt nextLine hasNextInt bitCount numberOfTrailingZeros clz32 log2 \
    atoi stoi to_string malloc calloc free memset memcpy strlen sizeof assert setw tie sync_with_stdio \
    __builtin_ctz __builtin_popcount time clock now perf_counter nanoTime currentTimeMillis \
    Array ArrayDeque ArrayList BufferedReader BufferedWriter HashMap HashSet InputStreamReader \
    LinkedList Map Number OutputStreamWriter Scanner Set Stack String StringBuilder StringTokenizer \
    Error ValueError vector string pair bitset char void";
/// `remove` is harmless as a method of a collection, but the C function `remove` deletes a file.
const HARMLESS_ONLY_AS_METHOD: &str = "remove";

/// A program that uses one of these names anywhere is not considered harmless. They can access
/// files or run text as code without a direct call, or they could be missed because the program
/// also defines a function with the same name.
const FORBIDDEN: &str = "\
    eval File Files FileWriter FileOutputStream Runtime ProcessBuilder \
    fstream ofstream filesystem system unlink rmdir unlinkSync rm rmSync promises";
const FORBIDDEN_IN_PYTHON: &str = "open exec __import__ getattr modules save savetxt tofile dump";

#[derive(Default)]
struct ProgramDefinedNames<'a> {
    modules: HashSet<&'a str>,
    functions: HashSet<&'a str>,
}

/// Returns the first imported or called name that is not known to be harmless.
pub fn first_name_not_known_harmless(project: &Project) -> Option<String> {
    let first = &project.files.first()?.syntax;
    let imported: Vec<ParsedSource> = project
        .imports
        .files
        .iter()
        .map(|(_, text)| ParsedSource::new(first.language, text))
        .collect();
    let files: Vec<&ParsedSource> =
        project.files.iter().map(|file| &file.syntax).chain(&imported).collect();

    let own_paths: Vec<String> =
        project.imports.files.iter().map(|(path, _)| path.display().to_string()).collect();
    let mut own = ProgramDefinedNames::default();
    own.modules.extend(own_paths.iter().flat_map(|path| path.split(['/', '\\', '.'])));
    for syntax in &files {
        own.functions.extend(syntax.nodes().flat_map(|node| defined_names(syntax, node)));
    }
    let mut all_nodes =
        files.iter().flat_map(|&syntax| syntax.nodes().map(move |node| (syntax, node)));
    all_nodes.find_map(|(syntax, node)| unknown_name_at(syntax, node, &own)).map(str::to_owned)
}

/// Returns the names of the functions, classes and macros that a node defines.
fn defined_names<'a>(syntax: &'a ParsedSource, node: Node<'a>) -> Vec<&'a str> {
    if let Some(function) = Function::from_node(syntax, node) {
        // Parameters count as defined names. If a parameter is called, it holds a function, and
        // that function is checked at the place where it is passed as an argument.
        let parameters = function.parameter_names().into_iter().map(|name| syntax.text_of(name));
        return function.name.into_iter().chain(parameters).collect();
    }
    if Function::is_class(node) {
        return vec![syntax.field_text(node, "name")];
    }
    let holds_lambda = field(node, "right").is_some_and(|value| value.kind() == "lambda");
    match node.kind() {
        "assignment" if holds_lambda => vec![syntax.field_text(node, "left")],
        "preproc_function_def" => vec![syntax.field_text(node, "name")],
        "declaration" => {
            declared_names(node).into_iter().map(|name| syntax.text_of(name)).collect()
        }
        _ => Vec::new(),
    }
}

fn unknown_name_at<'a>(
    syntax: &'a ParsedSource,
    node: Node<'a>,
    own: &ProgramDefinedNames,
) -> Option<&'a str> {
    let text = syntax.text_of(node);
    if node.kind().ends_with("identifier") {
        let is_python = syntax.language == Language::Python;
        let is_forbidden =
            is_listed(FORBIDDEN, text) || (is_python && is_listed(FORBIDDEN_IN_PYTHON, text));
        return if is_forbidden { Some(text) } else { None };
    }
    if let Some(module) =
        imported_modules(syntax, node).into_iter().find(|module| !is_known_module(module, own))
    {
        return Some(module);
    }
    let is_known_call =
        |name: &str| own.functions.contains(name) || is_listed(HARMLESS_CALLS, name);
    if node.kind() == "preproc_arg" {
        return calls_in_macro(text).find(|name| !is_known_call(name));
    }
    let name = called_name(syntax, node)?;
    let is_method = syntax.language != Language::C && text.contains(&format!(".{name}"));
    let is_known = is_known_call(name) || (is_method && name == HARMLESS_ONLY_AS_METHOD);
    if is_known { None } else { Some(name) }
}

/// Returns the name of the function that a node calls, without template or generic arguments.
fn called_name<'a>(syntax: &'a ParsedSource, node: Node<'a>) -> Option<&'a str> {
    syntax.callee_name(node)?;
    let called =
        ["function", "name", "constructor", "type"].iter().find_map(|name| field(node, name))?;
    // A function expression that is called directly is checked like any other code.
    if called.kind() == "parenthesized_expression" || Function::is_function(called) {
        return None;
    }
    let member = ["attribute", "property", "field"].iter().find_map(|name| field(called, name));
    syntax.text_of(member.unwrap_or(called)).split('<').next()?.rsplit(['.', ':']).next()
}

/// Returns the names that a macro calls. The grammar leaves a macro's body as unparsed text.
fn calls_in_macro(body: &str) -> impl Iterator<Item = &str> {
    let before_parentheses = body.split_inclusive('(').filter_map(|part| part.strip_suffix('('));
    before_parentheses
        .filter_map(|part| {
            part.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
        })
        .filter(|name| !["", "for", "if", "while"].contains(name))
}

/// Returns the modules, packages or headers that a node imports.
fn imported_modules<'a>(syntax: &'a ParsedSource, node: Node<'a>) -> Vec<&'a str> {
    let parts = match node.kind() {
        "import_statement" if syntax.language == Language::JavaScript => {
            Vec::from_iter(field(node, "source"))
        }
        "import_statement" => children(node)
            .into_iter()
            .map(|import| field(import, "name").unwrap_or(import))
            .collect(),
        "import_from_statement" => Vec::from_iter(field(node, "module_name")),
        "import_declaration" => children(node).into_iter().take(1).collect(),
        "preproc_include" => Vec::from_iter(field(node, "path")),
        _ => arguments_of_require_call(syntax, node),
    };
    let name =
        |part| syntax.text_of(part).trim_matches(['"', '\'', '<', '>']).trim_start_matches("node:");
    parts.into_iter().map(name).collect()
}

/// Returns the arguments of a call to JavaScript's `require`, or nothing for any other node.
fn arguments_of_require_call<'a>(syntax: &ParsedSource, node: Node<'a>) -> Vec<Node<'a>> {
    if syntax.callee_name(node) != Some("require") {
        return Vec::new();
    }
    field(node, "arguments").map(children).unwrap_or_default()
}

fn is_known_module(module: &str, own: &ProgramDefinedNames) -> bool {
    let is_within = |listed: &str| {
        module.strip_prefix(listed).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let first_part = module.split(['/', '.']).find(|part| !part.is_empty());
    HARMLESS_MODULES.split(' ').any(is_within)
        || first_part.is_none_or(|part| own.modules.contains(part))
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::analysis::program::Source;

    fn unknown_name_in(name: &str, text: &str) -> Option<String> {
        first_name_not_known_harmless(&Project::of(&Source::new(
            name.into(),
            Language::of(name.as_ref()),
            text.into(),
        )))
    }

    #[test]
    fn code_that_can_access_files_is_not_harmless() {
        for (name, text, unknown) in [
            ("a.py", "import os\nos.remove('x')", "os"),
            ("a.py", "import sys, shutil as s", "shutil"),
            ("a.py", "def f(os):\n    pass\nimport os", "os"),
            ("a.py", "from pathlib import Path", "pathlib"),
            ("a.py", "list(map(open, ['x'], ['w']))", "open"),
            ("a.py", "import numpy\ndef save(b):\n    numpy.save('x', b)", "save"),
            ("a.c", "int main() { remove(\"x\"); }", "remove"),
            ("a.c", "#define CLEAN(x) remove(x)\nint main() { CLEAN(\"x\"); }", "remove"),
            ("a.c", "int main() { fopen(\"x\", \"w\"); }", "fopen"),
            (
                "a.cpp",
                "#include <bits/stdc++.h>\nint main() { std::ofstream out(\"x\"); }",
                "ofstream",
            ),
            ("a.java", "class A { void f() { new java.io.File(\"x\").delete(); } }", "File"),
            (
                "a.java",
                "import java.io.*; class A { void f() { new PrintWriter(\"x\"); } }",
                "PrintWriter",
            ),
            ("a.js", "require('fs').writeFileSync('x', '')", "writeFileSync"),
            (
                "a.js",
                "const fs = require('fs'); fs['unlink' + 'Sync']('x')",
                "fs['unlink' + 'Sync']",
            ),
            ("a.js", "import { spawn } from 'node:child_process'", "child_process"),
        ] {
            assert_eq!(unknown_name_in(name, text).as_deref(), Some(unknown), "{text}");
        }
    }

    #[test]
    fn ordinary_searches_are_harmless() {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data");
        for entry in
            ["programs", "bugs"].iter().flat_map(|folder| data.join(folder).read_dir().unwrap())
        {
            let path = entry.unwrap().path();
            let text = std::fs::read_to_string(&path).unwrap();
            assert_eq!(unknown_name_in(&path.display().to_string(), &text), None, "{path:?}");
        }
    }
}
