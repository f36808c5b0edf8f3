//! The rungs of help for a program that is not right.

use serde_json::{Value, json};

use super::programs::{Desk, can_run, sample};
use super::*;

fn slip(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/slips/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// The report on a program, which is left as it was.
fn report(n: usize, name: &str, text: &str, status: i32) -> Value {
    let desk = Desk::with(&[(name, text)]);
    let report = desk.json(&format!("{n} {name}"), status);
    assert_eq!(std::fs::read_to_string(desk.path(name)).unwrap(), text);
    desk.assert_tidy();
    report
}

/// A file, the line to change, and a part of what is said of its run.
const SLIPS: [(&str, u64, &str); 17] = [
    ("Shadow.java", 19, "`size` is 0"),
    ("assign_in_test.cpp", 5, "goes on to line 6"),
    ("bottom_up.py", 3, "goes on to line 12"),
    ("endless_loop.py", 7, "comes round"),
    ("endless_recursion.cpp", 16, "again and again"),
    ("generator_no_abs.py", 7, "0,0 and 1,1"),
    ("generator_no_copy.py", 5, "null"),
    ("grid_early_return.py", 14, "goes on to line 22"),
    ("grid_no_undo.py", 25, "`board[1][2]`"),
    ("grid_shared_rows.py", 2, "2,4 is passed over"),
    ("grid_short_ray.py", 12, "2,5 and 4,3"),
    ("lambda_stale_flag.cpp", 12, "`b[7]`"),
    ("newest_last.py", 15, "1,2 and 2,3"),
    ("one_line.c", 5, "`d[8]`"),
    ("set_no_undo.js", 11, "`7 in rising`"),
    ("small_array.c", 2, "outside an array"),
    ("total_overwritten.py", 10, "`total` is 0"),
];

#[test]
fn each_slip_gets_its_line_and_a_checked_fix() {
    for (name, line, said) in collection(SLIPS, |(name, ..)| name) {
        let report = report(6, name, &slip(name), 1);
        assert_eq!(report["fix"]["line"], line, "{name}: {report}");
        assert_eq!(report["fix"]["checked"], json!([4, 5, 6, 7, 8]), "{name}");
        assert!(report["mistake"].to_string().contains(said), "{name}: {report}");
    }
}

#[cfg(unix)]
#[test]
fn only_fix_prints_the_edit_and_patch_takes_it() {
    let name = "grid_no_undo.py";
    if !can_run(name) || Command::new("patch").arg("--version").ok().is_err() {
        return;
    }
    for text in [slip(name), slip(name).replace('\n', "\r\n")] {
        let desk = Desk::with(&[(name, &text)]);
        let plain = output(&mut desk.nqueens(&format!("run 6 {name} --report")), 1);
        assert!(
            plain.contains(&format!("{name}:25: after this line, undo")) && !plain.contains("@@")
        );
        let shown = output(&mut desk.nqueens(&format!("run 6 {name} --fix")), 1);
        let mut patch = Command::new("patch");
        patch
            .current_dir(desk.path(""))
            .args(["--binary", name])
            .write_stdin(shown)
            .assert()
            .success();
        output(&mut desk.nqueens(&format!("grade 4-8 {name}")), 0);
    }
}

#[test]
fn a_program_that_is_right_by_luck_is_told_where_it_fails() {
    let name = "grid_short_ray.py";
    if can_run(name) {
        let report = report(5, name, &slip(name), 0);
        let found = [&report["verdict"], &report["fails_at"], &report["fix"]["line"]];
        assert_eq!(found, [&json!("right"), &json!(4), &json!(12)]);
    }
}

#[test]
fn what_never_ends_gets_its_line_and_no_advice_to_wait() {
    let show = "        k = 0\n        while k < n:\n            print(cols[k], end=' ')\n        print()\n";
    let printing =
        sample("loop_test.py").replace("        found += 1\n", show).replace("print(found)", "");
    for (text, line) in [(slip("endless_loop.py"), 7), (printing, 18)] {
        if can_run("a.py") {
            let desk = Desk::with(&[("a.py", &text)]);
            let said = output(&mut desk.nqueens("run 6 a.py --report --time-limit 600"), 1);
            assert!(said.contains(&format!("a.py:{line}: after this line, move")), "{said}");
            assert!(!said.contains("gives it longer"), "{said}");
        }
    }
}

#[test]
fn faults_in_counting_and_printing_get_a_line() {
    for (name, right, wrong) in
        [("loop_test.py", "found += 1", "found += 2"), ("loop_test.py", "print(found)", "print(n)")]
    {
        let text = sample(name).replacen(right, wrong, 1);
        let line = 1 + text.lines().position(|line| line.contains(wrong)).unwrap();
        if can_run(name) {
            assert_eq!(report(6, name, &text, 1)["fix"]["line"], line, "{wrong}");
        }
    }
}

#[test]
fn the_compilers_warning_is_shown_for_the_same_line() {
    let name = "assign_in_test.cpp";
    if can_run(name) {
        let report = report(6, name, &slip(name), 1);
        assert!(report["fix"]["warning"].to_string().contains("assignment"), "{report}");
    }
}

#[test]
fn an_edit_that_only_hits_on_the_answer_is_no_fix() {
    if can_run("a.py") {
        let report = report(8, "a.py", "n = 8\ntotal = 91\nprint(total)\n", 1);
        assert!(report["fix"].is_null() && report["unfixed"].is_string(), "{report}");
    }
}

#[test]
fn two_slips_are_mended_together() {
    if can_run("a.py") {
        let text = sample("loop_test.py")
            .replace("found += 1", "found += 2")
            .replace("row == n:", "row == n - 1:");
        let patch = report(6, "a.py", &text, 1)["fix"]["patch"].to_string();
        assert!(patch.contains("found += 1") && patch.contains("row == n:"), "{patch}");
    }
}

/// A right program, and a slip in it.
#[rustfmt::skip]
const FORMS: [(&str, &str, &str); 13] = [
    ("loop_test.py", "col in range(n)", "col in range(n + 1)"),
    ("loop_test.py", "search(row + 1)", "return search(row + 1)"),
    ("loop_test.py", "[0] * n", "[0] * (n - 1)"),
    ("sets_solution.py", "r - c in self", "c - r in self"),
    ("first_only.py", "board[row][col] = \".\"", "board[row][col] = \"Q\""),
    ("on_entry.c", "c <= n; c++", "c < n; c++"),
    ("bitmask.c", ">> 1", "<< 1"),
    ("last_in_else.java", "if (j == n - 1)", "if (i == n - 1)"),
    ("caller_first.c", "abs(place[above] - col)", "place[above] - col"),
    ("counters.py", "ways(y + 1)", "ways(y + 2)"),
    ("caller_marks.py", "rising[first] = False", "rising[first] = True"),
    ("iterative.c", "== k - j", "== k + j"),
    ("iterative.py", "if col < n:", "if col < n - 1:"),
];

#[test]
fn a_slip_in_any_form_of_the_search_gets_its_line() {
    for (name, right, wrong) in collection(sweep(FORMS, 6), |(name, ..)| name) {
        let (sound, text) = (sample(name), sample(name).replacen(right, wrong, 1));
        let line = 1 + sound.lines().zip(text.lines()).position(|(a, b)| a != b).unwrap();
        let report = report(6, name, &text, 1);
        assert_eq!(report["fix"]["line"], line, "{wrong}: {report}");
    }
}

#[test]
fn a_bare_timing_after_the_boards_is_no_wrong_count() {
    let boards = "print(1, 3, 0, 2)\nprint(2, 0, 3, 1)\n";
    for (last, status) in
        [("777 + int(time.time()) % 2", 0), ("777", 1)].into_iter().filter(|_| can_run("a.py"))
    {
        let desk =
            Desk::with(&[("a.py", &format!("import time\ninput()\n{boards}print({last})\n"))]);
        output(&mut desk.nqueens("grade 4 a.py"), status);
    }
}

#[test]
fn a_crash_after_the_first_solution_of_a_built_in_board_is_a_crash_at_that_size() {
    if can_run("a.py") {
        let report = report(6, "a.py", "most = 8\nprint('0 4 7 5 2 6 1 3')\n[][most]\n", 1);
        assert_eq!((&report["built_in"], &report["verdict"]), (&json!(8), &json!("crashed")));
    }
}

#[test]
fn unused_code_does_not_hide_the_fix_and_a_program_that_is_too_long_says_so() {
    if !can_run("a.py") {
        return;
    }
    let buggy = sample("loop_test.py").replace("found += 1", "found += 2");
    let functions: String =
        (0..1_250).map(|k| format!("def spare{k}(a):\n    return a + {k}\n\n\n")).collect();
    let fix = &report(6, "a.py", &format!("{functions}{buggy}"), 1)["fix"];
    assert_eq!(fix["line"], 5_016);
    assert!(fix["patch"].as_str().unwrap().contains("@@ -5013,7 +5013,7 @@"), "{fix}");

    let uses: String = (0..1_250).map(|k| format!("spare{k}, ")).collect();
    let report = report(4, "a.py", &format!("{functions}{uses}\n{buggy}"), 1);
    assert!(report["unfixed"].as_str().unwrap().contains("2,000 lines"), "{report}");
}
