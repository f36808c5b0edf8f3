//! Edits of C and C++, many to an executable. Each has a namespace, or in C a suffix, of its own.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;

use super::runner::{Hear, Sieve, Sifted};
use crate::analysis::program::{Ending, Language, Ran};
use crate::runner::asking::Driven;
use crate::runner::build::Build;
use crate::runner::error::BuildError;
use crate::runner::fixing::candidate::Candidate;
use crate::runner::folder::Folder;
use crate::runner::languages::native::{build_text, standard_main};
use crate::runner::plan::BuildFor;
use crate::runner::running::run_with;
use crate::runner::syntax::{Function, Syntax, children, declared, descendants};

/// The likeliest edits are not kept waiting for many others.
const FIRST_BATCH: usize = 60;
const LARGEST_BATCH: usize = 240;
const RUN_AT_ONCE: usize = 12;
/// Each build leaves out the edits that the last had errors in.
const MOST_BUILDS: usize = 6;
const TIME_LIMIT: Duration = Duration::from_secs(2);
const OUT_OF_TURNS: &str = "Error: out of turns";
/// What the compiler's messages call an edit, before its index.
const LABEL: &str = "nqueens-edit-";

/// Returns how many were heard of, or `None` if no more are wanted.
pub fn sift(sieve: &Sieve, all: &[Candidate], hear: Hear) -> Option<usize> {
    let (mut done, mut size) = (0, FIRST_BATCH);
    while done < all.len() {
        let starts = (done..all.len()).step_by(size).take(sieve.workers());
        let batches: Vec<Range<usize>> =
            starts.map(|start| start..all.len().min(start + size)).collect();
        let built: Vec<_> = batches.into_par_iter().map(|it| Batch::new(sieve, all, it)).collect();
        for batch in built {
            let Some(batch) = batch else { return Some(done) };
            for some in Vec::from_iter(batch.indices.clone()).chunks(RUN_AT_ONCE) {
                let sifted: Vec<_> = some.par_iter().map(|&it| batch.sift(sieve, it)).collect();
                for sifted in sifted {
                    let Some(sifted) = sifted else { return Some(done) };
                    hear(done, sifted).then_some(())?;
                    done += 1;
                }
            }
        }
        size = LARGEST_BATCH.min(2 * size);
    }
    Some(done)
}

struct Batch {
    indices: Range<usize>,
    /// Those that had no errors.
    members: Vec<usize>,
    build: Build,
}

impl Batch {
    /// `None` if they cannot be built together.
    fn new(sieve: &Sieve, all: &[Candidate], indices: Range<usize>) -> Option<Batch> {
        let mut members: Vec<usize> = indices.clone().collect();
        Some(Batch { build: build(sieve, all, &mut members)?, members, indices })
    }

    /// `None` if it was stopped.
    fn sift(&self, sieve: &Sieve, index: usize) -> Option<Sifted> {
        let Ok(place) = self.members.binary_search(&index) else { return Some(Sifted::Unbuilt) };
        let chosen = [("NQUEENS_EDIT", place.to_string())];
        let floods = |bytes| bytes > sieve.most_bytes();
        Some(match run_with(&self.build, sieve.n, TIME_LIMIT, &chosen, &floods).ok()? {
            Ran { crash: Some(cause), .. } if cause.contains(OUT_OF_TURNS) => Sifted::Unfinished,
            Ran { ending: Ending::Endless, .. } => Sifted::Unfinished,
            Ran { crash: None, ending: Ending::ByItself, output, .. } => Sifted::Printed(output),
            _ => Sifted::Crashed,
        })
    }
}

fn build(sieve: &Sieve, all: &[Candidate], members: &mut Vec<usize>) -> Option<Build> {
    let plan = sieve.plan;
    let entry = plan.asking.entry.clone().map(|entry| Driven {
        classes: Vec::new(),
        name: "nqueens_chosen".into(),
        ..entry
    });
    for _ in 0..MOST_BUILDS {
        let mut folder = Folder::new(plan, sieve.stop).ok()?;
        match build_text(
            plan,
            &mut folder,
            BuildFor::Judging,
            together(sieve, all, members),
            entry.as_ref(),
        ) {
            Ok(command) => {
                return Some(Build { plan: plan.clone(), way: sieve.way.clone(), folder, command });
            }
            Err(BuildError::Setup(_)) => return None,
            Err(BuildError::Unbuilt(_)) => {}
        }
        let (at_fault, before) = (at_fault(&folder.compiler_messages), members.len());
        members.retain(|index| !at_fault.contains(index));
        if members.is_empty() || members.len() == before {
            return None;
        }
    }
    None
}

/// An error in a library's template names the edit only as where that was asked for.
fn at_fault(complaints: &str) -> BTreeSet<usize> {
    let blames = |line: &&str| {
        ["error", "required from", "requested here"].iter().any(|it| line.contains(it))
    };
    let index = |line: &str| line.strip_prefix(LABEL)?.split(':').next()?.parse().ok();
    complaints.lines().filter(blames).filter_map(index).collect()
}

fn together(sieve: &Sieve, all: &[Candidate], members: &[usize]) -> String {
    let (syntax, entry) = (sieve.syntax, sieve.plan.asking.entry.as_ref());
    let is_c = syntax.language == Language::C;
    let includes = children(syntax.root()).into_iter().filter(|it| it.kind() == "preproc_include");
    let mut text: String = includes.map(|it| format!("{}\n", syntax.of(it))).collect();
    let _ = writeln!(
        text,
        "#include <stdio.h>\n#include <stdlib.h>\nstatic long long nqueens_turns = {};\n\
         static int nqueens_turn(void) {{ if (--nqueens_turns < 0) {{ fputs(\"{OUT_OF_TURNS}\", stderr); _Exit(1); }} return 1; }}\n\
         #define NQUEENS_EDIT atoi(getenv(\"NQUEENS_EDIT\"))\n#undef main",
        sieve.turns
    );
    let (names, main) =
        (if is_c { outer_names(syntax) } else { BTreeSet::new() }, standard_main(syntax));
    let macros =
        syntax.nodes().filter(|it| ["preproc_def", "preproc_function_def"].contains(&it.kind()));
    let undefined: String = macros
        .map(|it| syntax.of_field(it, "name"))
        .chain(names.iter().copied())
        .map(|name| format!("#undef {name}\n"))
        .collect();
    for &index in members {
        let own = sieve.guards.around(&all[index].edits).then(&main).apply(&syntax.text);
        let renamed: String =
            names.iter().map(|name| format!("#define {name} {name}_edit{index}\n")).collect();
        let [open, close] = if is_c {
            [renamed, String::new()]
        } else {
            [format!("namespace edit{index} {{\n"), "}".into()]
        };
        // An error in a name is reported where its macro is defined, so the label comes first.
        let _ = write!(text, "#line 1 \"{LABEL}{index}\"\n{open}{own}\n{close}\n{undefined}");
    }
    let method = entry.map_or("main", |entry| &entry.name);
    let function = |index: &usize| {
        if is_c { format!("{method}_edit{index}") } else { format!("edit{index}::{method}") }
    };
    let table = |kind: &str| {
        members.iter().map(|index| format!("({kind}) {}, ", function(index))).collect::<String>()
    };
    let kind = format!("__typeof__(&{})", function(&members[0]));
    text + "#line 1 \"nqueens-choice\"\n"
        + &match entry {
            None => format!(
                "typedef int (*nqueens_main)(int, char **);\nstatic nqueens_main nqueens_all[] = {{ {} }};\n\
             int main(int count, char **given) {{ return nqueens_all[NQUEENS_EDIT](count, given); }}\n",
                table("nqueens_main")
            ),
            Some(entry) if entry.classes.is_empty() => format!(
                "static {kind} nqueens_all[] = {{ {} }};\n#define nqueens_chosen nqueens_all[NQUEENS_EDIT]\n",
                table(&kind)
            ),
            Some(entry) => {
                let class = entry.classes.join("::");
                let case = |(place, index)| {
                    format!(
                        "case {place}: {{ static edit{index}::{class} it; return it.{method}(n); }}\n"
                    )
                };
                let cases: String = members.iter().enumerate().map(case).collect();
                format!(
                    "auto nqueens_chosen(int n) {{ switch (NQUEENS_EDIT) {{\n{cases}}} _Exit(1); }}\n"
                )
            }
        }
}

/// What a file of C defines outside its functions.
fn outer_names(syntax: &Syntax) -> BTreeSet<&str> {
    let mut names: BTreeSet<&str> = Function::all(syntax).iter().filter_map(|it| it.name).collect();
    for node in children(syntax.root()).into_iter().filter(|&it| !Function::is(it)) {
        if node.kind() == "declaration" && !syntax.of(node).starts_with("extern") {
            names.extend(declared(node).into_iter().map(|name| syntax.of(name)));
        }
        let is_defined = |it: &tree_sitter::Node| match it.kind() {
            "type_identifier" => it.parent().is_some_and(|outer| match outer.kind() {
                "struct_specifier" | "enum_specifier" | "union_specifier" => {
                    outer.child_by_field_name("body").is_some()
                }
                _ => outer.child_by_field_name("type") != Some(*it),
            }),
            _ => it
                .parent()
                .is_some_and(|outer| outer.kind() == "enumerator" && outer.child(0) == Some(*it)),
        };
        names.extend(descendants(node).filter(is_defined).map(|name| syntax.of(name)));
    }
    names
}
