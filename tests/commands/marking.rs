//! The gradebook, the students' pages, and quiz results.

use std::collections::BTreeMap;

use super::grading::{graded, zipped};
use super::programs::{Desk, can_run, sample};
use super::*;

pub const QUIZ: &str = include_str!("../data/format-1/quiz.json");
const FILTER: &str = "from itertools import permutations
n = int(input())
print(sum(len({q + k for k, q in enumerate(p)}) == len({q - k for k, q in enumerate(p)}) == n
          for p in permutations(range(n))))
";
pub const TABLE: &str = "print([1, 1, 0, 0, 2, 10, 4, 40, 92][int(input())])\n";

pub type Gradebook = BTreeMap<String, BTreeMap<String, String>>;

/// Each student's row.
pub fn gradebook(desk: &Desk) -> Gradebook {
    let text = std::fs::read_to_string(desk.path("marks.csv")).unwrap();
    let text = text.strip_prefix('\u{feff}').unwrap();
    assert!(
        text.starts_with("student,file,passed,of,fails_at,search,line,note,quiz,id\r\n"),
        "{text}"
    );
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect();
    let book: Gradebook = rows.iter().map(|row| (row["student"].clone(), row.clone())).collect();
    assert_eq!(book.len(), rows.len(), "{text}");
    book
}

pub fn cells<'a>(book: &'a Gradebook, student: &str, columns: &str) -> Vec<&'a str> {
    let row = book.get(student).unwrap_or_else(|| panic!("no {student} in {book:#?}"));
    columns.split(' ').map(|column| &*row[column]).collect()
}

fn wrong() -> String {
    sample("loop_test.py").replace("row - earlier", "row + earlier")
}

#[test]
fn a_moodle_download_gives_each_student_one_row_and_one_page() {
    if !can_run("a.py") {
        return;
    }
    let (right, wrong) = (sample("loop_test.py"), wrong());
    let files = [
        ("학생 가_11", "queens.py", &*right),
        ("학생 가_11", "quiz.json", QUIZ),
        ("학생 가_12", "queens.py", &wrong),
        ("Two files_13", "draft.py", "def (:"),
        ("Two files_13", "final.py", FILTER),
        ("Only a PDF_14", "report.pdf", "%PDF"),
        ("=<b>Table_15", "a.py", TABLE),
    ];
    let named =
        files.map(|(who, file, text)| (format!("{who}_assignsubmission_file_/{file}"), text));
    let desk = Desk::with(&[]);
    let entries = named.each_ref().map(|(name, text)| (&**name, text.as_bytes()));
    // Windows has no folder with such a name.
    let entries = &entries[..entries.len() - usize::from(cfg!(windows))];
    std::fs::write(desk.path("class.zip"), zipped(entries)).unwrap();
    let command = "grade 4-6 class.zip --gradebook marks.csv --feedback pages";
    let (table, _) = graded(&mut desk.nqueens(command), 1);
    assert!(table.contains("quiz: 2 of 10 right, left after 4 (N = 6, seed 7)"), "{table}");

    let (book, columns) = (gradebook(&desk), "passed of fails_at search line quiz");
    assert_eq!(book.len(), entries.len() - 2);
    assert_eq!(cells(&book, "학생 가 (11)", columns), ["3", "3", "", "backtracking", "", "2"]);
    assert_eq!(cells(&book, "학생 가 (12)", columns), ["0", "3", "4", "backtracking", "8", ""]);
    assert_eq!(cells(&book, "Two files", columns), ["3", "3", "", "exhaustive", "", ""]);
    assert_eq!(cells(&book, "Only a PDF", columns), ["0", "3", "", "", "", ""]);
    assert!(cells(&book, "학생 가 (12)", "note")[0].starts_with("wrong: "));
    assert!(cells(&book, "Only a PDF", "note")[0].contains("report.pdf"));

    let page = |name: &str| std::fs::read_to_string(desk.path("pages").join(name)).unwrap();
    let own_page = "학생 가_12_assignsubmission_file_/feedback.html";
    assert_eq!(cells(&book, "학생 가 (12)", "id"), ["12"]);
    let own = page(own_page);
    for part in ["fails is N = 4", "<svg", "queens.py:8: on this line", "nqueens run 4 "] {
        assert!(own.contains(part), "{part}: {own}");
    }
    assert!(!own.contains("row - earlier") && !own.contains("assignsubmission"), "{own}");
    assert!(
        page("Two files_13_assignsubmission_file_/feedback.html")
            .contains("goes through whole boards")
    );
    if !cfg!(windows) {
        assert_eq!(cells(&book, "'=<b>Table", "passed search"), ["", "none"]);
        assert!(
            page("=<b>Table_15_assignsubmission_file_/feedback.html")
                .contains("<h1>=&lt;b&gt;Table</h1>")
        );
    }
    desk.nqueens(command).assert().code(2).stdout("");
    graded(&mut desk.nqueens(&format!("{command} --fix --force")), 1);
    assert!(page(own_page).contains("row - earlier"));
    desk.assert_tidy();
}

#[test]
fn in_a_canvas_download_the_latest_counts_and_a_students_files_find_each_other() {
    if !can_run("a.py") {
        return;
    }
    let right = sample("loop_test.py");
    let (helper, user) = right.split_once("def search").unwrap();
    let desk = Desk::with(&[
        ("all/aa_101_5001_queens.py", "def (:"),
        ("all/aa_LATE_101_5009_queens-1.py", &right),
        ("all/bb_102_5002_queens.py", &right),
        ("all/bb_102_5008_queens-1.py", "def (:"),
        ("all/cc_103_5003_helper.py", helper),
        ("all/cc_103_5004_main.py", &format!("from helper import *\ndef search{user}")),
        ("all/dd_104_text.html", "<p>sorry</p>"),
    ]);
    graded(&mut desk.nqueens("grade 4-5 all --gradebook marks.csv"), 1);
    let book = gradebook(&desk);
    let passed = ["aa", "bb", "cc", "dd"].map(|student| cells(&book, student, "passed")[0]);
    assert_eq!((passed, book.len()), (["2", "0", "2", "0"], 4));
    assert!(cells(&book, "bb", "note")[0].contains("the latest counts"));
}

#[test]
fn in_a_plain_folder_each_entry_is_a_student_and_the_marks_are_none() {
    if !can_run("a.py") {
        return;
    }
    let (right, first) = (sample("loop_test.py"), sample("first_only.py"));
    let desk = Desk::with(&[
        ("aa.py", &right),
        ("aa.json", QUIZ),
        ("b.b/src/main.py", &first),
        ("hw_2024_01_cc.py", &right),
        ("hw_2024_01_dd.py", &right),
    ]);
    for _ in 0..2 {
        let (table, _) = graded(
            &mut desk.nqueens("grade 6 . --gradebook marks.csv --feedback pages --force"),
            0,
        );
        assert!(table.contains("one solution, which was accepted"), "{table}");
        let book = gradebook(&desk);
        assert_eq!(Vec::from_iter(book.keys()), ["aa", "b.b", "hw_2024_01_cc", "hw_2024_01_dd"]);
        assert_eq!(cells(&book, "aa", "passed quiz"), ["1", "2"]);
    }
    assert_refuses(
        &mut desk.nqueens("grade 6 aa.py --gradebook nowhere/marks.csv"),
        "cannot write",
    );
}

#[test]
fn a_saved_quiz_is_marked_again_from_its_seed_however_it_was_saved() {
    for bytes in savings(QUIZ) {
        let table = output(nqueens("grade 4").arg(file(&bytes).path()), 0);
        assert!(table.contains("2 of 10 right"), "{table}");
    }
    for (old, new, cause) in [
        ("\"seed\": 7", "\"seed\": 8", "not those of its seed"),
        ("\"nqueens_quiz\": 1", "\"nqueens_quiz\": 2", "format 2"),
        ("\"n\": 6", "\"n\": 99", "impossible `n`"),
        ("\"answers\": [", "\"answers\": ", "damaged"),
    ] {
        assert_refuses(
            nqueens("grade 4").arg(file(QUIZ.replace(old, new).as_bytes()).path()),
            cause,
        );
    }
}

#[test]
fn a_page_gives_a_command_that_comes_to_the_same_verdict() {
    if !can_run("a.py") {
        return;
    }
    let desk = Desk::with(&[("all/a b/first.py", &sample("first_only.py"))]);
    graded(&mut desk.nqueens("grade 4-5 all --expect all --feedback pages"), 1);
    let page = std::fs::read_to_string(desk.path("pages/a b.html")).unwrap();
    for part in ["nqueens run 4 first.py --expect all", "only one of the 2", "first missing"] {
        assert!(page.contains(part), "{part}: {page}");
    }
}

#[test]
fn a_long_table_is_no_search_and_masks_beside_a_list_are_one() {
    if !can_run("a.py") {
        return;
    }
    let rows = |n| {
        run(&format!("solve {n}"))
            .lines()
            .map(|line| format!("        '{line}',\n"))
            .collect::<String>()
    };
    let entries: String = (6..=9).map(|n| format!("    {n}: [\n{}    ],\n", rows(n))).collect();
    let table = format!("T = {{\n{entries}}}\nn = int(input())\n");
    let by_loop = format!("{table}for line in T[n]:\n    print(line)\n");
    let by_calls = format!(
        "{table}def go(k):\n    if k < len(T[n]):\n        print(T[n][k])\n        go(k + 1)\ngo(0)\n"
    );
    let masks = "n, rows = int(input()), []
def go(c, l, r):
    if len(rows) == n:
        print(*rows)
    m = ~(c | l | r) & ((1 << n) - 1)
    while m:
        rows.append((m & -m).bit_length() - 1)
        go(c | m & -m, (l | m & -m) << 1, (r | m & -m) >> 1)
        rows.pop()
        m &= m - 1
go(0, 0, 0)
";
    let first = sample("first_only.py");
    let desk =
        Desk::with(&[("a.py", &by_loop), ("b.py", &by_calls), ("c.py", masks), ("d.py", &first)]);
    graded(&mut desk.nqueens("grade 6 . --gradebook marks.csv"), 0);
    let book = gradebook(&desk);
    let kinds = ["a", "b", "c", "d"].map(|student| cells(&book, student, "search")[0]);
    assert_eq!(kinds, ["none", "none", "backtracking", "backtracking"]);
}
