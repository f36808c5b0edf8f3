//! `grade`, and programs that do not behave.

use std::io::Write;

use serde_json::Value;

use super::programs::{Desk, can_run, sample};
use super::*;

fn class() -> Desk {
    let right = sample("loop_test.py");
    Desk::with(&[
        ("a/right.py", &right),
        ("b/wrong.py", &right.replace("abs(cols[earlier] - col) == row - earlier", "False")),
        ("c/crash.py", &right.replace("found += 1", "found += one")),
        ("d/unbuilt.py", "def f(:\n"),
        ("e/spins.py", "while True:\n    pass\n"),
        ("f/fixed.py", &right.replace("int(input())", "8")),
        ("g/chatty.py", "print('hello', input())"),
        ("h/waits.py", &format!("{right}input('Press Enter')\n")),
    ])
}

/// Standard output and standard error.
pub fn graded(command: &mut Command, status: i32) -> (String, String) {
    let output = command.assert().code(status).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_program_gets_its_own_verdict_and_cause() {
    if !can_run("a.py") {
        return;
    }
    let desk = class();
    let lines = output(&mut desk.nqueens("grade 4 . --time-limit 2 --format jsonl"), 1);
    let records: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = [
        ("right", ""),
        ("wrong", "count as 24"),
        ("crashed", "crash.py:16: NameError"),
        ("unbuilt", "unbuilt.py:1: SyntaxError"),
        ("timeout", "stopped"),
        ("unreadable", "N = 8 built in (for that N: right)"),
        ("unreadable", "could be read"),
        ("right", "EOFError"),
    ];
    assert_eq!(records.len(), expected.len());
    for (record, (verdict, note)) in records.iter().zip(expected) {
        assert!(
            record["verdict"] == verdict && record["note"].as_str().unwrap_or("").contains(note),
            "{record}"
        );
    }
    let table = output(&mut desk.nqueens("grade 1-5 a b f"), 1);
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!([&rows[1][1..3], &rows[2][1..3]], [["right", "-"], ["wrong", "2"]], "{table}");
    assert!(table.contains("only N = 8"), "{table}");
    desk.assert_tidy();
}

#[cfg(unix)]
#[test]
fn names_and_complaints_stay_text() {
    if can_run("a.py") {
        let name = "=SUM(1)\u{1b}[2J $(x).py";
        let desk = Desk::with(&[(name, "import sys\nsys.exit('@cmd error \\x1b[31m')")]);
        for format in ["table", "csv"] {
            let text = output(desk.nqueens(&format!("grade 4 --format {format}")).arg(name), 1);
            assert!(!text.contains('\u{1b}') && text.contains("$(x).py"), "{text}");
            assert!(
                format == "table" || (text.contains("\n'=SUM(1)") && text.contains(",'@cmd")),
                "{text}"
            );
        }
    }
}

#[test]
fn a_flood_is_stopped() {
    if can_run("a.py") {
        let desk = Desk::with(&[("a.py", "while True:\n    print('x' * 100000)")]);
        assert!(output(&mut desk.nqueens("grade 4 a.py"), 1).contains("after printing 64 MiB"));
        desk.assert_tidy();
    }
}

#[test]
fn words_in_comments_a_parting_remark_and_helper_files_spoil_no_verdict() {
    if !can_run("a.py") || !can_run("a.java") {
        return;
    }
    let (plain, class) = (sample("loop_test.py"), sample("sets_solution.py"));
    let (helper, user) = plain.split_once("def search").unwrap();
    let desk = Desk::with(&[
        (
            "a/a.py",
            &format!(
                "'''Solution to the homework.'''\n{}",
                plain.replace("search", "solveNQueens")
            ),
        ),
        ("b/b.py", &format!("'''Solution().totalNQueens(4)'''\n{class}")),
        (
            "c/c.java",
            &format!("/* This public class has no main(). */\n{}", sample("list_solution.java")),
        ),
        (
            "d/d.py",
            &sample("first_only.py")
                .replace("print(\"No solution\")", "raise SystemExit('No solution')"),
        ),
        ("e/helper.py", helper),
        ("e/e.py", &format!("from helper import *\ndef search{user}")),
    ]);
    let (table, errors) = graded(&mut desk.nqueens("grade 3-4 ."), 0);
    assert_eq!(table.lines().count(), 6);
    assert!(
        errors.lines().count() == 1 && errors.contains("helper.py: e.py imports it"),
        "{errors}"
    );
}

#[cfg(unix)]
#[test]
fn an_executable_is_run_and_one_that_cannot_start_hides_no_other() {
    let desk = Desk::with(&[
        ("bad.sh", "#!/no/such/shell\n"),
        ("good.sh", "#!/bin/sh\necho $(($1 - 2))\n"),
    ]);
    for name in ["bad.sh", "good.sh"] {
        std::fs::set_permissions(
            desk.path(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }
    let table = output(&mut desk.nqueens("grade 4 ."), 1);
    let verdicts: Vec<_> =
        table.lines().skip(1).flat_map(|row| row.split_whitespace().nth(1)).collect();
    assert_eq!(verdicts, ["crashed", "right"], "{table}");
}

#[test]
fn a_classmates_words_hide_no_program() {
    if !can_run("a.py") {
        return;
    }
    let right = sample("loop_test.py");
    let desk = Desk::with(&[
        ("queens.py", &right),
        ("other.py", &format!("# the important part: queens must not share a diagonal\n{right}")),
        ("third.py", &format!("import sys  # for queens\nfrom os import path as other\n{right}")),
        ("lee.py", &right),
        ("kim.py", &format!("import sys; friend = 'lee'\n{right}")),
        (
            "own/solver.py",
            &right.replace("print(found)", "if __name__ == '__main__': print(found)"),
        ),
        ("own/user.py", "from solver import found\nprint(found)"),
    ]);
    assert_eq!(output(&mut desk.nqueens("grade 4 ."), 0).lines().count(), 8);
}

#[test]
fn zips_are_read_and_each_skipped_file_is_named() {
    if !can_run("a.py") {
        return;
    }
    let right = sample("loop_test.py");
    let own = zipped(&[("src/a.py", right.as_bytes()), ("more.zip", &zipped(&[("b.py", b"")]))]);
    let mut class = zipped(&[
        ("ABCD/a.py", b"def (:"),
        ("two.zip", &own),
        ("three/report.pdf", b"%PDF"),
        ("../escape.py", right.as_bytes()),
        ("broken.zip", b"PK"),
    ]);
    while let Some(at) = class.windows(4).position(|name| name == b"ABCD") {
        class[at..at + 4].copy_from_slice(&encoding_rs::EUC_KR.encode("학생").0);
    }
    let desk = Desk::with(&[]);
    std::fs::write(desk.path("class.zip"), class).unwrap();
    let (table, errors) = graded(&mut desk.nqueens("grade 4 class.zip"), 1);
    let (table, errors) = (table.replace('\\', "/"), errors.replace('\\', "/"));
    assert!(table.contains("class.zip/two.zip/src/a.py  right"), "{table}");
    assert!(
        table.contains("class.zip/학생/a.py:1: SyntaxError") && table.lines().count() == 3,
        "{table}"
    );
    for named in [
        "escape.py: its name leads out",
        "report.pdf: its name",
        "more.zip: it is",
        "broken.zip: cannot read",
    ] {
        assert!(errors.contains(named), "{named}: {errors}");
    }
    desk.assert_tidy();
}

#[cfg(unix)]
#[test]
fn a_missing_compiler_costs_no_finished_row() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with(&[("a/a.sh", "#!/bin/sh\necho 2"), ("b/b.java", "class B {}")]);
    std::fs::set_permissions(desk.path("a/a.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    let (_, errors) =
        graded(desk.nqueens("grade 4 b a --format csv -o marks.csv").env("PATH", ""), 2);
    assert!(
        errors.contains("b.java: `javac` is needed") && errors.contains("1 of the 2"),
        "{errors}"
    );
    let marks = std::fs::read_to_string(desk.path("marks.csv")).unwrap();
    assert!(marks.starts_with("file,") && marks.contains("right"), "{marks}");
    desk.assert_tidy();
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_takes_too_much_memory_is_stopped() {
    if can_run("a.py") {
        let source = "import time\nheld = [b'x' * (1 << 27) for _ in range(17)]\ntime.sleep(60)";
        let desk = Desk::with(&[("a.py", source)]);
        assert!(
            output(&mut desk.nqueens("grade 4 a.py --time-limit 60"), 1)
                .contains("2 GiB of memory")
        );
    }
}

#[test]
fn a_damaged_entry_a_repeated_name_or_a_bad_zip_hides_no_other_program() {
    if !can_run("a.py") {
        return;
    }
    let right = sample("loop_test.py");
    let mut zip = zipped(&[("a.py", b""), ("b.py", b""), ("c.py", right.as_bytes())]);
    while let Some(at) = zip.windows(4).position(|name| name == b"b.py") {
        zip[at] = b'c';
    }
    zip[2] = 0;
    let desk = Desk::with(&[("cut.zip", "PK")]);
    std::fs::write(desk.path("class.zip"), zip).unwrap();
    let (table, errors) = graded(&mut desk.nqueens("grade 4 cut.zip class.zip"), 2);
    assert!(table.contains("c.py  right") && table.lines().count() == 2, "{table}");
    assert!(
        ["same name", "#1: cannot read", "cut.zip: cannot read"]
            .iter()
            .all(|said| errors.contains(said)),
        "{errors}"
    );
}
