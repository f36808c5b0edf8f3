//! Tests that a verdict, a diagnosis and a fix each rest on what a run has shown.

use serde_json::Value;

use super::programs::{TempFolder, has_toolchain_for};
use super::*;

fn read_program(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/evidence/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn report_on(n: usize, name: &str, status: i32) -> Value {
    TempFolder::with_files(&[(name, &read_program(name))])
        .json_report(&format!("{n} {name}"), status)
}

/// Returns the verdict at one size, without a search for a fix.
fn verdict_on(n: usize, name: &str, text: &str) -> Value {
    let folder = TempFolder::with_files(&[(name, text)]);
    let output = folder.nqueens(&format!("grade {n} {name} --format jsonl")).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["verdict"].clone()
}

#[test]
fn a_correct_search_is_right_in_any_notation() {
    let programs = [
        ("dict_boards.py", 5),
        ("tried_marks.py", 6),
        ("one_per_line.py", 4),
        ("shows_steps.py", 6),
        ("console_table.js", 6),
        ("chatter.js", 8),
    ];
    for (name, n) in sample_runnable_programs(programs, |(name, _)| name) {
        assert_eq!(verdict_on(n, name, &read_program(name)), "right", "{name}");
    }
}

#[test]
fn the_trace_confirms_a_size_that_was_not_found_in_the_source() {
    if has_toolchain_for("a.py") {
        let text = read_program("dict_boards.py").replace("int(input())", "len('board')");
        assert_eq!(verdict_on(5, "a.py", &text), "right");
        assert_eq!(verdict_on(6, "a.py", &text), "unreadable");
    }
}

#[test]
fn a_line_that_makes_the_boards_look_like_lists_does_not_make_them_wrong() {
    if has_toolchain_for("a.py") {
        let rows = "[print(*(int(at[r] == c) for c in range(4))) for r in range(4)]";
        let text = read_program("dict_boards.py").replace("print(at)", rows);
        let with_title = format!("print('board ---> ', [[0] * 4] * 4)\n{text}");
        assert_eq!(verdict_on(4, "a.py", &with_title), "right");
    }
}

#[test]
fn the_trace_does_not_excuse_a_bug_in_printing_or_counting() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = read_program("dict_boards.py");
    for wrong in [
        correct.replace("print(at)", "print({0: 1})"),
        correct.replace("print(at)", "print('found')"),
        correct.replace("print(at)", "print(*list(at.values())[:-1])"),
        correct
            .replace("print(at)", "seen.append(iter(at)); print(seen[-1])")
            .replace("at = {}", "at = {}; seen = []"),
        correct
            .replace("print(at)", "seen.append(1); print('Board', len(seen), 'is', '?')")
            .replace("at = {}", "at = {}; seen = []"),
        format!("{correct}print('I found 11 of them')\n"),
        read_program("tried_marks.py").replace("\"Total:\", found", "\"Total:\", found + 1"),
    ] {
        let n = if wrong.contains("SIZE") { 6 } else { 5 };
        assert_ne!(verdict_on(n, "a.py", &wrong), "right", "{wrong}");
    }
    assert_eq!(verdict_on(6, "a.py", &read_program("prompt_only.py")), "wrong");
}

#[test]
fn a_pause_after_an_unreadable_answer_is_not_a_crash() {
    if has_toolchain_for("a.py") {
        let text = read_program("dict_boards.py") + "input('Press Enter to exit')\n";
        assert_eq!(verdict_on(5, "a.py", &text), "unreadable");
    }
}

#[test]
fn stored_results_are_compared_with_the_solutions_that_were_reached() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let program = |stored: &str, ending: &str| {
        let storing = read_program("dict_boards.py")
            .replace("print(at)", &format!("seen.append({stored})"))
            .replace("at = {}", "at = {}; seen = []");
        let rows = "('.' * c + 'Q' + '.' * (4 - c) for b in seen for c in b.values())";
        format!("{storing}print(*{rows})\n{ending}")
    };
    assert_eq!(verdict_on(5, "a.py", &program("dict(at)", "")), "right");
    assert_ne!(verdict_on(5, "a.py", &program("at", "")), "right");
    assert_ne!(verdict_on(5, "a.py", &program("dict(at)", "print('Yhteensä', 11)")), "right");
}

#[test]
fn check_never_calls_an_uncertain_reading_wrong() {
    let marked_grid = "X Q X X\nX X X Q\nQ X X X\nX X Q  \n\nX X Q X\nQ X X X\nX X X Q\nX Q X X\n";
    let log: String =
        (0..40).map(|line| format!("row {} column {} is free\n", line % 4, line % 3)).collect();
    let log = format!("{log}There are 2 solutions in total\n");
    let number_before_list = "8\n1 3 0 2\n2 0 3 1\n";
    for output in [marked_grid, &log, number_before_list] {
        let file = temp_file(output.as_bytes());
        let result = nqueens("check 4").arg(file.path()).output().unwrap();
        assert_ne!(result.status.code(), Some(1), "{output}");
    }
}

#[test]
fn blank_squares_and_wrapped_pairs_are_read() {
    let blank_squares = "  Q X   \nX   X Q \nQ X     \n    Q X \n";
    let wrapped_pairs = "[\n  [ 0, 1 ], [ 1, 3 ],\n  [ 2, 0 ], [ 3, 2 ]\n]\n";
    for output in [blank_squares, wrapped_pairs] {
        let file = temp_file(output.as_bytes());
        nqueens("check 4 --expect any").arg(file.path()).assert().success();
    }
}

#[test]
fn a_missing_test_is_described_at_the_line_that_decides() {
    let programs = [
        ("stub_test.py", 5, "rejects nothing"),
        ("missing_diagonal.py", 10, "never rejects a square because of a rising diagonal"),
        ("permutations.py", 8, "never rejects a square because of a diagonal"),
    ];
    for (name, line, pattern) in sample_runnable_programs(programs, |(name, ..)| name) {
        let mistake = &report_on(5, name, 1)["mistake"];
        assert_eq!(mistake["line"], line, "{name}");
        assert!(mistake["text"].to_string().contains(pattern), "{name}: {mistake}");
    }
}

#[test]
fn a_fix_removes_the_cause() {
    let programs = [
        ("starts_at_1.py", "+    c = 0"),
        ("bound_is_zero.c", "r >= 0 && c < n;"),
        ("wraps.py", "+        if c - k >= 0 and"),
        ("no_undo3.c", "+            up[r + c] = 0;\n+            col[c] = 0;"),
    ];
    for (name, edit) in sample_runnable_programs(programs, |(name, _)| name) {
        let report = report_on(6, name, 1);
        assert!(report["fix"]["patch"].as_str().unwrap().contains(edit), "{report}");
    }
}

#[test]
fn the_fix_for_a_hard_coded_size_is_checked_at_other_sizes() {
    if has_toolchain_for("a.py") {
        let text = read_program("short_boards.py").replace("int(sys.argv[1])", "4");
        let report = TempFolder::with_files(&[("a.py", &text)]).json_report("4 a.py", 1);
        assert_eq!(report["fix"]["checked"], serde_json::json!([4, 5, 6]), "{report}");
    }
}

#[test]
fn a_failure_on_a_large_board_is_reported() {
    if has_toolchain_for("small_array.c") {
        let report = report_on(6, "small_array.c", 0);
        assert_eq!((&report["verdict"], &report["fails_at"]), (&"right".into(), &11.into()));
    }
}

#[test]
fn the_way_in_which_n_is_given_does_not_hide_a_wrong_answer() {
    for (name, n) in
        sample_runnable_programs([("nested8.c", 8), ("ReaderMore.java", 6)], |(name, _)| name)
    {
        assert_eq!(verdict_on(n, name, &read_program(name)), "wrong", "{name}");
    }
}

#[test]
fn a_compile_error_names_the_missing_symbol() {
    if has_toolchain_for("Syn.java") {
        assert!(report_on(6, "Syn.java", 1)["note"].to_string().contains("method saf(int)"));
    }
}

// Apple's compiler has no OpenMP library.
#[cfg(target_os = "linux")]
#[test]
fn a_program_that_uses_openmp_is_built() {
    if has_toolchain_for("omp.c") {
        assert_eq!(verdict_on(6, "omp.c", &read_program("omp.c")), "right");
    }
}

#[test]
fn the_depth_of_a_recursion_is_not_taken_for_a_queen() {
    let name = "Phantom.java";
    if has_toolchain_for(name) {
        let folder = TempFolder::with_files(&[(name, &read_program(name))]);
        let mut run = folder.nqueens("run 8 Phantom.java --report");
        let report = stdout_of(run.env("NQUEENS_FIX_SECONDS", "0.01"), 1);
        assert!(report.contains("NullPointerException") && !report.contains("A queen"), "{report}");
    }
}

#[test]
fn boards_that_are_a_queen_short_are_counted_by_their_brackets() {
    let name = "short_boards.py";
    if has_toolchain_for(name) {
        let folder = TempFolder::with_files(&[(name, &read_program(name))]);
        let report = stdout_of(&mut folder.nqueens("run 6 short_boards.py --report"), 1);
        assert!(report.contains("printed 40 boards with 5 queens instead of 6"), "{report}");
        assert!(report.contains("short_boards.py:6: hint"), "{report}");
    }
}

#[test]
fn a_row_that_is_not_restored_is_not_described_as_a_board() {
    if has_toolchain_for("a.c") {
        let text = read_program("post_increment.c").replace("go(r++);", "r = r + 1; go(r);");
        let report = TempFolder::with_files(&[("a.c", &text)]).json_report("6 a.c", 1);
        assert!(report["mistake"]["text"].to_string().contains("Line 9 changed it"), "{report}");
    }
}

#[test]
fn a_call_that_repeats_its_row_is_described_at_the_call() {
    if has_toolchain_for("post_increment.c") {
        let mistake = &report_on(6, "post_increment.c", 1)["mistake"];
        assert_eq!(mistake["line"], 9);
        assert!(mistake["text"].to_string().contains("a second queen in row 0"), "{mistake}");
    }
}

#[test]
fn an_unreadable_output_is_quoted() {
    if has_toolchain_for("a.py") {
        let folder = TempFolder::with_files(&[("a.py", "input()\nprint('alpha beta')\n")]);
        let report = stdout_of(&mut folder.nqueens("run 6 a.py --report"), 1);
        assert!(report.contains("The output begins like this:\n  alpha beta\n"), "{report}");
    }
}

#[test]
fn a_write_past_the_last_global_array_does_not_disturb_the_trace() {
    let text = "#include <stdio.h>\nint at[4];\nint main(void) {\n    for (int i = 0; i < 12; i++) at[i] = 1;\n    puts(\"2\");\n}\n";
    if has_toolchain_for("a.c") {
        let report = TempFolder::with_files(&[("a.c", text)]).json_report("4 a.c", 0);
        assert_eq!(report["whole"], true, "{report}");
    }
}

#[test]
fn every_comparison_that_was_meant_as_an_assignment_is_fixed() {
    if has_toolchain_for("a.c") {
        let undo = "go(r + 1);\ncol[c] == 0;\nup[r + c] == 0;\ndown[r - c + n] == 0;";
        let text = read_program("no_undo3.c").replace("go(r + 1);", undo);
        let report = TempFolder::with_files(&[("a.c", &text)]).json_report("6 a.c", 1);
        assert!(report["fix"]["patch"].to_string().contains("+up[r + c] = 0;"), "{report}");
    }
}

#[cfg(unix)]
#[test]
fn a_segmentation_fault_is_called_by_its_name() {
    let text =
        "#include <stdio.h>\nint main(void) { int n, *p = 0; scanf(\"%d\", &n); return *p; }\n";
    if has_toolchain_for("a.c") {
        let folder = TempFolder::with_files(&[("a.c", text)]);
        let mut run = folder.nqueens("run 6 a.c --report");
        let report = stdout_of(run.env("NQUEENS_FIX_SECONDS", "0.01"), 1);
        assert!(report.contains("N=6: segmentation fault (SIGSEGV)"), "{report}");
    }
}

#[test]
fn a_feedback_page_draws_a_list_in_the_orientation_of_the_program() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let printing = "print(*at.values()) if at[0] != 1 else None";
    let text = read_program("dict_boards.py").replace("print(at)", printing);
    let folder = TempFolder::with_files(&[("class/a.py", &text)]);
    let mut grade = folder.nqueens("grade 4 class --expect all --feedback pages");
    grade.env("NQUEENS_FIX_SECONDS", "0.01").assert().code(1);
    let page = std::fs::read_to_string(folder.path("pages/a.html")).unwrap();
    assert!(page.contains("the column of the queen in one row"), "{page}");
}

#[test]
fn a_program_that_filters_permutations_is_advised_to_prune() {
    let name = "factorial_time.py";
    if has_toolchain_for(name) {
        let folder = TempFolder::with_files(&[(name, &read_program(name))]);
        let report = stdout_of(&mut folder.nqueens("run 6 factorial_time.py --report"), 0);
        assert!(report.contains("uses brute force"), "{report}");
    }
}
