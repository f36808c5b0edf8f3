//! These tests run programs in the styles that online judges and courses require. Each program must
//! receive N, and no correct program may be reported as wrong.

use serde_json::{Value, json};

use super::programs::{TempFolder, has_toolchain_for, read_sample_program};
use super::*;

const PYTHON_COUNTER: &str = "def count(n, placed=()):
    free = [c for c in range(n) if all(c != q and abs(c - q) != len(placed) - r for r, q in enumerate(placed))]
    return 1 if len(placed) == n else sum(count(n, placed + (c,)) for c in free)
";
/// This counting function is valid in C, C++ and Java. Each test declares the array `at` before it.
const C_STYLE_COUNTER: &str = "int count(int n, int r) {
    int total = r == n ? 1 : 0;
    for (int c = 0; r < n && c < n; c++) {
        int k = 0;
        while (k < r && at[k] != c && at[k] - c != r - k && c - at[k] != r - k) k++;
        at[r] = c;
        if (k == r) total += count(n, r + 1);
    }
    return total;
}
";

/// Runs the first of `files` for N=5 and returns the JSON report, or `None` if the compiler for
/// that file is missing.
fn run_report(files: &[(&str, &str)], options: &str, status: i32) -> Option<Value> {
    let name = files[0].0;
    if !has_toolchain_for(name.trim_end_matches(".txt")) {
        return None;
    }
    Some(TempFolder::with_files(files).json_report(&format!("5 {name} {options}"), status))
}

fn assert_traced(files: &[(&str, &str)]) {
    if let Some(report) = run_report(files, "", 0) {
        assert_eq!([&report["n"], &report["placed"]], [5, 53], "{files:?} {report}");
    }
}

#[test]
fn every_correct_sample_passes_and_its_queens_are_traced() {
    let has_numpy = has_toolchain_for("a.py")
        && Command::new("python3").args(["-c", "import numpy"]).ok().is_ok();
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/right")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in sample_runnable_programs(paths, |path| path.to_str().unwrap()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.contains("numpy") && !has_numpy {
            nqueens_testing::report_skipped("there is no numpy");
        } else {
            let report =
                TempFolder::with_files(&[(name, &std::fs::read_to_string(&path).unwrap())])
                    .json_report(&format!("7 {name}"), 0);
            assert_eq!(report["placed"], if name.contains("three") { 5 } else { 551 }, "{name}");
        }
    }
}

#[test]
fn an_online_judges_solution_function_is_called_in_each_language() {
    let solution = format!("{C_STYLE_COUNTER}int solution(int n) {{ return count(n, 0); }}\n");
    assert_traced(&[("a.c", &format!("int at[20];\n{solution}"))]);
    assert_traced(&[("a.cpp", &format!("int at[20];\n{solution}"))]);
    assert_traced(&[(
        "a.java",
        &format!("class Solution {{ int[] at = new int[20];\n{solution}}}"),
    )]);
    let script =
        read_sample_program("callbacks.js").replace("const n = Number(process.argv[2]);", "let n;");
    let function = "function solution(size) { n = size; return count([]); }";
    assert_traced(&[("a.js", &script.replace("console.log(count([]));", function))]);
    let examples =
        format!("{function}\nconsole.log(solution(4), solution(6));\nexport {{ solution }};");
    assert_traced(&[("a.js", &script.replace("console.log(count([]));", &examples))]);
    let class =
        "class Solution:\n    @cache\n    def totalNQueens(self, n):\n        return count(n)\n";
    assert_traced(&[("a.py", &format!("{PYTHON_COUNTER}{class}"))]);
}

#[test]
fn a_program_can_be_a_txt_file_a_notebook_or_utf16() {
    let python = read_sample_program("loop_test.py");
    assert_traced(&[("a.py.txt", &python)]);
    let cells = [
        ("markdown", "# Queens"),
        ("code", "%matplotlib inline\n!ls"),
        ("code", &python.replace("print(found)", "found")),
    ];
    let cells = cells.map(|(kind, text)| json!({"cell_type": kind, "source": text.split_inclusive('\n').collect::<Vec<_>>()}));
    assert_traced(&[("a.ipynb", &json!({"cells": cells}).to_string())]);
    assert_command_rejected(
        &mut TempFolder::with_files(&[("a.ipynb", "{")]).nqueens("run 5 a.ipynb --report"),
        "notebook",
    );
    if has_toolchain_for("a.js") {
        let folder = TempFolder::with_files(&[]);
        let text = format!("\u{feff}{}", read_sample_program("callbacks.js").replace('\n', "\r\n"));
        std::fs::write(
            folder.path("a.js"),
            Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
        )
        .unwrap();
        assert_eq!(folder.json_report("5 a.js", 0)["placed"], 53);
    }
}

#[test]
fn java_needs_no_class_and_no_static_main() {
    let main = "void main() { IO.println(count(Integer.parseInt(IO.readln(\"N? \")), 0)); }";
    assert_traced(&[("a.java", &format!("int[] at = new int[20];\n{C_STYLE_COUNTER}{main}"))]);
}

#[test]
fn the_search_may_be_in_a_second_file() {
    let main = "#include <stdio.h>\n#include \"q.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", count(n, 0)); }";
    let search = format!("int at[20];\n{C_STYLE_COUNTER}");
    assert_traced(&[("a.c", main), ("q.h", "int count(int n, int r);"), ("search.c", &search)]);
    assert_traced(&[("a.cpp", main), ("q.h", &format!("#pragma once\n{search}"))]);
    assert_traced(&[
        ("a.py", "from q import count\nprint(count(int(input())))"),
        ("q.py", PYTHON_COUNTER),
    ]);
    let main = "package p; class A { public static void main(String[] a) { System.out.println(new Board().count(Integer.parseInt(a[0]), 0)); } }";
    assert_traced(&[
        ("a.java", main),
        (
            "Board.java",
            &format!("package p; class Board {{ int[] at = new int[20];\n{C_STYLE_COUNTER}}}"),
        ),
    ]);
    let script = read_sample_program("callbacks.js")
        .replace("console.log(count([]));", "module.exports = count;");
    assert_traced(&[("a.js", "console.log(require('./q')([]));"), ("q.js", &script)]);
}

#[test]
fn the_input_method_is_detected_even_for_a_wrong_program() {
    let cases =
        "for case in range(int(input())):\n    print(f'#{case + 1}', count(int(input())) + 1)";
    let files = "open('out/result.txt', 'w').write(str(count(int(open('input.txt').read())) + 1))";
    let until_zero = "while n := int(input()):\n    print(count(n) + 1)";
    for ending in [cases, files, until_zero] {
        let Some(report) = run_report(&[("a.py", &format!("{PYTHON_COUNTER}{ending}"))], "", 1)
        else {
            return;
        };
        assert_eq!(
            [&report["verdict"], &report["placed"]],
            [&json!("wrong"), &json!(53)],
            "{ending}"
        );
    }
}

#[test]
fn an_unknown_input_method_is_reported_and_the_input_option_sets_it() {
    let menu =
        "if input() + input() == 'count7':\n    print(count(int(input())))\nelse:\n    print(0)";
    let sizes = "for size in range(4, 7):\n    print(count(size))";
    for (ending, reason, input_option) in [
        (menu, "more input than just N", "count 7 N"),
        (sizes, "does not read N", "count(N)"),
        ("print(count(int(open('C:/mine/in.txt').read())))", "C:/mine/in.txt", ""),
    ] {
        let text = format!("{PYTHON_COUNTER}{ending}");
        let Some(report) = run_report(&[("a.py", &text)], "", 1) else { return };
        assert!(
            report["verdict"] == "unreadable" && report["note"].to_string().contains(reason),
            "{report}"
        );
        if input_option.is_empty() {
            continue;
        }
        for command in ["run 5 a.py --format json", "grade 4-5 a.py"] {
            stdout_of(
                TempFolder::with_files(&[("a.py", &text)])
                    .nqueens(command)
                    .args(["--input", input_option]),
                0,
            );
        }
    }
    assert_command_rejected(
        &mut TempFolder::with_files(&[("a.py", PYTHON_COUNTER)])
            .nqueens("run 5 a.py --report --input other(N)"),
        "`other`",
    );
}

#[test]
fn a_long_javascript_array_is_printed_in_full() {
    let text = read_sample_program("callbacks.js").replace("return 1", "return all.push(cols)");
    let text =
        text.replace("console.log(count([]));", "var all = [];\ncount([]);\nconsole.log(all);");
    if has_toolchain_for("a.js") {
        stdout_of(&mut TempFolder::with_files(&[("a.js", &text)]).nqueens("grade 9 a.js"), 0);
    }
}

#[test]
fn boards_with_floats_numbered_queens_or_checkered_squares_are_read() {
    for [queen, light, dark] in [["1.", "0.", "0."], ["Q", "-", "="], ["3", "_", "_"]] {
        let cell = |row: usize, col: usize| {
            if [1, 3, 0, 2][row] == col { queen } else { [light, dark][(row + col) % 2] }
        };
        let rows = (0..4).map(|row| {
            format!("[{}]\n", Vec::from_iter((0..4).map(|col| cell(row, col))).join(" "))
        });
        stdout_of(nqueens("check 4 --expect any").write_stdin(rows.collect::<String>()), 0);
    }
}
