//! Tests of `grade`, including programs that crash, hang or use too many resources.

use std::io::Write;

use serde_json::Value;

use super::programs::{TempFolder, has_toolchain_for, read_sample_program};
use super::*;

fn class_with_every_verdict() -> TempFolder {
    let correct = read_sample_program("loop_test.py");
    TempFolder::with_files(&[
        ("a/right.py", &correct),
        ("b/wrong.py", &correct.replace("abs(cols[earlier] - col) == row - earlier", "False")),
        ("c/crash.py", &correct.replace("found += 1", "found += one")),
        ("d/unbuilt.py", "def f(:\n"),
        ("e/spins.py", "while True:\n    pass\n"),
        ("f/fixed.py", &correct.replace("int(input())", "8")),
        ("g/chatty.py", "print('hello', input())"),
        ("h/waits.py", &format!("{correct}input('Press Enter')\n")),
    ])
}

/// Runs a command that must exit with `status`, and returns its standard output and standard error.
pub fn stdout_and_stderr(command: &mut Command, status: i32) -> (String, String) {
    let output = command.assert().code(status).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

pub fn zip_files(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_program_gets_its_own_verdict_and_cause() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let folder = class_with_every_verdict();
    let lines = stdout_of(&mut folder.nqueens("grade 4 . --time-limit 2 --format jsonl"), 1);
    let records: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = [
        ("right", ""),
        ("wrong", "count of 24"),
        ("crashed", "crash.py:16: NameError"),
        ("unbuilt", "unbuilt.py:1: SyntaxError"),
        ("timeout", "stopped"),
        ("unreadable", "hard-coded in the program (verdict for that size: right)"),
        ("unreadable", "found no solution or count"),
        ("right", "EOFError"),
    ];
    assert_eq!(records.len(), expected.len());
    for (record, (verdict, note)) in records.iter().zip(expected) {
        assert!(
            record["verdict"] == verdict && record["note"].as_str().unwrap_or("").contains(note),
            "{record}"
        );
    }
    let table = stdout_of(&mut folder.nqueens("grade 1-5 a b f"), 1);
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!([&rows[1][1..3], &rows[2][1..3]], [["right", "-"], ["wrong", "2"]], "{table}");
    assert!(table.contains("only N = 8"), "{table}");
    folder.assert_no_temp_files();
}

#[cfg(unix)]
#[test]
fn file_names_and_errors_cannot_inject_escape_codes_or_formulas() {
    if has_toolchain_for("a.py") {
        let name = "=SUM(1)\u{1b}[2J $(x).py";
        let folder =
            TempFolder::with_files(&[(name, "import sys\nsys.exit('@cmd error \\x1b[31m')")]);
        for format in ["table", "csv"] {
            let text =
                stdout_of(folder.nqueens(&format!("grade 4 --format {format}")).arg(name), 1);
            assert!(!text.contains('\u{1b}') && text.contains("$(x).py"), "{text}");
            assert!(
                format == "table" || (text.contains("\n'=SUM(1)") && text.contains(",'@cmd")),
                "{text}"
            );
        }
    }
}

#[test]
fn a_program_that_prints_too_much_is_stopped() {
    if has_toolchain_for("a.py") {
        let folder = TempFolder::with_files(&[("a.py", "while True:\n    print('x' * 100000)")]);
        assert!(
            stdout_of(&mut folder.nqueens("grade 4 a.py"), 1).contains("after printing 64 MiB")
        );
        folder.assert_no_temp_files();
    }
}

#[test]
fn comments_exit_messages_and_helper_files_do_not_change_a_verdict() {
    if !has_toolchain_for("a.py") || !has_toolchain_for("a.java") {
        return;
    }
    let plain = read_sample_program("loop_test.py");
    let class = read_sample_program("sets_solution.py");
    let (helper, main) = plain.split_once("def search").unwrap();
    let folder = TempFolder::with_files(&[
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
            &format!(
                "/* This public class has no main(). */\n{}",
                read_sample_program("list_solution.java")
            ),
        ),
        (
            "d/d.py",
            &read_sample_program("first_only.py")
                .replace("print(\"No solution\")", "raise SystemExit('No solution')"),
        ),
        ("e/helper.py", helper),
        ("e/e.py", &format!("from helper import *\ndef search{main}")),
    ]);
    let (table, errors) = stdout_and_stderr(&mut folder.nqueens("grade 3-4 ."), 0);
    assert_eq!(table.lines().count(), 6);
    assert!(
        errors.lines().count() == 1 && errors.contains("helper.py: it is imported by e.py"),
        "{errors}"
    );
}

#[cfg(unix)]
#[test]
fn an_executable_is_graded_even_if_another_cannot_start() {
    let folder = TempFolder::with_files(&[
        ("bad.sh", "#!/no/such/shell\n"),
        ("good.sh", "#!/bin/sh\necho $(($1 - 2))\n"),
    ]);
    for name in ["bad.sh", "good.sh"] {
        std::fs::set_permissions(
            folder.path(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }
    let table = stdout_of(&mut folder.nqueens("grade 4 ."), 1);
    let verdicts: Vec<_> =
        table.lines().skip(1).flat_map(|row| row.split_whitespace().nth(1)).collect();
    assert_eq!(verdicts, ["crashed", "right"], "{table}");
}

#[test]
fn a_program_is_graded_even_if_a_classmates_code_mentions_its_name() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = read_sample_program("loop_test.py");
    let folder = TempFolder::with_files(&[
        ("queens.py", &correct),
        ("other.py", &format!("# the important part: queens must not share a diagonal\n{correct}")),
        ("third.py", &format!("import sys  # for queens\nfrom os import path as other\n{correct}")),
        ("lee.py", &correct),
        ("kim.py", &format!("import sys; friend = 'lee'\n{correct}")),
        (
            "own/solver.py",
            &correct.replace("print(found)", "if __name__ == '__main__': print(found)"),
        ),
        ("own/user.py", "from solver import found\nprint(found)"),
    ]);
    assert_eq!(stdout_of(&mut folder.nqueens("grade 4 ."), 0).lines().count(), 8);
}

#[test]
fn zips_are_read_and_each_skipped_file_is_named() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = read_sample_program("loop_test.py");
    let student_zip =
        zip_files(&[("src/a.py", correct.as_bytes()), ("more.zip", &zip_files(&[("b.py", b"")]))]);
    let mut class = zip_files(&[
        ("ABCD/a.py", b"def (:"),
        ("two.zip", &student_zip),
        ("three/report.pdf", b"%PDF"),
        ("../escape.py", correct.as_bytes()),
        ("broken.zip", b"PK"),
    ]);
    while let Some(offset) = class.windows(4).position(|name| name == b"ABCD") {
        class[offset..offset + 4].copy_from_slice(&encoding_rs::EUC_KR.encode("학생").0);
    }
    let folder = TempFolder::with_files(&[]);
    std::fs::write(folder.path("class.zip"), class).unwrap();
    let (table, errors) = stdout_and_stderr(&mut folder.nqueens("grade 4 class.zip"), 1);
    let table = table.replace('\\', "/");
    let errors = errors.replace('\\', "/");
    assert!(table.contains("class.zip/two.zip/src/a.py  right"), "{table}");
    assert!(
        table.contains("class.zip/학생/a.py:1: SyntaxError") && table.lines().count() == 3,
        "{table}"
    );
    for expected in [
        "escape.py: its path points outside",
        "report.pdf: its name",
        "more.zip: it is",
        "broken.zip: cannot read",
    ] {
        assert!(errors.contains(expected), "{expected}: {errors}");
    }
    folder.assert_no_temp_files();
}

#[cfg(unix)]
#[test]
fn finished_rows_are_kept_when_a_compiler_is_missing() {
    use std::os::unix::fs::PermissionsExt;

    let folder =
        TempFolder::with_files(&[("a/a.sh", "#!/bin/sh\necho 2"), ("b/b.java", "class B {}")]);
    std::fs::set_permissions(folder.path("a/a.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    let (_, errors) = stdout_and_stderr(
        folder.nqueens("grade 4 b a --format csv -o marks.csv").env("PATH", ""),
        2,
    );
    assert!(
        errors.contains("b.java: this program needs `javac`") && errors.contains("1 of the 2"),
        "{errors}"
    );
    let marks = std::fs::read_to_string(folder.path("marks.csv")).unwrap();
    assert!(marks.starts_with("file,") && marks.contains("right"), "{marks}");
    folder.assert_no_temp_files();
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_takes_too_much_memory_is_stopped() {
    if has_toolchain_for("a.py") {
        let source = "import time\nheld = [b'x' * (1 << 27) for _ in range(17)]\ntime.sleep(60)";
        let folder = TempFolder::with_files(&[("a.py", source)]);
        assert!(
            stdout_of(&mut folder.nqueens("grade 4 a.py --time-limit 60"), 1)
                .contains("2 GiB of memory")
        );
    }
}

#[test]
fn grading_continues_after_a_damaged_entry_a_duplicate_name_or_a_bad_zip() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = read_sample_program("loop_test.py");
    let mut zip = zip_files(&[("a.py", b""), ("b.py", b""), ("c.py", correct.as_bytes())]);
    while let Some(offset) = zip.windows(4).position(|name| name == b"b.py") {
        zip[offset] = b'c';
    }
    zip[2] = 0;
    let folder = TempFolder::with_files(&[("cut.zip", "PK")]);
    std::fs::write(folder.path("class.zip"), zip).unwrap();
    let (table, errors) = stdout_and_stderr(&mut folder.nqueens("grade 4 cut.zip class.zip"), 2);
    assert!(table.contains("c.py  right") && table.lines().count() == 2, "{table}");
    assert!(
        ["more than one entry", "#1: cannot read", "cut.zip: cannot read"]
            .iter()
            .all(|expected| errors.contains(expected)),
        "{errors}"
    );
}
