//! Classes as course sites and students arrange them. Nobody is dropped or merged, and `passed` is a
//! number only where it is certain.

use std::collections::BTreeMap;

use super::grading::zipped;
use super::marking::{Gradebook, QUIZ, TABLE, cells, gradebook};
use super::programs::{Desk, can_run, sample};
use super::*;

const FULL: &str = "2";
const ZERO: &str = "0";
const EMPTY: &str = "";
const HELLO: &str = "print('hello')\n";

fn right() -> String {
    sample("loop_test.py")
}

/// It is wrong at N=4 and N=5, and its fix is found at once.
fn wrong() -> String {
    right().replace("found += 1", "found += 2")
}

/// A program in two files: the one that is imported as `solver`, and the one that imports it.
fn two_files() -> (String, String) {
    let right = right();
    let (helper, user) = right.split_once("def search").unwrap();
    (helper.to_owned(), format!("from solver import *\ndef search{user}"))
}

/// Grades a zip of `files` at N=4 and N=5, and checks each student's `passed`.
fn assert_marks(files: &[(&str, &str)], expected: &[(&str, &str)]) -> (Desk, Gradebook) {
    let desk = Desk::with(&[]);
    let entries: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    std::fs::write(desk.path("class.zip"), zipped(&entries)).unwrap();
    let book = assert_marks_of(&desk, "4-5 class.zip --feedback pages", expected);
    (desk, book)
}

fn assert_marks_of(desk: &Desk, args: &str, expected: &[(&str, &str)]) -> Gradebook {
    let result =
        desk.nqueens(&format!("grade {args} --gradebook marks.csv --force")).output().unwrap();
    let book = gradebook(desk);
    let marks: BTreeMap<&str, &str> =
        book.iter().map(|(name, row)| (&**name, &*row["passed"])).collect();
    assert_eq!(marks, BTreeMap::from_iter(expected.iter().copied()), "{book:#?}");
    for row in book.values() {
        assert_eq!(
            row["passed"].is_empty(),
            row["note"].starts_with("no mark, because"),
            "{row:?}"
        );
    }
    let withheld = marks.values().filter(|mark| mark.is_empty()).count();
    let table = String::from_utf8(result.stdout).unwrap();
    let count = format!("{withheld} of {} row", marks.len());
    assert_eq!(table.lines().last().unwrap().starts_with(&count), withheld > 0, "{table}");
    desk.assert_tidy();
    book
}

fn note<'a>(book: &'a Gradebook, student: &str) -> &'a str {
    cells(book, student, "note")[0]
}

#[test]
fn a_student_cannot_import_a_classmates_file() {
    if !can_run("a.py") || !can_run("a.c") {
        return;
    }
    let (right, c) = (right(), sample("bitmask.c"));
    let files = [
        ("kim.py", &*right),
        ("lee.py", "import kim"),
        ("cho/main.c", &c),
        ("han/main.c", "#include \"../cho/main.c\""),
        ("given.h", "#define GIVEN 1"),
        ("oh.c", &format!("#include \"given.h\"\n{c}")),
    ];
    let expected = [("kim", FULL), ("lee", EMPTY), ("cho", FULL), ("han", EMPTY), ("oh", FULL)];
    let (_, book) = assert_marks(&files, &expected);
    assert!(note(&book, "lee").contains("imports kim.py"), "{book:?}");
    let desk = Desk::with(&files);
    assert_marks_of(&desk, "4-5 kim.py lee.py", &expected[..2]);
}

#[test]
fn names_that_look_alike_are_not_merged() {
    if !can_run("a.py") || !can_run("a.c") {
        return;
    }
    let (right, wrong) = (right(), wrong());
    let files = [
        ("hw_3_20201111_kim.py", &*right),
        ("hw_3_20202222_lee.py", &wrong),
        ("hw_03_20204444_choi.py", &right),
        ("homework.py", &right),
        ("homework (1).py", &wrong),
        ("main.py", &right),
        ("park_hw3.py", &right),
        ("Park_report.pdf", "%PDF"),
        ("main.c", &sample("bitmask.c")),
    ];
    let expected = [
        ("hw_3_20201111_kim", FULL),
        ("hw_3_20202222_lee", ZERO),
        ("hw_03_20204444_choi", FULL),
        ("homework", EMPTY),
        ("homework (1)", EMPTY),
        ("main.py", FULL),
        ("park_hw3", FULL),
        ("Park_report", EMPTY),
        ("main.c", FULL),
    ];
    let (_, book) = assert_marks(&files, &expected);
    assert!(note(&book, "homework").contains("same student as homework (1); it passed 2 of 2"));
}

#[test]
fn the_homework_is_told_from_the_files_beside_it() {
    if !can_run("a.py") {
        return;
    }
    let (right, wrong, listing) = (right(), wrong(), run("code --code python"));
    let library = "def solve(n, placed=()):
    free = [c for c in range(n) if all(c != q and abs(c - q) != len(placed) - r for r, q in enumerate(placed))]
    return 1 if len(placed) == n else sum(solve(n, placed + (c,)) for c in free)
";
    let guarded = format!("{library}if __name__ == '__main__':\n    print(solve(int(input())))");
    let test = "import unittest\nimport queens\nclass Test(unittest.TestCase):\n    pass\n";
    let files = [
        ("cho/homework.py", &*wrong),
        ("cho/example.py", &listing),
        ("bob/main.py", &wrong),
        ("bob/test.py", HELLO),
        ("ann/queens.py", &right),
        ("ann/venv/pyvenv.cfg", ""),
        ("ann/venv/lib/a.py", &wrong),
        ("ann/node_modules/a/index.js", ""),
        ("ann/build/lib/a.py", &wrong),
        ("kim/queens.pyw", &right),
        ("hw-alee/queens.py", library),
        ("hw-alee/test_queens.py", test),
        ("only/build/queens.py", &right),
        ("two/first.py", &wrong),
        ("two/second.py", &right),
        ("same/first.py", &right),
        ("same/test.py", &right),
        ("example/hw3.py", "n = int(input())\nprint(sum(k * k for k in range(n)))"),
        ("example/lecture_example.py", &right),
        ("timed/queens.py", &guarded),
        ("timed/timing.py", "import queens\nprint('took', 1.5, 's')"),
        ("nested/main.py", "from src.solver import solve\nprint(solve(int(input())))"),
        ("nested/src/solver.py", library),
        ("late/lee.py", &right),
        ("late/park.py", &right),
        ("ruby/queens.rb", "puts 2"),
        ("ruby/square.py", "print(int(input()) ** 2)"),
    ];
    let expected = [
        ("cho", ZERO),
        ("bob", ZERO),
        ("ann", FULL),
        ("kim", FULL),
        ("hw-alee", FULL),
        ("only", FULL),
        ("two", EMPTY),
        ("same", FULL),
        ("example", ZERO),
        ("timed", FULL),
        ("nested", FULL),
        ("late", EMPTY),
        ("ruby", EMPTY),
    ];
    let (_, book) = assert_marks(&files, &expected);
    assert!(cells(&book, "bob", "file")[0].ends_with("main.py"));
    assert_eq!(note(&book, "ann"), "");
    assert!(note(&book, "two").contains("first.py passed 0 and second.py passed 2"));
}

#[test]
fn one_students_project_is_not_taken_for_a_class() {
    if can_run("a.py") {
        let (helper, user) = two_files();
        let files = [("bob/main.py", &*user), ("bob/solver.py", &helper)];
        assert_marks(&files, &[("bob", FULL)]);
        assert_marks_of(&Desk::with(&files), "4-5 bob", &[("bob", FULL)]);
        let files = [("hw/kim.py", &*right()), ("hw/queens.py", &right())];
        assert_marks(&files, &[("kim", FULL), ("queens", FULL)]);
        assert_marks(&[("kim/queens.py", &right()), ("kim/notes.pdf", "%PDF")], &[("kim", FULL)]);
        let files = [("README.md", ""), ("all/kim.py", &*right()), ("all/lee.py", &right())];
        assert_marks(&files, &[("kim", FULL), ("lee", FULL)]);
    }
}

#[test]
fn the_most_complete_quiz_counts() {
    let mut shorter: serde_json::Value = serde_json::from_str(QUIZ).unwrap();
    shorter["answers"] = serde_json::json!([]);
    let shorter = shorter.to_string();
    let files = [
        ("kim/nqueens-quiz-6-7.json", &*shorter),
        ("kim/nqueens-quiz-6-7 (1).json", QUIZ),
        ("lee/nqueens-quiz-6-7.json", QUIZ),
        ("lee/nqueens-quiz-6-7 (1).json", &shorter),
    ];
    let (_, book) = assert_marks(&files, &[("kim", ZERO), ("lee", ZERO)]);
    assert_eq!([cells(&book, "kim", "quiz"), cells(&book, "lee", "quiz")], [["2"], ["2"]]);
}

#[test]
fn work_that_could_not_be_read_is_no_zero() {
    if !can_run("a.py") {
        return;
    }
    let right = right();
    let files = [
        ("ok/a.py", &*right),
        ("deep/1/2/3/4/5/6/7/8/9/a.py", &right),
        (&format!("long/{}.py", "n".repeat(300)), &right),
        ("rar/homework.rar", "Rar!"),
        ("rust/main.rs", "fn main() {}"),
        ("pasted/text.html", &format!("<pre>{right}</pre>")),
        ("link/text.html", "<a href=\"https://example.org/queens\">here</a>"),
        ("hidden/.a.py", &right),
        ("pdf/report.pdf", "%PDF"),
        ("nothing/.DS_Store", ""),
    ];
    let withheld =
        ["deep", "long", "rar", "rust", "pasted", "link", "hidden"].map(|student| (student, EMPTY));
    assert_marks(
        &files,
        &[&withheld[..], &[("ok", FULL), ("pdf", ZERO), ("nothing", ZERO)]].concat(),
    );
}

#[cfg(unix)]
#[test]
fn a_link_to_a_classmates_work_is_not_followed() {
    if can_run("a.py") {
        let desk = Desk::with(&[
            ("all/kim/a.py", &right()),
            ("all/lee/README.md", ""),
            ("all/oh/a.py", "import b"),
        ]);
        for link in ["all/lee/a.py", "all/oh/b.py"] {
            std::os::unix::fs::symlink("../kim/a.py", desk.path(link)).unwrap();
        }
        assert_marks_of(&desk, "4-5 all", &[("kim", FULL), ("lee", EMPTY), ("oh", EMPTY)]);
    }
}

#[test]
fn canvas_groups_underscores_and_anonymous_students() {
    if !can_run("a.py") {
        return;
    }
    let (right, wrong, (helper, user)) = (right(), wrong(), two_files());
    let groups = [
        ("team_1_101_9001_q.py", &*right),
        ("team_2_102_9002_q.py", &right),
        ("lab_1_103_9003_q.py", &wrong),
    ];
    let (desk, book) =
        assert_marks(&groups, &[("team_1", FULL), ("team_2", FULL), ("lab_1", ZERO)]);
    assert_eq!(cells(&book, "lab_1", "id"), ["103"]);
    assert!(desk.path("pages/lab1_103_9003_feedback.html").is_file());

    let files = [("kim_minsu_101_9001_main.py", &*user), ("kim_minsu_101_9002_solver.py", &helper)];
    assert_marks(&files, &[("kim_minsu", FULL)]);
    let files = [
        ("anon_Ab3xZ_9001_main.py", &*user),
        ("anon_Ab3xZ_9002_solver.py", &helper),
        ("LATE_anon_q7Kp2_9003_q.py", &right),
    ];
    assert_marks(&files, &[("anon_Ab3xZ", FULL), ("anon_q7Kp2", FULL)]);
    assert_marks(
        &[("leeann_101_9001_q.py", &right), ("leeann_101_9002_report.pdf", "%PDF")],
        &[("leeann", FULL)],
    );

    let files = [("leeann_101_9001_q.py", &*wrong), ("leeann_101_19001_q-1.py", &right)];
    assert_marks(&files, &[("leeann", FULL)]);

    let other_task = "def f(n):\n    return n * f(n - 1) if n else 1\nprint(f(int(input())))";
    for first in ["leeann_101_9001_hw3-1.py", "leeann_101_9001_hw3.py"] {
        assert_marks(
            &[(first, &right), ("leeann_101_9002_hw3-2.py", other_task)],
            &[("leeann", FULL)],
        );
    }
}

#[test]
fn moodle_blackboard_and_brightspace() {
    if !can_run("a.py") {
        return;
    }
    let (right, wrong) = (right(), wrong());
    let files = [
        ("Default group_assignsubmission_file/q.py", &*right),
        ("Default group_assignsubmission_onlinetext/onlinetext.html", "<p>done</p>"),
    ];
    assert_marks(&files, &[("Default group", FULL)]);

    let files = [
        ("HW3_alee_attempt_2024-09-24-21-26-00.txt", "Name: Ann Lee (alee)"),
        ("HW3_alee_attempt_2024-09-24-21-26-00_q.py", &right),
    ];
    assert_eq!(cells(&assert_marks(&files, &[("alee", FULL)]).1, "alee", "id"), ["alee"]);

    let files = [
        ("index.html", "<html>"),
        ("397063-2557369 - Ann Lee - Sep 24, 2024 926 PM/q.py", &right),
        ("397063-2557369 - Ann Lee - Sep 25, 2024 926 AM/q.py", &wrong),
    ];
    assert_eq!(cells(&assert_marks(&files, &[("Ann Lee", ZERO)]).1, "Ann Lee", "id"), ["397063"]);
}

#[test]
fn a_result_that_needs_a_teachers_look_has_no_mark() {
    if !can_run("a.py") {
        return;
    }
    let right = right();
    let listing = run("code --code python --algorithm promising");
    let starter = run("code --code python --algorithm promising --starter");
    let filled_in = format!("{}\n{listing}", starter.lines().next().unwrap());
    let files = [
        ("table.py", TABLE),
        ("short-table.py", "print({4: 2, 5: 10}[int(input())])"),
        ("half-table.py", "input()\nprint(2)"),
        (
            "decoy.py",
            &format!("for i in range(30):\n    for j in range(30):\n        pass\n{TABLE}"),
        ),
        ("window.py", &format!("raise OSError('no display name and no $DISPLAY')\n{right}")),
        ("copy.py", &format!("# mine\nimport sys\n{}", listing.replace("promising", "is_ok"))),
        ("filled-in.py", &filled_in),
        ("one.py", &sample("first_only.py")),
        ("chatty.py", "print('hello', input())"),
        ("eight.py", &right.replace("int(input())", "8")),
        ("library.py", &format!("import not_installed\n{right}")),
        ("broken.py", "def f(:"),
    ];
    let expected = files.map(|(name, _)| match name.trim_end_matches(".py") {
        student @ "filled-in" => (student, FULL),
        student @ "broken" => (student, ZERO),
        student => (student, EMPTY),
    });
    let (_, book) = assert_marks(&files, &expected);
    for (student, reason) in [
        ("table", "without searching"),
        ("short-table", "without searching"),
        ("half-table", "without searching"),
        ("copy", "nqueens code"),
        ("one", "--expect any"),
        ("library", "not_installed"),
    ] {
        assert!(note(&book, student).contains(reason), "{student}: {book:#?}");
    }

    let large_only = right.replace("search(0)\n", "found = 92 if n == 8 else search(0) or found\n");
    let desk = Desk::with(&[("one.py", &sample("first_only.py")), ("large.py", &large_only)]);
    assert_marks_of(&desk, "4-5 one.py --expect any", &[("one", FULL)]);
    assert_marks_of(&desk, "4-5 one.py --expect all", &[("one", ZERO)]);
    assert_marks_of(&desk, "7-8 large.py", &[("large", EMPTY)]);
}
