//! Tests of the gradebook, the feedback pages and the grading of saved quizzes.

use std::collections::BTreeMap;

use super::grading::{stdout_and_stderr, zip_files};
use super::programs::{TempFolder, has_toolchain_for, read_sample_program};
use super::*;

pub const SAVED_QUIZ: &str = include_str!("../data/format-1/quiz.json");
const PERMUTATION_FILTER: &str = "from itertools import permutations
n = int(input())
print(sum(len({q + k for k, q in enumerate(p)}) == len({q - k for k, q in enumerate(p)}) == n
          for p in permutations(range(n))))
";
pub const LOOKUP_TABLE: &str = "print([1, 1, 0, 0, 2, 10, 4, 40, 92][int(input())])\n";

pub type Gradebook = BTreeMap<String, BTreeMap<String, String>>;

/// Reads the gradebook, checks its header, and returns each student's row by name.
pub fn read_gradebook(folder: &TempFolder) -> Gradebook {
    let text = std::fs::read_to_string(folder.path("marks.csv")).unwrap();
    let text = text.strip_prefix('\u{feff}').unwrap();
    assert!(
        text.starts_with("student,file,passed,of,fails_at,search,line,note,quiz,id\r\n"),
        "{text}"
    );
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect();
    let gradebook: Gradebook =
        rows.iter().map(|row| (row["student"].clone(), row.clone())).collect();
    assert_eq!(gradebook.len(), rows.len(), "{text}");
    gradebook
}

/// Returns a student's values in the given columns, whose names are separated by spaces.
pub fn gradebook_cells<'a>(gradebook: &'a Gradebook, student: &str, columns: &str) -> Vec<&'a str> {
    let row = gradebook.get(student).unwrap_or_else(|| panic!("no {student} in {gradebook:#?}"));
    columns.split(' ').map(|column| &*row[column]).collect()
}

fn buggy_program() -> String {
    read_sample_program("loop_test.py").replace("row - earlier", "row + earlier")
}

#[test]
fn a_moodle_download_gives_each_student_one_row_and_one_page() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = read_sample_program("loop_test.py");
    let buggy = buggy_program();
    let files = [
        ("학생 가_11", "queens.py", &*correct),
        ("학생 가_11", "quiz.json", SAVED_QUIZ),
        ("학생 가_12", "queens.py", &buggy),
        ("Two files_13", "draft.py", "def (:"),
        ("Two files_13", "final.py", PERMUTATION_FILTER),
        ("Only a PDF_14", "report.pdf", "%PDF"),
        ("=<b>Table_15", "a.py", LOOKUP_TABLE),
    ];
    let named = files
        .map(|(student, file, text)| (format!("{student}_assignsubmission_file_/{file}"), text));
    let folder = TempFolder::with_files(&[]);
    let entries = named.each_ref().map(|(name, text)| (&**name, text.as_bytes()));
    // Windows does not allow `<` or `>` in a folder name, so the last entry is left out there.
    let entries = if cfg!(windows) { &entries[..entries.len() - 1] } else { &entries[..] };
    std::fs::write(folder.path("class.zip"), zip_files(entries)).unwrap();
    let command = "grade 4-6 class.zip --gradebook marks.csv --feedback pages";
    let (table, _) = stdout_and_stderr(&mut folder.nqueens(command), 1);
    assert!(
        table.contains("quiz: 2 of 10 correct, with only 4 answered (N = 6, seed 7)"),
        "{table}"
    );

    let gradebook = read_gradebook(&folder);
    let columns = "passed of fails_at search line quiz";
    assert_eq!(gradebook.len(), entries.len() - 2);
    assert_eq!(
        gradebook_cells(&gradebook, "학생 가 (11)", columns),
        ["3", "3", "", "backtracking", "", "2"]
    );
    assert_eq!(
        gradebook_cells(&gradebook, "학생 가 (12)", columns),
        ["0", "3", "4", "backtracking", "8", ""]
    );
    assert_eq!(
        gradebook_cells(&gradebook, "Two files", columns),
        ["3", "3", "", "exhaustive", "", ""]
    );
    assert_eq!(gradebook_cells(&gradebook, "Only a PDF", columns), ["0", "3", "", "", "", ""]);
    assert!(gradebook_cells(&gradebook, "학생 가 (12)", "note")[0].starts_with("wrong: "));
    assert!(gradebook_cells(&gradebook, "Only a PDF", "note")[0].contains("report.pdf"));

    let page = |name: &str| std::fs::read_to_string(folder.path("pages").join(name)).unwrap();
    let feedback_path = "학생 가_12_assignsubmission_file_/feedback.html";
    assert_eq!(gradebook_cells(&gradebook, "학생 가 (12)", "id"), ["12"]);
    let feedback = page(feedback_path);
    for part in ["fails is N = 4", "<svg", "queens.py:8: hint", "nqueens run 4 "] {
        assert!(feedback.contains(part), "{part}: {feedback}");
    }
    assert!(
        !feedback.contains("row - earlier") && !feedback.contains("assignsubmission"),
        "{feedback}"
    );
    assert!(page("Two files_13_assignsubmission_file_/feedback.html").contains("uses brute force"));
    if !cfg!(windows) {
        assert_eq!(gradebook_cells(&gradebook, "'=<b>Table", "passed search"), ["", "none"]);
        assert!(
            page("=<b>Table_15_assignsubmission_file_/feedback.html")
                .contains("<h1>=&lt;b&gt;Table</h1>")
        );
    }
    folder.nqueens(command).assert().code(2).stdout("");
    stdout_and_stderr(&mut folder.nqueens(&format!("{command} --fix --force")), 1);
    assert!(page(feedback_path).contains("row - earlier"));
    folder.assert_no_temp_files();
}

#[test]
fn canvas_grades_the_latest_upload_and_a_students_files_can_import_each_other() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = read_sample_program("loop_test.py");
    let (helper, main) = correct.split_once("def search").unwrap();
    let folder = TempFolder::with_files(&[
        ("all/aa_101_5001_queens.py", "def (:"),
        ("all/aa_LATE_101_5009_queens-1.py", &correct),
        ("all/bb_102_5002_queens.py", &correct),
        ("all/bb_102_5008_queens-1.py", "def (:"),
        ("all/cc_103_5003_helper.py", helper),
        ("all/cc_103_5004_main.py", &format!("from helper import *\ndef search{main}")),
        ("all/dd_104_text.html", "<p>sorry</p>"),
    ]);
    stdout_and_stderr(&mut folder.nqueens("grade 4-5 all --gradebook marks.csv"), 1);
    let gradebook = read_gradebook(&folder);
    let passed =
        ["aa", "bb", "cc", "dd"].map(|student| gradebook_cells(&gradebook, student, "passed")[0]);
    assert_eq!((passed, gradebook.len()), (["2", "0", "2", "0"], 4));
    assert!(gradebook_cells(&gradebook, "bb", "note")[0].contains("the latest version was graded"));
}

#[test]
fn in_a_plain_folder_each_entry_is_a_student_except_the_output_of_grade() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = read_sample_program("loop_test.py");
    let first = read_sample_program("first_only.py");
    let folder = TempFolder::with_files(&[
        ("aa.py", &correct),
        ("aa.json", SAVED_QUIZ),
        ("b.b/src/main.py", &first),
        ("hw_2024_01_cc.py", &correct),
        ("hw_2024_01_dd.py", &correct),
    ]);
    for _ in 0..2 {
        let (table, _) = stdout_and_stderr(
            &mut folder.nqueens("grade 6 . --gradebook marks.csv --feedback pages --force"),
            0,
        );
        assert!(table.contains("one solution, which was accepted"), "{table}");
        let gradebook = read_gradebook(&folder);
        assert_eq!(
            Vec::from_iter(gradebook.keys()),
            ["aa", "b.b", "hw_2024_01_cc", "hw_2024_01_dd"]
        );
        assert_eq!(gradebook_cells(&gradebook, "aa", "passed quiz"), ["1", "2"]);
    }
    assert_command_rejected(
        &mut folder.nqueens("grade 6 aa.py --gradebook nowhere/marks.csv"),
        "cannot write",
    );
}

#[test]
fn a_saved_quiz_is_regraded_from_its_seed_in_any_encoding() {
    for bytes in saved_variants(SAVED_QUIZ) {
        let table = stdout_of(nqueens("grade 4").arg(temp_file(&bytes).path()), 0);
        assert!(table.contains("2 of 10 correct"), "{table}");
    }
    for (old, new, cause) in [
        ("\"seed\": 7", "\"seed\": 8", "do not match its seed"),
        ("\"nqueens_quiz\": 1", "\"nqueens_quiz\": 2", "format 2"),
        ("\"n\": 6", "\"n\": 99", "invalid value for `n`"),
        ("\"answers\": [", "\"answers\": ", "damaged"),
    ] {
        assert_command_rejected(
            nqueens("grade 4").arg(temp_file(SAVED_QUIZ.replace(old, new).as_bytes()).path()),
            cause,
        );
    }
}

#[test]
fn a_feedback_page_gives_a_command_that_reproduces_the_verdict() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let folder =
        TempFolder::with_files(&[("all/a b/first.py", &read_sample_program("first_only.py"))]);
    let mut grade = folder.nqueens("grade 4-5 all --expect all --feedback pages");
    stdout_and_stderr(skip_fix_search_in_quick_tier(&mut grade), 1);
    let page = std::fs::read_to_string(folder.path("pages/a b.html")).unwrap();
    for part in ["nqueens run 4 first.py --expect all", "printed only 1", "is missing"] {
        assert!(page.contains(part), "{part}: {page}");
    }
}

#[test]
fn a_lookup_table_is_not_a_search_but_bitmasks_with_a_list_are_backtracking() {
    if !has_toolchain_for("a.py") {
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
    let first = read_sample_program("first_only.py");
    let folder = TempFolder::with_files(&[
        ("a.py", &by_loop),
        ("b.py", &by_calls),
        ("c.py", masks),
        ("d.py", &first),
    ]);
    stdout_and_stderr(&mut folder.nqueens("grade 6 . --gradebook marks.csv"), 0);
    let gradebook = read_gradebook(&folder);
    let kinds =
        ["a", "b", "c", "d"].map(|student| gradebook_cells(&gradebook, student, "search")[0]);
    assert_eq!(kinds, ["none", "none", "backtracking", "backtracking"]);
}
