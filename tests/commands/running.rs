//! `run --report` on programs as students write them.

use serde_json::json;

use super::programs::{Desk, can_run, sample};
use super::*;

/// Each form with the variable that holds its queens, and how many it keeps at N=4.
const FORMS: [(&str, &str, u64); 17] = [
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
fn every_form_is_right_and_its_queens_are_found() {
    for (name, queens, placed) in collection(FORMS, |(name, ..)| name) {
        let desk = Desk::with(&[(name, &sample(name))]);
        let report = desk.json(&format!("4 {name}"), 0);
        let found = ["verdict", "queens", "placed", "mistake"].map(|key| report[key].clone());
        assert_eq!(found, [json!("right"), json!(queens), json!(placed), json!(null)], "{name}");
        desk.assert_tidy();
    }
}

#[test]
fn a_right_program_is_right_on_the_smallest_boards_too() {
    let names = FORMS
        .map(|(name, ..)| name)
        .into_iter()
        .filter(|name| name.ends_with(".py") && can_run(name));
    for name in sweep(names, 4) {
        output(&mut Desk::with(&[(name, &sample(name))]).nqueens(&format!("grade 1-5 {name}")), 0);
    }
}

#[test]
fn our_own_listings_give_the_machines_placings_and_mistakes() {
    let algorithms = ["brute", "flags", "scan", "bitmask", "promising", "forward", "mrv"];
    let bugs =
        ["last-row", "no-undo", "abs-index", "one-diagonal"].map(|bug| format!("--bug {bug}"));
    let searches = algorithms.map(|name| format!("--algorithm {name}")).into_iter().chain(bugs);
    let mut cases: Vec<_> = searches.map(|search| (search, "python", "a.py")).collect();
    cases.extend(
        [("java", "a.java"), ("cpp", "a.cpp")]
            .map(|(code, name)| ("--bug no-undo".to_owned(), code, name)),
    );
    for (search, code, name) in sweep(cases, 4).filter(|(.., name)| can_run(name)) {
        let n = if search.contains("brute") || search.contains("no-undo") { 4 } else { 5 };
        let steps = run(&format!("trace {n} {search} --format jsonl"));
        let is_wrong = search.contains("bug");
        let desk = Desk::with(&[(name, &run(&format!("code {search} --code {code}")))]);
        let report = desk.json(&format!("{n} {name}"), is_wrong.into());
        assert_eq!(report["placed"], steps.matches("\"place\"").count(), "{search} {code}");
        if is_wrong {
            // Both name the square that is wrongly taken or wrongly passed over.
            let finding = output(nqueens(&format!("replay {n} --report")).write_stdin(steps), 1);
            let square = regex_lite::Regex::new(r"\d,\d").unwrap().find(&finding).unwrap().as_str();
            assert!(
                report["mistake"]["text"].as_str().unwrap().contains(square),
                "{finding} {report}"
            );
        }
    }
}

#[test]
fn a_program_with_n_built_in_is_judged_for_that_n() {
    if can_run("a.py") {
        let right = sample("loop_test.py").replace("int(input())", "5");
        let desk = Desk::with(&[
            ("a.py", &right),
            ("b.py", &format!("limit = 10**6 + 10\n{}", right.replace("range(n)", "range(n - 1)"))),
        ]);
        let report = desk.json("6 a.py", 0);
        assert_eq!([&report["built_in"], &report["placed"]], [5, 53]);
        assert_eq!(desk.json("6 b.py", 1)["fix"]["checked"], json!([5]));
    }
}

#[test]
fn the_user_can_name_the_queens() {
    if can_run("a.py") {
        let desk = Desk::with(&[("a.py", &sample("loop_test.py"))]);
        assert_eq!(desk.json("4 a.py --queens col", 0)["queens"], "col");
        assert_eq!(desk.json("4 a.py --queens found", 0)["queens"], json!(null));
        assert_refuses(&mut desk.nqueens("run 4 a.py --report --queens nobody"), "nobody");
    }
}

#[test]
fn the_locals_of_a_driven_cpp_class_are_seen() {
    if can_run("a.cpp") {
        let desk = Desk::with(&[("a.cpp", &sample("grid_solution.cpp"))]);
        assert_eq!(desk.json("4 a.cpp --queens col", 0)["placed"], 16);
    }
}

#[test]
fn a_right_program_is_timed_and_told_of_the_next_faster_form() {
    if can_run("a.py") {
        let report = output(
            &mut Desk::with(&[("a.py", &sample("loop_test.py"))]).nqueens("run 5 a.py --report"),
            0,
        );
        assert!(
            report.contains("N=14 would take about")
                && report.ends_with("nqueens compare 8 promising flags\n"),
            "{report}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_executable_gets_its_verdict_and_a_pointer_to_replay() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with(&[("a", "#!/bin/sh\necho 8")]);
    std::fs::set_permissions(desk.path("a"), PermissionsExt::from_mode(0o755)).unwrap();
    let report = output(&mut desk.nqueens("run 6 a"), 1);
    assert!(
        report.starts_with("wrong: it gives the count as 8") && report.contains("nqueens replay"),
        "{report}"
    );
}

#[test]
fn what_cannot_be_run_is_refused() {
    let desk = Desk::with(&[("a.txt", "92"), ("a.java", "class A {}"), ("empty/notes.md", "")]);
    assert_refuses(&mut desk.nqueens("run 4 missing.py"), "missing.py");
    assert_refuses(&mut desk.nqueens("run 4 a.txt"), ".java");
    assert_refuses(&mut desk.nqueens("grade 4 empty"), "no program");
    assert_refuses(desk.nqueens("run 4 a.java --report").env("PATH", ""), "`javac` is needed");
}

#[test]
fn a_step_of_a_program_is_exported() {
    if !can_run("mine.py") {
        return;
    }
    let desk = Desk::with(&[("mine.py", &sample("loop_test.py")), ("bad.py", "def (")]);
    output(&mut desk.nqueens("export 4 --program mine.py --solution 1 -o a.txt"), 0);
    let screen = std::fs::read_to_string(desk.path("a.txt")).unwrap();
    assert!(
        screen.contains("Solution 1: 1 3 0 2") && screen.contains("search(row + 1)"),
        "{screen}"
    );
    output(&mut desk.nqueens("export 4 --program mine.py --to 3 -o a.cast"), 0);
    assert!(std::fs::read_to_string(desk.path("a.cast")).unwrap().contains("REFUSED"));
    for (args, cause) in [
        ("--program bad.py", "bad.py:1"),
        ("--program mine.py --step 999", "78"),
        ("--program mine.py --pane flow", "no `flow` pane"),
        ("--program mine.py --bug no-undo", "--bug"),
    ] {
        assert_refuses(&mut desk.nqueens(&format!("export 4 {args} -o b.txt")), cause);
    }
    desk.assert_tidy();
}

#[test]
fn replay_accepts_a_search_of_half_the_first_level() {
    if !can_run("half.py") {
        return;
    }
    let half = sample("loop_test.py").replace("in range(n):", "in range(n if row else n // 2):");
    let printing = "print('place', row, col); search(row + 1); print('unplace', row, col)";
    let desk = Desk::with(&[("printing.py", &half.replace("search(row + 1)", printing))]);
    let printed =
        Command::new("python3").arg(desk.path("printing.py")).write_stdin("6").unwrap().stdout;
    assert!(output(nqueens("replay 6 --report").write_stdin(printed), 0).contains("mirror images"));
}

#[test]
fn a_replay_of_a_search_that_looks_ahead_has_no_mistake() {
    let printed = run("trace 6 --algorithm forward --format jsonl");
    assert!(output(nqueens("replay 6 --report").write_stdin(printed), 0).contains("no mistake"));
}

#[test]
fn visual_studios_habits_and_an_older_or_a_newer_standard_are_taken() {
    if !can_run("a.cpp") {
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
    let desk = Desk::with(&[
        ("own.c", &program("void scanf_s(int *n) { scanf(\"%d\", n); }", "scanf_s(&n);")),
        ("studio.c", &program("#include <conio.h>", "scanf_s(\"%d\", &n); _getch();")),
        ("newer.cpp", &program("template <class T> concept any = true;", read)),
        ("older.cpp", &program("int concept;\nint nothing() {}", &format!("nothing(); {read}"))),
    ]);
    assert_eq!(output(&mut desk.nqueens("grade 6 ."), 0).lines().count(), 5);
}

#[cfg(unix)]
#[test]
fn an_old_jdk_is_called_too_old() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with(&[("a.java", ""), ("bin/javac", "#!/bin/sh\n[ \"$1\" = -version ]")]);
    std::fs::set_permissions(desk.path("bin/javac"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_refuses(desk.nqueens("run 4 a.java --report").env("PATH", desk.path("bin")), "too old");
}

#[test]
fn a_compile_error_has_the_same_json_keys_as_a_run() {
    if can_run("a.py") {
        let desk = Desk::with(&[("a.py", &sample("loop_test.py")), ("bad.py", "def (")]);
        let keys =
            |report: serde_json::Value| Vec::from_iter(report.as_object().unwrap().keys().cloned());
        assert_eq!(keys(desk.json("4 bad.py", 1)), keys(desk.json("4 a.py", 0)));
    }
}
