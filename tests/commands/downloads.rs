//! These tests grade class submissions in the layouts that course sites and students produce. No
//! student may be dropped or merged with another, and the `passed` column holds a number only if
//! the result is certain.

use std::collections::BTreeMap;

use super::gradebook::{Gradebook, LOOKUP_TABLE, SAVED_QUIZ, gradebook_cells, read_gradebook};
use super::grading::zip_files;
use super::programs::{TempFolder, has_toolchain_for, read_sample_program};
use super::*;

const FULL_SCORE: &str = "2";
const ZERO_SCORE: &str = "0";
const NO_SCORE: &str = "";
const HELLO: &str = "print('hello')\n";

fn correct_program() -> String {
    read_sample_program("loop_test.py")
}

/// Returns a program that is wrong for N=4 and N=5, and whose fix is found quickly.
fn buggy_program() -> String {
    correct_program().replace("found += 1", "found += 2")
}

/// Returns a program split into two files: first the `solver` module, then the main file that
/// imports it.
fn two_file_program() -> (String, String) {
    let correct = correct_program();
    let (helper, main) = correct.split_once("def search").unwrap();
    (helper.to_owned(), format!("from solver import *\ndef search{main}"))
}

/// Grades a zip of `files` for N=4 and N=5, and checks each student's `passed` column.
fn assert_zip_grades(files: &[(&str, &str)], expected: &[(&str, &str)]) -> (TempFolder, Gradebook) {
    let folder = TempFolder::with_files(&[]);
    let entries: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    std::fs::write(folder.path("class.zip"), zip_files(&entries)).unwrap();
    let gradebook = assert_grades(&folder, "4-5 class.zip --feedback pages", expected);
    (folder, gradebook)
}

fn assert_grades(folder: &TempFolder, args: &str, expected: &[(&str, &str)]) -> Gradebook {
    let mut grade = folder.nqueens(&format!("grade {args} --gradebook marks.csv --force"));
    let result = skip_fix_search_in_quick_tier(&mut grade).output().unwrap();
    let gradebook = read_gradebook(folder);
    let scores: BTreeMap<&str, &str> =
        gradebook.iter().map(|(name, row)| (&**name, &*row["passed"])).collect();
    assert_eq!(scores, BTreeMap::from_iter(expected.iter().copied()), "{gradebook:#?}");
    for row in gradebook.values() {
        assert_eq!(
            row["passed"].is_empty(),
            row["note"].starts_with("no mark, because"),
            "{row:?}"
        );
    }
    let ungraded = scores.values().filter(|score| score.is_empty()).count();
    let table = String::from_utf8(result.stdout).unwrap();
    let count = format!("{ungraded} of {} row", scores.len());
    assert_eq!(table.lines().last().unwrap().starts_with(&count), ungraded > 0, "{table}");
    folder.assert_no_temp_files();
    gradebook
}

fn note_for<'a>(gradebook: &'a Gradebook, student: &str) -> &'a str {
    gradebook_cells(gradebook, student, "note")[0]
}

#[test]
fn a_student_cannot_import_a_classmates_file() {
    if !has_toolchain_for("a.py") || !has_toolchain_for("a.c") {
        return;
    }
    let correct = correct_program();
    let c_program = read_sample_program("bitmask.c");
    let files = [
        ("kim.py", &*correct),
        ("lee.py", "import kim"),
        ("cho/main.c", &c_program),
        ("han/main.c", "#include \"../cho/main.c\""),
        ("given.h", "#define GIVEN 1"),
        ("oh.c", &format!("#include \"given.h\"\n{c_program}")),
    ];
    let expected = [
        ("kim", FULL_SCORE),
        ("lee", NO_SCORE),
        ("cho", FULL_SCORE),
        ("han", NO_SCORE),
        ("oh", FULL_SCORE),
    ];
    let (_, gradebook) = assert_zip_grades(&files, &expected);
    assert!(note_for(&gradebook, "lee").contains("imports kim.py"), "{gradebook:?}");
    let folder = TempFolder::with_files(&files);
    assert_grades(&folder, "4-5 kim.py lee.py", &expected[..2]);
}

#[test]
fn students_with_similar_file_names_are_not_merged() {
    if !has_toolchain_for("a.py") || !has_toolchain_for("a.c") {
        return;
    }
    let correct = correct_program();
    let buggy = buggy_program();
    let files = [
        ("hw_3_20201111_kim.py", &*correct),
        ("hw_3_20202222_lee.py", &buggy),
        ("hw_03_20204444_choi.py", &correct),
        ("homework.py", &correct),
        ("homework (1).py", &buggy),
        ("main.py", &correct),
        ("park_hw3.py", &correct),
        ("Park_report.pdf", "%PDF"),
        ("main.c", &read_sample_program("bitmask.c")),
    ];
    let expected = [
        ("hw_3_20201111_kim", FULL_SCORE),
        ("hw_3_20202222_lee", ZERO_SCORE),
        ("hw_03_20204444_choi", FULL_SCORE),
        ("homework", NO_SCORE),
        ("homework (1)", NO_SCORE),
        ("main.py", FULL_SCORE),
        ("park_hw3", FULL_SCORE),
        ("Park_report", NO_SCORE),
        ("main.c", FULL_SCORE),
    ];
    let (_, gradebook) = assert_zip_grades(&files, &expected);
    assert!(
        note_for(&gradebook, "homework")
            .contains("same student as homework (1); the program passed 2 of 2")
    );
}

#[test]
fn the_homework_is_identified_among_a_students_other_files() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = correct_program();
    let buggy = buggy_program();
    let listing = run("code --code python");
    let library = "def solve(n, placed=()):
    free = [c for c in range(n) if all(c != q and abs(c - q) != len(placed) - r for r, q in enumerate(placed))]
    return 1 if len(placed) == n else sum(solve(n, placed + (c,)) for c in free)
";
    let guarded = format!("{library}if __name__ == '__main__':\n    print(solve(int(input())))");
    let test = "import unittest\nimport queens\nclass Test(unittest.TestCase):\n    pass\n";
    let files = [
        ("cho/homework.py", &*buggy),
        ("cho/example.py", &listing),
        ("bob/main.py", &buggy),
        ("bob/test.py", HELLO),
        ("ann/queens.py", &correct),
        ("ann/venv/pyvenv.cfg", ""),
        ("ann/venv/lib/a.py", &buggy),
        ("ann/node_modules/a/index.js", ""),
        ("ann/build/lib/a.py", &buggy),
        ("kim/queens.pyw", &correct),
        ("hw-alee/queens.py", library),
        ("hw-alee/test_queens.py", test),
        ("only/build/queens.py", &correct),
        ("two/first.py", &buggy),
        ("two/second.py", &correct),
        ("same/first.py", &correct),
        ("same/test.py", &correct),
        ("example/hw3.py", "n = int(input())\nprint(sum(k * k for k in range(n)))"),
        ("example/lecture_example.py", &correct),
        ("timed/queens.py", &guarded),
        ("timed/timing.py", "import queens\nprint('took', 1.5, 's')"),
        ("nested/main.py", "from src.solver import solve\nprint(solve(int(input())))"),
        ("nested/src/solver.py", library),
        ("late/lee.py", &correct),
        ("late/park.py", &correct),
        ("ruby/queens.rb", "puts 2"),
        ("ruby/square.py", "print(int(input()) ** 2)"),
    ];
    let expected = [
        ("cho", ZERO_SCORE),
        ("bob", ZERO_SCORE),
        ("ann", FULL_SCORE),
        ("kim", FULL_SCORE),
        ("hw-alee", FULL_SCORE),
        ("only", FULL_SCORE),
        ("two", NO_SCORE),
        ("same", FULL_SCORE),
        ("example", ZERO_SCORE),
        ("timed", FULL_SCORE),
        ("nested", FULL_SCORE),
        ("late", NO_SCORE),
        ("ruby", NO_SCORE),
    ];
    let (_, gradebook) = assert_zip_grades(&files, &expected);
    assert!(gradebook_cells(&gradebook, "bob", "file")[0].ends_with("main.py"));
    assert_eq!(note_for(&gradebook, "ann"), "");
    assert!(note_for(&gradebook, "two").contains("first.py passed 0 and second.py passed 2"));
}

#[test]
fn one_students_project_is_not_mistaken_for_a_whole_class() {
    if has_toolchain_for("a.py") {
        let (helper, main) = two_file_program();
        let files = [("bob/main.py", &*main), ("bob/solver.py", &helper)];
        assert_zip_grades(&files, &[("bob", FULL_SCORE)]);
        assert_grades(&TempFolder::with_files(&files), "4-5 bob", &[("bob", FULL_SCORE)]);
        let files = [("hw/kim.py", &*correct_program()), ("hw/queens.py", &correct_program())];
        assert_zip_grades(&files, &[("kim", FULL_SCORE), ("queens", FULL_SCORE)]);
        assert_zip_grades(
            &[("kim/queens.py", &correct_program()), ("kim/notes.pdf", "%PDF")],
            &[("kim", FULL_SCORE)],
        );
        let files = [
            ("README.md", ""),
            ("all/kim.py", &*correct_program()),
            ("all/lee.py", &correct_program()),
        ];
        assert_zip_grades(&files, &[("kim", FULL_SCORE), ("lee", FULL_SCORE)]);
    }
}

#[test]
fn the_most_complete_quiz_file_is_graded() {
    let mut shorter: serde_json::Value = serde_json::from_str(SAVED_QUIZ).unwrap();
    shorter["answers"] = serde_json::json!([]);
    let shorter = shorter.to_string();
    let files = [
        ("kim/nqueens-quiz-6-7.json", &*shorter),
        ("kim/nqueens-quiz-6-7 (1).json", SAVED_QUIZ),
        ("lee/nqueens-quiz-6-7.json", SAVED_QUIZ),
        ("lee/nqueens-quiz-6-7 (1).json", &shorter),
    ];
    let (_, gradebook) = assert_zip_grades(&files, &[("kim", ZERO_SCORE), ("lee", ZERO_SCORE)]);
    assert_eq!(
        [gradebook_cells(&gradebook, "kim", "quiz"), gradebook_cells(&gradebook, "lee", "quiz")],
        [["2"], ["2"]]
    );
}

#[test]
fn an_unreadable_submission_gets_no_score_instead_of_zero() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = correct_program();
    let files = [
        ("ok/a.py", &*correct),
        ("deep/1/2/3/4/5/6/7/8/9/a.py", &correct),
        (&format!("long/{}.py", "n".repeat(300)), &correct),
        ("rar/homework.rar", "Rar!"),
        ("rust/main.rs", "fn main() {}"),
        ("pasted/text.html", &format!("<pre>{correct}</pre>")),
        ("link/text.html", "<a href=\"https://example.org/queens\">here</a>"),
        ("hidden/.a.py", &correct),
        ("pdf/report.pdf", "%PDF"),
        ("nothing/.DS_Store", ""),
    ];
    let ungraded = ["deep", "long", "rar", "rust", "pasted", "link", "hidden"]
        .map(|student| (student, NO_SCORE));
    assert_zip_grades(
        &files,
        &[&ungraded[..], &[("ok", FULL_SCORE), ("pdf", ZERO_SCORE), ("nothing", ZERO_SCORE)]]
            .concat(),
    );
}

#[cfg(unix)]
#[test]
fn a_symlink_to_a_classmates_work_is_not_followed() {
    if has_toolchain_for("a.py") {
        let folder = TempFolder::with_files(&[
            ("all/kim/a.py", &correct_program()),
            ("all/lee/README.md", ""),
            ("all/oh/a.py", "import b"),
        ]);
        for link in ["all/lee/a.py", "all/oh/b.py"] {
            std::os::unix::fs::symlink("../kim/a.py", folder.path(link)).unwrap();
        }
        assert_grades(
            &folder,
            "4-5 all",
            &[("kim", FULL_SCORE), ("lee", NO_SCORE), ("oh", NO_SCORE)],
        );
    }
}

#[test]
fn canvas_names_with_groups_underscores_or_anonymous_ids_are_parsed() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = correct_program();
    let buggy = buggy_program();
    let (helper, main) = two_file_program();
    let groups = [
        ("team_1_101_9001_q.py", &*correct),
        ("team_2_102_9002_q.py", &correct),
        ("lab_1_103_9003_q.py", &buggy),
    ];
    let (folder, gradebook) = assert_zip_grades(
        &groups,
        &[("team_1", FULL_SCORE), ("team_2", FULL_SCORE), ("lab_1", ZERO_SCORE)],
    );
    assert_eq!(gradebook_cells(&gradebook, "lab_1", "id"), ["103"]);
    assert!(folder.path("pages/lab1_103_9003_feedback.html").is_file());

    let files = [("kim_minsu_101_9001_main.py", &*main), ("kim_minsu_101_9002_solver.py", &helper)];
    assert_zip_grades(&files, &[("kim_minsu", FULL_SCORE)]);
    let files = [
        ("anon_Ab3xZ_9001_main.py", &*main),
        ("anon_Ab3xZ_9002_solver.py", &helper),
        ("LATE_anon_q7Kp2_9003_q.py", &correct),
    ];
    assert_zip_grades(&files, &[("anon_Ab3xZ", FULL_SCORE), ("anon_q7Kp2", FULL_SCORE)]);
    assert_zip_grades(
        &[("leeann_101_9001_q.py", &correct), ("leeann_101_9002_report.pdf", "%PDF")],
        &[("leeann", FULL_SCORE)],
    );

    let files = [("leeann_101_9001_q.py", &*buggy), ("leeann_101_19001_q-1.py", &correct)];
    assert_zip_grades(&files, &[("leeann", FULL_SCORE)]);

    let other_task = "def f(n):\n    return n * f(n - 1) if n else 1\nprint(f(int(input())))";
    for first in ["leeann_101_9001_hw3-1.py", "leeann_101_9001_hw3.py"] {
        assert_zip_grades(
            &[(first, &correct), ("leeann_101_9002_hw3-2.py", other_task)],
            &[("leeann", FULL_SCORE)],
        );
    }
}

#[test]
fn moodle_blackboard_and_brightspace_names_are_parsed() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = correct_program();
    let buggy = buggy_program();
    let files = [
        ("Default group_assignsubmission_file/q.py", &*correct),
        ("Default group_assignsubmission_onlinetext/onlinetext.html", "<p>done</p>"),
    ];
    assert_zip_grades(&files, &[("Default group", FULL_SCORE)]);

    let files = [
        ("HW3_alee_attempt_2024-09-24-21-26-00.txt", "Name: Ann Lee (alee)"),
        ("HW3_alee_attempt_2024-09-24-21-26-00_q.py", &correct),
    ];
    assert_eq!(
        gradebook_cells(&assert_zip_grades(&files, &[("alee", FULL_SCORE)]).1, "alee", "id"),
        ["alee"]
    );

    let files = [
        ("index.html", "<html>"),
        ("397063-2557369 - Ann Lee - Sep 24, 2024 926 PM/q.py", &correct),
        ("397063-2557369 - Ann Lee - Sep 25, 2024 926 AM/q.py", &buggy),
    ];
    assert_eq!(
        gradebook_cells(&assert_zip_grades(&files, &[("Ann Lee", ZERO_SCORE)]).1, "Ann Lee", "id"),
        ["397063"]
    );
}

#[test]
fn a_result_that_a_teacher_must_review_gets_no_score() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let correct = correct_program();
    let listing = run("code --code python --algorithm promising");
    let starter = run("code --code python --algorithm promising --starter");
    let filled_in = format!("{}\n{listing}", starter.lines().next().unwrap());
    let files = [
        ("table.py", LOOKUP_TABLE),
        ("short-table.py", "print({4: 2, 5: 10}[int(input())])"),
        ("half-table.py", "input()\nprint(2)"),
        (
            "decoy.py",
            &format!("for i in range(30):\n    for j in range(30):\n        pass\n{LOOKUP_TABLE}"),
        ),
        ("window.py", &format!("raise OSError('no display name and no $DISPLAY')\n{correct}")),
        ("copy.py", &format!("# mine\nimport sys\n{}", listing.replace("promising", "is_ok"))),
        ("filled-in.py", &filled_in),
        ("one.py", &read_sample_program("first_only.py")),
        ("chatty.py", "print('hello', input())"),
        ("eight.py", &correct.replace("int(input())", "8")),
        ("library.py", &format!("import not_installed\n{correct}")),
        ("broken.py", "def f(:"),
    ];
    let expected = files.map(|(name, _)| match name.trim_end_matches(".py") {
        student @ "filled-in" => (student, FULL_SCORE),
        student @ "broken" => (student, ZERO_SCORE),
        student => (student, NO_SCORE),
    });
    let (_, gradebook) = assert_zip_grades(&files, &expected);
    for (student, reason) in [
        ("table", "without searching"),
        ("short-table", "without searching"),
        ("half-table", "without searching"),
        ("copy", "nqueens code"),
        ("one", "--expect any"),
        ("library", "not_installed"),
    ] {
        assert!(note_for(&gradebook, student).contains(reason), "{student}: {gradebook:#?}");
    }

    let large_only =
        correct.replace("search(0)\n", "found = 92 if n == 8 else search(0) or found\n");
    let folder = TempFolder::with_files(&[
        ("one.py", &read_sample_program("first_only.py")),
        ("large.py", &large_only),
    ]);
    assert_grades(&folder, "4-5 one.py --expect any", &[("one", FULL_SCORE)]);
    assert_grades(&folder, "4-5 one.py --expect all", &[("one", ZERO_SCORE)]);
    assert_grades(&folder, "7-8 large.py", &[("large", NO_SCORE)]);
}
