//! Compiles many C or C++ candidates into one executable. Each candidate gets its own namespace in
//! C++, or its own suffix on every global name in C.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;
use tree_sitter::Node;

use super::runner::{BatchRunner, CandidateOutcome, OnOutcome};
use crate::analysis::program::{Language, RunResult, Termination};
use crate::runner::build::BuiltProgram;
use crate::runner::build_folder::BuildFolder;
use crate::runner::error::BuildError;
use crate::runner::fixing::candidate::CandidateFix;
use crate::runner::input::EntryFunction;
use crate::runner::languages::native::{build_with_source_text, main_return_type_edits};
use crate::runner::plan::BuildPurpose;
use crate::runner::running::run_with_env_and_stop_check;
use crate::runner::syntax::{Function, ParsedSource, children, declared_names, descendants, field};

/// The first batch is small, so that the likeliest candidates do not wait for many others to
/// compile.
const FIRST_BATCH_SIZE: usize = 60;
const MAX_BATCH_SIZE: usize = 240;
const PARALLEL_RUNS: usize = 12;
/// Each build attempt leaves out the candidates that had compile errors in the previous attempt.
const MAX_BUILD_ATTEMPTS: usize = 6;
const TIME_LIMIT: Duration = Duration::from_secs(2);
const ITERATION_LIMIT_ERROR: &str = "Error: out of turns";
/// Compiler messages name a candidate by this prefix, followed by the candidate's index.
const FILE_LABEL: &str = "nqueens-edit-";

/// Returns the number of outcomes that were reported, or `None` if the callback asked to stop.
pub fn run_candidates(
    runner: &BatchRunner,
    candidates: &[CandidateFix],
    on_outcome: OnOutcome,
) -> Option<usize> {
    let mut done = 0;
    let mut size = FIRST_BATCH_SIZE;
    while done < candidates.len() {
        let starts = (done..candidates.len()).step_by(size).take(runner.worker_count());
        let batches: Vec<Range<usize>> =
            starts.map(|start| start..candidates.len().min(start + size)).collect();
        let built: Vec<_> =
            batches.into_par_iter().map(|range| Batch::new(runner, candidates, range)).collect();
        for batch in built {
            let Some(batch) = batch else { return Some(done) };
            for chunk in Vec::from_iter(batch.indices.clone()).chunks(PARALLEL_RUNS) {
                let outcomes: Vec<_> =
                    chunk.par_iter().map(|&index| batch.run_one(runner, index)).collect();
                for outcome in outcomes {
                    let Some(outcome) = outcome else { return Some(done) };
                    if !on_outcome(done, outcome) {
                        return None;
                    }
                    done += 1;
                }
            }
        }
        size = MAX_BATCH_SIZE.min(2 * size);
    }
    Some(done)
}

struct Batch {
    indices: Range<usize>,
    /// The indices of the candidates that compiled without errors.
    members: Vec<usize>,
    build: BuiltProgram,
}

impl Batch {
    /// Builds a batch. Returns `None` if the candidates cannot be compiled together.
    fn new(
        runner: &BatchRunner,
        candidates: &[CandidateFix],
        indices: Range<usize>,
    ) -> Option<Batch> {
        let mut members: Vec<usize> = indices.clone().collect();
        Some(Batch { build: build_batch(runner, candidates, &mut members)?, members, indices })
    }

    /// Runs one candidate of the batch. Returns `None` if the run was stopped.
    fn run_one(&self, runner: &BatchRunner, index: usize) -> Option<CandidateOutcome> {
        let Ok(position) = self.members.binary_search(&index) else {
            return Some(CandidateOutcome::CompileError);
        };
        let chosen = [("NQUEENS_EDIT", position.to_string())];
        let prints_too_much = |bytes| bytes > runner.max_output_bytes();
        Some(
            match run_with_env_and_stop_check(
                &self.build,
                runner.n,
                TIME_LIMIT,
                &chosen,
                &prints_too_much,
            )
            .ok()?
            {
                RunResult { crash: Some(cause), .. } if cause.contains(ITERATION_LIMIT_ERROR) => {
                    CandidateOutcome::Unfinished
                }
                RunResult { ending: Termination::InfiniteLoop, .. } => CandidateOutcome::Unfinished,
                RunResult { crash: None, ending: Termination::Exited, output, .. } => {
                    CandidateOutcome::Printed(output)
                }
                _ => CandidateOutcome::Crashed,
            },
        )
    }
}

fn build_batch(
    runner: &BatchRunner,
    candidates: &[CandidateFix],
    members: &mut Vec<usize>,
) -> Option<BuiltProgram> {
    let plan = runner.plan;
    let entry = plan.input.entry.clone().map(|entry| EntryFunction {
        classes: Vec::new(),
        name: "nqueens_chosen".into(),
        ..entry
    });
    for _ in 0..MAX_BUILD_ATTEMPTS {
        let mut folder = BuildFolder::new(plan, runner.stop).ok()?;
        match build_with_source_text(
            plan,
            &mut folder,
            BuildPurpose::Judging,
            combine_sources(runner, candidates, members),
            entry.as_ref(),
        ) {
            Ok(command) => {
                return Some(BuiltProgram {
                    plan: plan.clone(),
                    input_method: runner.way.clone(),
                    folder,
                    command,
                });
            }
            Err(BuildError::Setup(_)) => return None,
            Err(BuildError::Compile(_)) => {}
        }
        let failing = candidates_with_compile_errors(&folder.compiler_messages);
        let before = members.len();
        members.retain(|index| !failing.contains(index));
        if members.is_empty() || members.len() == before {
            return None;
        }
    }
    None
}

/// Returns the indices of the candidates that have compile errors. For an error inside a library
/// template, only the line about the instantiation names the candidate.
fn candidates_with_compile_errors(messages: &str) -> BTreeSet<usize> {
    let is_error = |line: &&str| {
        ["error", "required from", "requested here"].iter().any(|phrase| line.contains(phrase))
    };
    let index = |line: &str| line.strip_prefix(FILE_LABEL)?.split(':').next()?.parse().ok();
    messages.lines().filter(is_error).filter_map(index).collect()
}

/// Returns one source file that contains every member of a batch, and runs the member that the
/// environment variable NQUEENS_EDIT selects.
fn combine_sources(runner: &BatchRunner, candidates: &[CandidateFix], members: &[usize]) -> String {
    let syntax = runner.syntax;
    let is_c = syntax.language == Language::C;
    let includes =
        children(syntax.root()).into_iter().filter(|node| node.kind() == "preproc_include");
    let mut text: String =
        includes.map(|include| format!("{}\n", syntax.text_of(include))).collect();
    let _ = writeln!(
        text,
        "#include <stdio.h>\n#include <stdlib.h>\nstatic long long nqueens_turns = {};\n\
         static int nqueens_turn(void) {{ if (--nqueens_turns < 0) {{ fputs(\"{ITERATION_LIMIT_ERROR}\", stderr); _Exit(1); }} return 1; }}\n\
         #define NQUEENS_EDIT atoi(getenv(\"NQUEENS_EDIT\"))\n#undef main",
        runner.max_iterations
    );
    let names = if is_c { file_scope_names(syntax) } else { BTreeSet::new() };
    let main_edits = main_return_type_edits(syntax);
    let macros = syntax
        .nodes()
        .filter(|node| ["preproc_def", "preproc_function_def"].contains(&node.kind()));
    let undefs: String = macros
        .map(|definition| syntax.field_text(definition, "name"))
        .chain(names.iter().copied())
        .map(|name| format!("#undef {name}\n"))
        .collect();
    for &index in members {
        let source = runner
            .guards
            .wrap(&candidates[index].edits)
            .followed_by(&main_edits)
            .apply(&syntax.text);
        let open: String = if is_c {
            names.iter().map(|name| format!("#define {name} {name}_edit{index}\n")).collect()
        } else {
            format!("namespace edit{index} {{\n")
        };
        let close = if is_c { "" } else { "}" };
        // The compiler reports an error in a renamed identifier at the `#define` that renames it.
        // So the `#line` directive that names the candidate has to come before the `#define` lines.
        let _ = write!(text, "#line 1 \"{FILE_LABEL}{index}\"\n{open}{source}\n{close}\n{undefs}");
    }
    text + "#line 1 \"nqueens-choice\"\n" + &dispatch_code(runner, members)
}

/// Returns the code that calls the entry function of the selected member of a batch.
fn dispatch_code(runner: &BatchRunner, members: &[usize]) -> String {
    let entry = runner.plan.input.entry.as_ref();
    let method = entry.map_or("main", |entry| &entry.name);
    let is_c = runner.syntax.language == Language::C;
    let function = |index: &usize| {
        if is_c { format!("{method}_edit{index}") } else { format!("edit{index}::{method}") }
    };
    let table = |pointer_type: &str| -> String {
        members.iter().map(|index| format!("({pointer_type}) {}, ", function(index))).collect()
    };
    let Some(entry) = entry else {
        return format!(
            "typedef int (*nqueens_main)(int, char **);\nstatic nqueens_main nqueens_all[] = {{ {} }};\n\
             int main(int count, char **given) {{ return nqueens_all[NQUEENS_EDIT](count, given); }}\n",
            table("nqueens_main")
        );
    };
    if entry.classes.is_empty() {
        let pointer_type = format!("__typeof__(&{})", function(&members[0]));
        return format!(
            "static {pointer_type} nqueens_all[] = {{ {} }};\n#define nqueens_chosen nqueens_all[NQUEENS_EDIT]\n",
            table(&pointer_type)
        );
    }
    let class = entry.classes.join("::");
    let case = |(position, index)| {
        format!("case {position}: {{ static edit{index}::{class} it; return it.{method}(n); }}\n")
    };
    let cases: String = members.iter().enumerate().map(case).collect();
    format!("auto nqueens_chosen(int n) {{ switch (NQUEENS_EDIT) {{\n{cases}}} _Exit(1); }}\n")
}

/// Returns the names of the functions, variables, types and enum constants that a C file defines at
/// file scope.
fn file_scope_names(syntax: &ParsedSource) -> BTreeSet<&str> {
    let mut names: BTreeSet<&str> =
        Function::find_all(syntax).iter().filter_map(|function| function.name).collect();
    for node in children(syntax.root()).into_iter().filter(|&node| !Function::is_function(node)) {
        if node.kind() == "declaration" && !syntax.text_of(node).starts_with("extern") {
            names.extend(declared_names(node).into_iter().map(|name| syntax.text_of(name)));
        }
        let defined = descendants(node).filter(|&name| defines_type_or_enum_constant(name));
        names.extend(defined.map(|name| syntax.text_of(name)));
    }
    names
}

fn defines_type_or_enum_constant(name: Node) -> bool {
    let Some(parent) = name.parent() else { return false };
    if name.kind() != "type_identifier" {
        return parent.kind() == "enumerator" && parent.child(0) == Some(name);
    }
    match parent.kind() {
        "struct_specifier" | "enum_specifier" | "union_specifier" => {
            field(parent, "body").is_some()
        }
        _ => field(parent, "type") != Some(name),
    }
}
