//! Tests of `run --report` on programs in the styles that students write.

use serde_json::json;

use super::programs::{TempFolder, has_toolchain_for, read_sample_program};
use super::*;

/// Each row holds a sample program, the variable that stores its queens, and the number of queens
/// that it places for N=4.
const SAMPLE_PROGRAMS: [(&str, &str, u64); 17] = [
    ("loop_test.py", "cols", 16),
    ("on_entry.c", "col", 16),
    ("first_only.py", "board", 8),
    ("last_in_else.java", "i", 16),
    ("sets_solution.py", "c", 16),
    ("counters.py", "x", 16),
    ("bitmask.c", "bit", 16),
    ("swaps.py", "order", 16),
    ("caller_first.py", "queens", 16),
    ("grid_solution.cpp", "board", 16),
    ("list_solution.java", "placed", 16),
    ("caller_first.c", "place", 16),
    ("callee_marks.py", "x", 16),
    ("caller_marks.py", "col", 16),
    ("iterative.c", "x", 16),
    ("iterative.py", "queens", 16),
    ("callbacks.js", "cols", 16),
];

#[test]
fn every_sample_program_is_correct_and_its_queen_variable_is_found() {
    for (name, queens, placed) in sample_runnable_programs(SAMPLE_PROGRAMS, |(name, ..)| name) {
        let folder = TempFolder::with_files(&[(name, &read_sample_program(name))]);
        let report = folder.json_report(&format!("4 {name}"), 0);
        let found = ["verdict", "queens", "placed", "mistake"].map(|key| report[key].clone());
        assert_eq!(found, [json!("right"), json!(queens), json!(placed), json!(null)], "{name}");
        folder.assert_no_temp_files();
    }
}

#[test]
fn a_correct_program_also_passes_on_the_smallest_boards() {
    let names = SAMPLE_PROGRAMS
        .map(|(name, ..)| name)
        .into_iter()
        .filter(|name| name.ends_with(".py") && has_toolchain_for(name));
    for name in sample_cases(names, 4) {
        stdout_of(
            &mut TempFolder::with_files(&[(name, &read_sample_program(name))])
                .nqueens(&format!("grade 1-5 {name}")),
            0,
        );
    }
}

#[test]
fn running_a_listing_gives_the_same_placements_and_mistakes_as_its_algorithm() {
    let algorithms = ["brute", "flags", "scan", "bitmask", "promising", "forward", "mrv"];
    let bugs =
        ["last-row", "no-undo", "abs-index", "one-diagonal"].map(|bug| format!("--bug {bug}"));
    let searches = algorithms.map(|name| format!("--algorithm {name}")).into_iter().chain(bugs);
    let mut cases: Vec<_> = searches.map(|search| (search, "python", "a.py")).collect();
    cases.extend(
        [("java", "a.java"), ("cpp", "a.cpp")]
            .map(|(code, name)| ("--bug no-undo".to_owned(), code, name)),
    );
    for (search, code, name) in sample_cases(cases, 4).filter(|(.., name)| has_toolchain_for(name))
    {
        let n = if search.contains("brute") || search.contains("no-undo") { 4 } else { 5 };
        let steps = run(&format!("trace {n} {search} --format jsonl"));
        let has_bug = search.contains("bug");
        let folder =
            TempFolder::with_files(&[(name, &run(&format!("code {search} --code {code}")))]);
        let status = if has_bug { 1 } else { 0 };
        let report = folder.json_report(&format!("{n} {name}"), status);
        assert_eq!(report["placed"], steps.matches("\"place\"").count(), "{search} {code}");
        if has_bug {
            // Both `run` and `replay` must name the square that was wrongly accepted or wrongly
            // skipped.
            let finding = stdout_of(nqueens(&format!("replay {n} --report")).write_stdin(steps), 1);
            let square = regex_lite::Regex::new(r"ow \d, column \d")
                .unwrap()
                .find(&finding)
                .unwrap()
                .as_str();
            assert!(
                report["mistake"]["text"].as_str().unwrap().contains(square),
                "{finding} {report}"
            );
        }
    }
}

#[test]
fn a_program_with_a_hard_coded_n_is_judged_for_that_n() {
    if has_toolchain_for("a.py") {
        let correct = read_sample_program("loop_test.py").replace("int(input())", "5");
        let folder = TempFolder::with_files(&[
            ("a.py", &correct),
            (
                "b.py",
                &format!("limit = 10**6 + 10\n{}", correct.replace("range(n)", "range(n - 1)")),
            ),
        ]);
        let report = folder.json_report("6 a.py", 0);
        assert_eq!([&report["built_in"], &report["placed"]], [5, 53]);
        assert_eq!(folder.json_report("6 b.py", 1)["fix"]["checked"], json!([5]));
    }
}

#[test]
fn the_queens_option_selects_the_queen_variable() {
    if has_toolchain_for("a.py") {
        let folder = TempFolder::with_files(&[("a.py", &read_sample_program("loop_test.py"))]);
        assert_eq!(folder.json_report("4 a.py --queens col", 0)["queens"], "col");
        assert_eq!(folder.json_report("4 a.py --queens found", 0)["queens"], json!(null));
        assert_command_rejected(
            &mut folder.nqueens("run 4 a.py --report --queens nobody"),
            "nobody",
        );
    }
}

#[test]
fn local_variables_are_traced_in_a_cpp_class_that_has_no_main() {
    if has_toolchain_for("a.cpp") {
        let folder =
            TempFolder::with_files(&[("a.cpp", &read_sample_program("grid_solution.cpp"))]);
        assert_eq!(folder.json_report("4 a.cpp --queens col", 0)["placed"], 16);
    }
}

#[test]
fn a_correct_program_is_timed_and_a_faster_algorithm_is_suggested() {
    if has_toolchain_for("a.py") {
        let report = stdout_of(
            &mut TempFolder::with_files(&[("a.py", &read_sample_program("loop_test.py"))])
                .nqueens("run 5 a.py --report"),
            0,
        );
        assert!(
            report.contains("N=14 would take roughly")
                && report.ends_with("nqueens compare 8 promising flags\n"),
            "{report}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_executable_gets_its_verdict_and_a_suggestion_to_use_replay() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempFolder::with_files(&[("a", "#!/bin/sh\necho 8")]);
    std::fs::set_permissions(folder.path("a"), PermissionsExt::from_mode(0o755)).unwrap();
    let report = stdout_of(&mut folder.nqueens("run 6 a"), 1);
    assert!(
        report.starts_with("wrong: expected 4 solutions, but the program printed a count of 8")
            && report.contains("nqueens replay"),
        "{report}"
    );
}

#[test]
fn a_program_that_cannot_be_run_is_rejected_with_the_reason() {
    let folder = TempFolder::with_files(&[
        ("a.txt", "92"),
        ("a.java", "class A {}"),
        ("empty/notes.md", ""),
    ]);
    assert_command_rejected(&mut folder.nqueens("run 4 missing.py"), "missing.py");
    assert_command_rejected(&mut folder.nqueens("run 4 a.txt"), ".java");
    assert_command_rejected(&mut folder.nqueens("grade 4 empty"), "no program");
    assert_command_rejected(
        folder.nqueens("run 4 a.java --report").env("PATH", ""),
        "needs `javac`",
    );
}

#[test]
fn a_step_of_a_students_program_can_be_exported() {
    if !has_toolchain_for("mine.py") {
        return;
    }
    let folder = TempFolder::with_files(&[
        ("mine.py", &read_sample_program("loop_test.py")),
        ("bad.py", "def ("),
    ]);
    stdout_of(&mut folder.nqueens("export 4 --program mine.py --solution 1 -o a.txt"), 0);
    let screen = std::fs::read_to_string(folder.path("a.txt")).unwrap();
    assert!(
        screen.contains("Solution 1: 1 3 0 2") && screen.contains("search(row + 1)"),
        "{screen}"
    );
    stdout_of(&mut folder.nqueens("export 4 --program mine.py --to 3 -o a.cast"), 0);
    assert!(std::fs::read_to_string(folder.path("a.cast")).unwrap().contains("REJECTED"));
    for (args, cause) in [
        ("--program bad.py", "bad.py:1"),
        ("--program mine.py --step 999", "78"),
        ("--program mine.py --pane flow", "`flow` pane is not available"),
        ("--program mine.py --bug no-undo", "--bug"),
    ] {
        assert_command_rejected(&mut folder.nqueens(&format!("export 4 {args} -o b.txt")), cause);
    }
    folder.assert_no_temp_files();
}

#[test]
fn replay_accepts_a_search_that_tries_only_half_of_the_first_row() {
    if !has_toolchain_for("half.py") {
        return;
    }
    let half = read_sample_program("loop_test.py")
        .replace("in range(n):", "in range(n if row else n // 2):");
    let printing = "print('place', row, col); search(row + 1); print('unplace', row, col)";
    let folder =
        TempFolder::with_files(&[("printing.py", &half.replace("search(row + 1)", printing))]);
    let printed =
        Command::new("python3").arg(folder.path("printing.py")).write_stdin("6").unwrap().stdout;
    assert!(
        stdout_of(nqueens("replay 6 --report").write_stdin(printed), 0)
            .contains("reflections of those")
    );
}

#[test]
fn replay_finds_no_mistake_in_forward_checking() {
    let printed = run("trace 6 --algorithm forward --format jsonl");
    assert!(stdout_of(nqueens("replay 6 --report").write_stdin(printed), 0).contains("No mistake"));
}

#[test]
fn visual_studio_functions_and_older_or_newer_cpp_standards_are_accepted() {
    if !has_toolchain_for("a.cpp") {
        return;
    }
    let search = "int n, at[16];\n\
        int go(int r) {\n\
          int total = r == n;\n\
          for (at[r] = 0; r < n && at[r] < n; at[r]++) {\n\
            int k = 0;\n\
            while (k < r && at[k] != at[r] && abs(at[k] - at[r]) != r - k) k++;\n\
            if (k == r) total += go(r + 1);\n\
          }\n\
          return total;\n\
        }\n";
    let program = |head: &str, start: &str| {
        let main = format!("int main() {{\n{start}\nprintf(\"%d\", go(0));\n}}");
        format!("#include <stdio.h>\n#include <stdlib.h>\n{head}\n{search}{main}")
    };
    let read = "scanf(\"%d\", &n);";
    let folder = TempFolder::with_files(&[
        ("own.c", &program("void scanf_s(int *n) { scanf(\"%d\", n); }", "scanf_s(&n);")),
        ("studio.c", &program("#include <conio.h>", "scanf_s(\"%d\", &n); _getch();")),
        ("newer.cpp", &program("template <class T> concept any = true;", read)),
        ("older.cpp", &program("int concept;\nint nothing() {}", &format!("nothing(); {read}"))),
    ]);
    assert_eq!(stdout_of(&mut folder.nqueens("grade 6 ."), 0).lines().count(), 5);
}

#[cfg(unix)]
#[test]
fn an_old_jdk_is_reported_as_too_old() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempFolder::with_files(&[
        ("a.java", ""),
        ("bin/javac", "#!/bin/sh\n[ \"$1\" = -version ]"),
    ]);
    std::fs::set_permissions(folder.path("bin/javac"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_command_rejected(
        folder.nqueens("run 4 a.java --report").env("PATH", folder.path("bin")),
        "too old",
    );
}

#[test]
fn a_compile_error_has_the_same_json_keys_as_a_run() {
    if has_toolchain_for("a.py") {
        let folder = TempFolder::with_files(&[
            ("a.py", &read_sample_program("loop_test.py")),
            ("bad.py", "def ("),
        ]);
        let keys =
            |report: serde_json::Value| Vec::from_iter(report.as_object().unwrap().keys().cloned());
        assert_eq!(keys(folder.json_report("4 bad.py", 1)), keys(folder.json_report("4 a.py", 0)));
    }
}
