//! These tests compile and run every code listing, and compare its output with that of `solve`. A
//! language is skipped if its compiler is missing, unless `NQUEENS_REQUIRE_COMPILERS` is set, as it
//! is in CI.

use super::listing_builder::{CompiledListings, Warnings, python_command};
use super::programs::has_toolchain_for;
use super::*;

const SEARCHES: [&str; 13] = [
    "--algorithm flags",
    "--algorithm rooks",
    "--algorithm brute",
    "--algorithm scan",
    "--algorithm bitmask",
    "--algorithm greedy",
    "--algorithm promising",
    "--algorithm forward",
    "--algorithm mrv",
    "--bug last-row",
    "--bug no-undo",
    "--bug abs-index",
    "--bug one-diagonal",
];

fn assert_listings_match_solve(code: &str, file: &str) {
    if !has_toolchain_for(file) {
        return;
    }
    let searches: Vec<&str> = sample_cases(SEARCHES, 6).collect();
    let listings: Vec<String> =
        searches.iter().map(|search| run(&format!("code {search} --code {code}"))).collect();
    let compiled = CompiledListings::new(code, &listings, Warnings::Denied);
    for (index, search) in searches.into_iter().enumerate() {
        let is_slow = search.contains("brute") || search.contains("rooks");
        let largest = if is_slow { 6 } else { 8 };
        for n in [1, 5, largest] {
            let solved = run(&format!("solve {n} {search}"));
            assert_eq!(compiled.run_listing(index, n), solved, "{code} {search} {n}");
        }
    }
}

#[test]
fn java_listings_print_what_solve_prints() {
    assert_listings_match_solve("java", "a.java");
}

#[test]
fn cpp_listings_print_what_solve_prints() {
    assert_listings_match_solve("cpp", "a.cpp");
}

#[test]
fn python_listings_print_what_solve_prints() {
    assert_listings_match_solve("python", "a.py");
}

/// Each row holds an algorithm and the lines that `--without` removes from it. The rows cover every
/// removable line by itself, and some combinations.
const REMOVED_LINES: [(&str, &str); 18] = [
    ("flags", "test-straight"),
    ("flags", "test-rising"),
    ("flags", "test-falling"),
    ("flags", "choose"),
    ("flags", "place"),
    ("flags", "undo"),
    ("flags", "mark-straight"),
    ("flags", "mark-rising"),
    ("flags", "mark-falling"),
    ("flags", "test-straight undo mark-falling"),
    ("flags", "mark-straight mark-rising mark-falling"),
    ("promising", "choose"),
    ("promising", "test-square"),
    ("promising", "test-same"),
    ("promising", "test-gap"),
    ("promising", "choose test-same"),
    ("promising", "choose test-square"),
    ("promising", "test-same test-gap"),
];

fn removed_line_options() -> impl Iterator<Item = String> {
    sample_cases(REMOVED_LINES, 11).map(|(algorithm, lines)| {
        format!("--algorithm {algorithm} --without {}", lines.replace(' ', " --without "))
    })
}

#[test]
fn a_listing_with_removed_lines_prints_what_solve_prints() {
    for (code, file) in [("python", "a.py"), ("cpp", "a.cpp"), ("java", "a.java")] {
        if !has_toolchain_for(file) {
            continue;
        }
        let without_comments = |search: String| {
            let listing = run(&format!("code {search} --code {code}"));
            let lines =
                listing.lines().flat_map(|line| line.split(" # ").next()?.split(" // ").next());
            Vec::from_iter(lines).join("\n")
        };
        let listings: Vec<String> = removed_line_options().map(without_comments).collect();
        let compiled = CompiledListings::new(code, &listings, Warnings::Allowed);
        for (index, search) in removed_line_options().enumerate() {
            let printed = compiled.run_listing(index, 5);
            assert_eq!(printed, run(&format!("solve 5 {search}")), "{code} {search}");
            assert_ne!(printed, run("solve 5"), "{code} {search}");
        }
    }
}

#[test]
fn the_no_undo_and_one_diagonal_bugs_are_the_same_as_removing_a_line() {
    for (bug, line) in [("no-undo", "undo"), ("one-diagonal", "test-falling")] {
        for command in ["trace 6 --format jsonl", "solve 8", "stats 7 --format csv"] {
            let without = run(&format!("{command} --without {line}"));
            assert_eq!(run(&format!("{command} --bug {bug}")), without, "{command} {bug}");
        }
    }
    assert_args_rejected("solve 4 --without undo --bug last-row", "cannot be used together");
    assert_args_rejected("solve 4 --without undo --algorithm promising", "test-same");
    assert_args_rejected("solve 4 --without undo --algorithm scan", "`scan`");
}

/// Runs `trace --lines`, and returns the kind, function, line number and depth of each record.
fn traced_lines(args: &str) -> Vec<(String, String, u64, u64)> {
    let record = |line: &str| {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let fields = ["kind", "function", "line", "depth"].map(|name| record[name].clone());
        serde_json::from_value(fields.to_vec().into()).unwrap()
    };
    run(&format!("trace {args} --lines --format jsonl")).lines().map(record).collect()
}

#[test]
fn traced_lines_match_pythons_own_tracer() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tracer.py"), include_str!("../data/settrace.py")).unwrap();
    for search in sample_cases(SEARCHES, 6).map(String::from).chain(removed_line_options()) {
        let listing = run(&format!("code {search} --code python"));
        // Python traces the `pass` statement that fills an emptied block, but `trace --lines` does
        // not, so such listings are skipped.
        if listing.contains("pass  #") {
            continue;
        }
        std::fs::write(folder.path().join("main.py"), listing).unwrap();
        for n in [1, 2, 4, 5] {
            let mut python = python_command();
            python.args(["tracer.py", "main.py"]).current_dir(folder.path());
            let printed = python.write_stdin(format!("{n}\n")).unwrap().stdout;
            let reported: Vec<(String, String, u64, u64)> =
                serde_json::from_slice(&printed).unwrap();
            let ours = traced_lines(&format!("{n} {search} --code python"));
            let difference = ours.iter().zip(&reported).enumerate().find(|(_, (a, b))| a != b);
            assert_eq!((difference, ours.len()), (None, reported.len()), "{search} {n}");
        }
    }
}

#[test]
fn java_and_cpp_traces_have_the_same_calls_lines_and_returns_as_python() {
    for search in SEARCHES {
        let shape = |code: &str| {
            let lines = traced_lines(&format!("4 {search} --code {code}"));
            lines.into_iter().map(|(kind, _, _, depth)| (kind, depth)).collect::<Vec<_>>()
        };
        assert!(shape("java") == shape("python") && shape("cpp") == shape("python"), "{search}");
    }
}

#[test]
fn a_line_trace_describes_a_function_return() {
    let trace = run("trace 8 --from 24 --limit 1 --lines");
    assert!(trace.contains("`i` has reached 8, so the loop ends."), "{trace}");
    assert!(
        trace.contains("`set(5)` returns to line 29 of `set(4)`, where `i` is still 3."),
        "{trace}"
    );
    let second = run("trace 8 --from 24 --limit 1 --lines --format jsonl");
    let record = r#"{"step":23,"kind":"return","function":"set","line":32,"depth":6}"#;
    assert_eq!(second.lines().nth(1), Some(record));
}

#[test]
fn with_base_1_a_line_says_why_its_variable_and_its_square_differ() {
    let trace =
        |base| run(&format!("trace 4 --algorithm promising --limit 1 --lines --base {base}"));
    let expected = "`col` is 0, so the loop tries row 1, column 1. The code counts from 0";
    assert!(trace(1).contains(expected), "{}", trace(1));
    assert!(!trace(0).contains("counts from"), "{}", trace(0));
}
