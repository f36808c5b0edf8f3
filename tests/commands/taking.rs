//! Programs as judges and classrooms shape them: each gets its N, and none that is right is accused.

use serde_json::{Value, json};

use super::programs::{Desk, can_run, sample};
use super::*;

const PYTHON: &str = "def count(n, placed=()):
    free = [c for c in range(n) if all(c != q and abs(c - q) != len(placed) - r for r, q in enumerate(placed))]
    return 1 if len(placed) == n else sum(count(n, placed + (c,)) for c in free)
";
/// The same in C, C++ and Java, after `at` and what makes a function static.
const BRACES: &str = "int count(int n, int r) {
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

fn report(files: &[(&str, &str)], options: &str, status: i32) -> Option<Value> {
    let name = files[0].0;
    can_run(name.trim_end_matches(".txt"))
        .then(|| Desk::with(files).json(&format!("5 {name} {options}"), status))
}

fn assert_traced(files: &[(&str, &str)]) {
    if let Some(report) = report(files, "", 0) {
        assert_eq!([&report["n"], &report["placed"]], [5, 53], "{files:?} {report}");
    }
}

#[test]
fn every_sample_of_a_habit_is_right_and_has_its_queens() {
    let has_numpy =
        can_run("a.py") && Command::new("python3").args(["-c", "import numpy"]).ok().is_ok();
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/right")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in collection(paths, |path| path.to_str().unwrap()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.contains("numpy") && !has_numpy {
            nqueens_testing::report_skipped("there is no numpy");
        } else {
            let report = Desk::with(&[(name, &std::fs::read_to_string(&path).unwrap())])
                .json(&format!("7 {name}"), 0);
            assert_eq!(report["placed"], if name.contains("three") { 5 } else { 551 }, "{name}");
        }
    }
}

#[test]
fn a_judges_function_is_called_in_each_language() {
    let solution = format!("{BRACES}int solution(int n) {{ return count(n, 0); }}\n");
    assert_traced(&[("a.c", &format!("int at[20];\n{solution}"))]);
    assert_traced(&[("a.cpp", &format!("int at[20];\n{solution}"))]);
    assert_traced(&[(
        "a.java",
        &format!("class Solution {{ int[] at = new int[20];\n{solution}}}"),
    )]);
    let script = sample("callbacks.js").replace("const n = Number(process.argv[2]);", "let n;");
    let function = "function solution(size) { n = size; return count([]); }";
    assert_traced(&[("a.js", &script.replace("console.log(count([]));", function))]);
    let examples =
        format!("{function}\nconsole.log(solution(4), solution(6));\nexport {{ solution }};");
    assert_traced(&[("a.js", &script.replace("console.log(count([]));", &examples))]);
    let class =
        "class Solution:\n    @cache\n    def totalNQueens(self, n):\n        return count(n)\n";
    assert_traced(&[("a.py", &format!("{PYTHON}{class}"))]);
}

#[test]
fn a_file_is_taken_however_it_was_saved() {
    let python = sample("loop_test.py");
    assert_traced(&[("a.py.txt", &python)]);
    let cells = [
        ("markdown", "# Queens"),
        ("code", "%matplotlib inline\n!ls"),
        ("code", &python.replace("print(found)", "found")),
    ];
    let cells = cells.map(|(kind, text)| json!({"cell_type": kind, "source": text.split_inclusive('\n').collect::<Vec<_>>()}));
    assert_traced(&[("a.ipynb", &json!({"cells": cells}).to_string())]);
    assert_refuses(
        &mut Desk::with(&[("a.ipynb", "{")]).nqueens("run 5 a.ipynb --report"),
        "notebook",
    );
    if can_run("a.js") {
        let desk = Desk::with(&[]);
        let text = format!("\u{feff}{}", sample("callbacks.js").replace('\n', "\r\n"));
        std::fs::write(
            desk.path("a.js"),
            Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
        )
        .unwrap();
        assert_eq!(desk.json("5 a.js", 0)["placed"], 53);
    }
}

#[test]
fn java_needs_no_class_and_no_static_main() {
    let main = "void main() { IO.println(count(Integer.parseInt(IO.readln(\"N? \")), 0)); }";
    assert_traced(&[("a.java", &format!("int[] at = new int[20];\n{BRACES}{main}"))]);
}

#[test]
fn the_search_may_be_in_a_second_file() {
    let main = "#include <stdio.h>\n#include \"q.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", count(n, 0)); }";
    let search = format!("int at[20];\n{BRACES}");
    assert_traced(&[("a.c", main), ("q.h", "int count(int n, int r);"), ("search.c", &search)]);
    assert_traced(&[("a.cpp", main), ("q.h", &format!("#pragma once\n{search}"))]);
    assert_traced(&[("a.py", "from q import count\nprint(count(int(input())))"), ("q.py", PYTHON)]);
    let main = "package p; class A { public static void main(String[] a) { System.out.println(new Board().count(Integer.parseInt(a[0]), 0)); } }";
    assert_traced(&[
        ("a.java", main),
        ("Board.java", &format!("package p; class Board {{ int[] at = new int[20];\n{BRACES}}}")),
    ]);
    let script =
        sample("callbacks.js").replace("console.log(count([]));", "module.exports = count;");
    assert_traced(&[("a.js", "console.log(require('./q')([]));"), ("q.js", &script)]);
}

#[test]
fn the_way_in_is_found_for_a_wrong_program_too() {
    let cases =
        "for case in range(int(input())):\n    print(f'#{case + 1}', count(int(input())) + 1)";
    let files = "open('out/result.txt', 'w').write(str(count(int(open('input.txt').read())) + 1))";
    let to_zero = "while n := int(input()):\n    print(count(n) + 1)";
    for ending in [cases, files, to_zero] {
        let Some(report) = report(&[("a.py", &format!("{PYTHON}{ending}"))], "", 1) else { return };
        assert_eq!(
            [&report["verdict"], &report["placed"]],
            [&json!("wrong"), &json!(53)],
            "{ending}"
        );
    }
}

#[test]
fn where_the_way_in_cannot_be_told_it_says_so_and_an_option_states_it() {
    let menu =
        "if input() + input() == 'count7':\n    print(count(int(input())))\nelse:\n    print(0)";
    let sizes = "for size in range(4, 7):\n    print(count(size))";
    for (ending, why, stated) in [
        (menu, "reads more than N", "count 7 N"),
        (sizes, "never reads N", "count(N)"),
        ("print(count(int(open('C:/mine/in.txt').read())))", "C:/mine/in.txt", ""),
    ] {
        let text = format!("{PYTHON}{ending}");
        let Some(report) = report(&[("a.py", &text)], "", 1) else { return };
        assert!(
            report["verdict"] == "unreadable" && report["note"].to_string().contains(why),
            "{report}"
        );
        for command in
            ["run 5 a.py --format json", "grade 4-5 a.py"].iter().filter(|_| !stated.is_empty())
        {
            output(Desk::with(&[("a.py", &text)]).nqueens(command).args(["--input", stated]), 0);
        }
    }
    assert_refuses(
        &mut Desk::with(&[("a.py", PYTHON)]).nqueens("run 5 a.py --report --input other(N)"),
        "`other`",
    );
}

#[test]
fn node_prints_all_of_a_long_list() {
    let text = sample("callbacks.js").replace("return 1", "return all.push(cols)");
    let text =
        text.replace("console.log(count([]));", "var all = [];\ncount([]);\nconsole.log(all);");
    if can_run("a.js") {
        output(&mut Desk::with(&[("a.js", &text)]).nqueens("grade 9 a.js"), 0);
    }
}

#[test]
fn boards_of_fractions_numbered_queens_and_chequered_squares_are_read() {
    for [queen, light, dark] in [["1.", "0.", "0."], ["Q", "-", "="], ["3", "_", "_"]] {
        let cell = |row: usize, col: usize| {
            if [1, 3, 0, 2][row] == col { queen } else { [light, dark][(row + col) % 2] }
        };
        let rows = (0..4).map(|row| {
            format!("[{}]\n", Vec::from_iter((0..4).map(|col| cell(row, col))).join(" "))
        });
        output(nqueens("check 4 --expect any").write_stdin(rows.collect::<String>()), 0);
    }
}
