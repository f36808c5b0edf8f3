//! Tests what the traces of the five languages contain.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::program_runner::ProgramRunner;
use super::*;
use crate::analysis::findings::TraceAnalysis;
use crate::analysis::help::Explanation;
use crate::analysis::program::{Language, Source, Verdict};
use crate::analysis::trace::{AccessedElement, Trace};
use nqueens_engine::Search;
use nqueens_engine::samples::algorithm_named;
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::{Lang, Message};

/// Builds a program. Returns `None` if its compiler is not installed.
fn task(name: &str, text: &str, n: usize) -> Option<ProgramRunner> {
    if !nqueens_testing::has_toolchain_for(name) {
        return None;
    }
    let source = Source::new(name.into(), Language::of(name.as_ref()), text.to_owned());
    let time_limit = Duration::from_secs(60);
    let options = RunOptions { time_limit, fix_budget: Duration::MAX, ..RunOptions::new(n) };
    let task = ProgramRunner::new(source, options, &StopToken::default());
    Some(task.map_err(|error| error.cause().text(Lang::default())).unwrap())
}

fn traced(name: &str, text: &str) -> Option<(Verdict, Result<TraceAnalysis, Message>)> {
    let task = task(name, text, 5)?;
    let judged = task.judge_requested_size().unwrap();
    let tracing = task.trace(&judged, |_, _| true);
    Some((
        judged.verdict,
        tracing.map(|tracing| TraceAnalysis::new(tracing, &task.options.hints, 5)),
    ))
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/traced").join(name),
    )
    .unwrap()
}

fn accessed_elements(trace: &Trace, is_write: bool) -> BTreeSet<String> {
    let used = AccessedElement::all_during(trace, 0..usize::MAX)
        .filter(|cell| cell.site.is_write == is_write);
    used.map(|cell| cell.text()).collect()
}

#[test]
fn lambdas_generators_threads_and_collections_give_the_whole_search() {
    for (name, queens, read, written) in [
        ("generator.py", "placed", &[][..], &[][..]),
        ("threads.py", "placed", &[], &[]),
        (
            "generator.js",
            "placed",
            &["4 in taken", "up[8]", "down[-4]"],
            &["0 in taken", "up[0]", "down[4]"],
        ),
        ("Threads.java", "placed", &[], &[]),
        ("lambda.cpp", "placed", &["taken[4]", "8 in up", "down[-4]"], &["taken[0]", "0 in up"]),
        ("heap.c", "board.cells", &["board.cells[3][4]"], &["board.cells[4][0]"]),
    ] {
        let Some((verdict, found)) = traced(name, &sample(name)) else { continue };
        let found = found.map_err(|why| why.text(Lang::default())).unwrap();
        let exploration = found.exploration.as_ref().expect(name);
        let seen = (
            verdict,
            &*exploration.queen_variable.name,
            exploration.accepted_attempts().count(),
            exploration.count_solutions(),
        );
        assert_eq!(seen, (Verdict::Right, queens, 53, 10), "{name}");
        for (expected, is_write) in [(read, false), (written, true)] {
            let all = accessed_elements(&found.tracing.trace, is_write);
            assert!(expected.iter().all(|&cell| all.contains(cell)), "{name}: {all:?}");
        }
    }
}

#[test]
fn a_yield_does_not_end_a_call() {
    for name in ["generator.py", "generator.js"] {
        let Some((_, Ok(found))) = traced(name, &sample(name)) else { continue };
        let calls = found.tracing.trace.calls.iter().filter(|call| &*call.function == "boards");
        assert_eq!(calls.map(|call| call.end.is_some()).collect::<Vec<_>>(), [true; 54], "{name}");
    }
}

#[test]
fn a_python_trace_records_which_elements_a_condition_read() {
    let text = "a, s = [[0, 1], [0, 0]], {3}\nif a[0][1] or a[1][1]:\n    a[1][0] = 2 in s or 7 in a\nprint(int(input()) * 2)\n";
    let Some((_, Ok(found))) = traced("a.py", text) else { return };
    assert_eq!(
        Vec::from_iter(accessed_elements(&found.tracing.trace, false)),
        ["2 in s", "a[0][1]"]
    );
    assert_eq!(Vec::from_iter(accessed_elements(&found.tracing.trace, true)), ["a[1][0]"]);
}

#[test]
fn an_index_out_of_bounds_is_recorded_and_a_large_valid_index_is_not() {
    let c = "int small[4], rest[400];\nint main() {\nrest[300] = 1;\nsmall[4] = 1;\nreturn 0;\n}";
    let java = "class A { public static void main(String[] a) { int[] small = new int[4];\nsmall[4] = 1; } }";
    for (name, text) in [("a.c", c), ("a.cpp", c), ("a.java", java)] {
        let Some((_, found)) = traced(name, text) else { continue };
        let trace = found.ok().unwrap().tracing.trace;
        let (cell, length) = AccessedElement::first_out_of_bounds(&trace, 5).unwrap();
        assert_eq!((&*cell.text(), length), ("small[4]", 4), "{name}");
    }
}

#[test]
fn a_recording_copy_that_fails_to_compile_or_changes_the_answer_gives_no_trace() {
    let clash =
        "#include <stdio.h>\nint nq_line;\nint main() { scanf(\"%d\", &nq_line); puts(\"10\"); }";
    let knows = "import sys\ninput()\nprint(9 if sys.gettrace() else 10, sys.argv[:0] or '')";
    for (name, text, why) in
        [("a.c", clash, "does not compile"), ("a.py", knows, "a different answer")]
    {
        let Some((verdict, found)) = traced(name, text) else { continue };
        assert_eq!(verdict, Verdict::Right);
        assert!(found.err().unwrap().text(Lang::default()).contains(why), "{name}");
    }
}

/// Regenerates the stored traces that the tests of the hints use.
#[test]
#[ignore = "it rewrites tests/data/traces"]
fn store_traces() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let stored = |name: &str, text: &str| {
        let task = task(name, text, 4).unwrap();
        let copy = task.tracing_build().unwrap();
        let (_, folder) =
            tracing::run_and_read_trace(copy, 4, tracing::TraceLimits::WHOLE_RUN, |lines, _| {
                lines < 1_500
            })
            .unwrap();
        let trace =
            std::fs::read_to_string(folder.scratch.root().join(tracing::TRACE_FILE_NAME)).unwrap();
        let lines = trace.split_inclusive('\n').take(1_500);
        copy.folder.trace_header.clone() + &lines.collect::<String>()
    };
    for name in crate::analysis::help::tests::CASES.map(|(name, ..)| name) {
        let text =
            std::fs::read_to_string(data.join("../../../../tests/data/bugs").join(name)).unwrap();
        std::fs::write(data.join(format!("traces/{name}.trace")), stored(name, &text)).unwrap();
    }
}

#[test]
fn a_crash_is_not_blamed_on_a_search_that_tests_only_full_boards() {
    let brute = Search::new(4, algorithm_named("brute"));
    let source = Listing::new(&brute, CodeLanguage::Python, Lang::default()).program_text(0);
    let Some(task) = task("a.py", &source.replace("print(", "missing("), 4) else { return };
    let judged = task.judge_requested_size().unwrap();
    assert_eq!(judged.verdict, Verdict::Crashed);
    let boards = hints::run_small_boards(&task, &judged);
    let findings = task.trace_first_lines(&judged, usize::MAX, &StopToken::default()).unwrap();
    let mistake = Explanation::new(&findings, &judged, &boards, None).mistake.unwrap();
    let text = mistake.text(&findings, None).text(Lang::default());
    assert!(text.contains("stops here with this error: NameError"), "{text}");
}
