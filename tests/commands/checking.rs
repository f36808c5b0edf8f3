//! Tests of `check` and `replay --report`, which judge the output of a program.

use serde_json::{Value, json};

use super::*;

fn read_sample_output(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/outputs/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// Each row holds a sample output file, the arguments for `check`, the expected exit status, and
/// text that the report must contain.
const SAMPLE_OUTPUTS: [(&str, &str, i32, &str); 32] = [
    ("vectors.txt", "4", 0, "right: 2 boards read, 2 valid"),
    ("python-lists.txt", "6", 0, "counting from 0"),
    ("one-based-on-one-line.txt", "4", 0, "counting from 1"),
    ("packed-digits.txt", "6", 0, "strings of digits"),
    ("pairs.txt", "4", 0, "pairs"),
    ("row-strings.json", "4", 0, "grids"),
    ("zero-one-grids.txt", "4", 0, "grids"),
    ("square-grids.txt", "4", 0, "grids"),
    ("numbered-with-header.txt", "6", 0, "skipped"),
    ("three-then-count.txt", "6 --expect count", 0, "a count of 4"),
    ("count-only.txt", "8", 0, "right: the program printed a count of 92"),
    ("first-only.txt", "8 --expect any", 0, "right"),
    ("first-only.txt", "8", 1, "--expect any"),
    ("repeated-and-missing.txt", "6", 1, "0 invalid, 1 duplicate, 1 missing"),
    ("ends-on-last-row.txt", "5", 1, "11 boards read, 2 valid, 9 invalid, 0 duplicate, 8 missing"),
    ("prompt-before-first-row.txt", "6", 0, "4 boards read, 4 valid"),
    ("ruler-over-blank-grid.txt", "4", 0, "2 boards read, 2 valid"),
    ("ruler-over-numbered-lists.txt", "6", 0, "4 boards read, 4 valid"),
    ("chess-notation.txt", "6", 0, "4 boards read, 4 valid"),
    ("chinese-count.txt", "5", 0, "a count of 10"),
    ("count-with-replay-lines.txt", "4", 0, "a count of 2"),
    ("n1-numbered-title.txt", "1", 0, "1 board read"),
    ("n1-prompt-then-grid.txt", "1 --expect any", 0, "1 board read"),
    ("n3-empty-board-and-message.txt", "3 --expect any", 0, "0 boards read"),
    ("n3-prompt-then-crash.txt", "3", 2, "onwards does not say so"),
    ("n3-source-file-by-mistake.txt", "3", 2, "source"),
    ("empty-list.txt", "8", 1, "an empty list"),
    ("stale-results-of-larger-n.txt", "2", 1, "a board of size 6×6"),
    ("saved-boards-all-empty.txt", "5", 1, "All 10 boards are empty"),
    ("saved-lists-all-same.txt", "5", 1, "all identical"),
    ("no-line-test-count.txt", "5", 1, "only the diagonals"),
    ("no-diagonal-test-count.txt", "5", 1, "never tests"),
];

#[test]
fn check_gives_each_sample_output_its_verdict_in_any_encoding() {
    for (name, args, status, expected) in SAMPLE_OUTPUTS {
        for saved in saved_variants(&read_sample_output(name)) {
            let mut command = nqueens(&format!("check {args}"));
            command.write_stdin(saved);
            if status == 2 {
                assert_command_rejected(&mut command, expected);
                continue;
            }
            let report = stdout_of(&mut command, status);
            assert!(report.contains(expected), "{name}: {report}");
        }
    }
}

#[test]
fn check_names_a_known_bug_and_every_attacking_pair() {
    let report =
        stdout_of(nqueens("check 5").write_stdin(read_sample_output("ends-on-last-row.txt")), 1);
    assert_eq!(report.matches("shares a").count(), 9);
    assert!(
        report.contains(" 0 [Q]------[Q] Q\n") && report.contains("run: nqueens 5 --bug last-row"),
        "{report}"
    );
    for (args, name) in [
        (
            "solve 8 --bug one-diagonal --format board --order rows",
            "--bug one-diagonal --order rows",
        ),
        ("count 8 --bug last-row", "last-row"),
        ("solve 8 --algorithm greedy", "greedy"),
        ("solve 8 --bug no-undo", "whether it crashes"),
    ] {
        assert!(stdout_of(nqueens("check 8").write_stdin(run(args)), 1).contains(name), "{args}");
    }
}

#[test]
fn check_accepts_the_output_of_solve() {
    for n in 1..=9 {
        for (format, shared_options) in [
            ("pos", ""),
            ("board", ""),
            ("jsonl", ""),
            ("pos", "--base 1"),
            ("pos", "--block 0,0 --order rows"),
        ] {
            stdout_of(
                nqueens(&format!("check {n} {shared_options}"))
                    .write_stdin(run(&format!("solve {n} --format {format} {shared_options}"))),
                0,
            );
        }
    }
}

#[test]
fn check_respects_fixed_queens_and_blocked_squares() {
    let board = temp_file(b"....\nQ...\n....\n....");
    let printed = temp_file(b"1 3 0 2");
    stdout_of(nqueens("check --board").args([board.path(), printed.path()]), 0);
    let report =
        stdout_of(nqueens("check 4 --block 1,0").write_stdin(read_sample_output("vectors.txt")), 1);
    assert!(
        report.contains("1 valid, 1 invalid, 0 duplicate, 0 missing")
            && report.contains("not allow a queen at row 1, column 0"),
        "{report}"
    );
    assert!(
        stdout_of(nqueens("check 4 --block 1,0").write_stdin("1 3 0 2"), 1)
            .contains("--order rows")
    );
}

#[test]
fn check_prints_a_row_for_each_file_even_if_one_is_unreadable() {
    let files = [temp_file(b"92"), temp_file(b"227"), temp_file(b"hello")];
    let mut command = nqueens("check 8");
    let table = String::from_utf8(
        command
            .args(files.iter().map(|file| file.path()))
            .assert()
            .code(2)
            .get_output()
            .stdout
            .clone(),
    )
    .unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(
        rows[0].contains("right") && rows[1].contains("last-row") && rows[2].contains("no verdict"),
        "{table}"
    );
    assert_eq!(
        stdout_of(nqueens("check 8 --format json").args([files[0].path(), files[1].path()]), 1)
            .lines()
            .count(),
        2
    );
}

#[test]
fn check_needs_expect_any_for_boards_larger_than_17() {
    let first = run("solve 20 --limit 1");
    let report: Value = serde_json::from_str(&stdout_of(
        nqueens("check 20 --expect any --format json").write_stdin(&*first),
        0,
    ))
    .unwrap();
    assert_eq!(
        ["read", "valid", "invalid", "duplicate", "missing"].map(|key| report[key].clone()),
        [json!(1), json!(1), json!(0), json!(0), json!(null)]
    );
    nqueens("check 20").write_stdin(first).assert().code(2);
}

#[test]
fn input_over_the_size_limit_is_rejected() {
    let huge = temp_file(b"");
    huge.as_file().set_len(1 << 30).unwrap();
    assert_command_rejected(nqueens("check 8").arg(huge.path()), "256 MiB");
    #[cfg(unix)]
    assert_args_rejected("replay 8 /dev/zero --report", "64 MiB");
}

#[test]
fn replay_reports_the_first_mistake_in_any_encoding() {
    for saved in saved_variants("시작\nplace 0 0\nplace 2 1\nunplace 0 0\n") {
        let report = stdout_of(nqueens("replay 4 --report").write_stdin(saved), 1);
        assert!(
            report.starts_with("line ") && report.contains("recent queen is at row 2, column 1"),
            "{report}"
        );
    }
}

#[test]
fn replay_reads_the_json_lines_that_trace_prints() {
    for search in
        ["", "--algorithm scan", "--algorithm bitmask --order rows", "--queen 1,0 --block 3,3"]
    {
        assert!(
            stdout_of(
                nqueens("replay 6 --report")
                    .write_stdin(run(&format!("trace 6 --format jsonl {search}"))),
                0
            )
            .starts_with("No mistake")
        );
    }
    assert!(
        stdout_of(
            nqueens("replay 5 --report")
                .write_stdin(run("trace 5 --format jsonl --bug one-diagonal")),
            1
        )
        .starts_with("line 3: ")
    );
}

/// Each row holds a recorded run, the arguments for `replay`, the expected exit status, and text
/// that the report must contain.
const SAMPLE_REPLAYS: [(&str, &str, i32, &str); 13] = [
    ("last-queen-kept", "5", 0, "10 solutions"),
    ("last-level-silent", "5", 2, "last queen is never printed"),
    ("first-level-silent", "5", 2, "print `place` and `unplace` lines for it too"),
    ("test-on-entry", "4", 0, "2 solutions"),
    ("root-printed", "5", 0, "10 solutions"),
    ("bit-as-column", "5", 0, "10 solutions"),
    ("mirror-half", "6", 0, "symmetry"),
    ("explicit-stack", "4", 2, "never shows a queen being removed"),
    ("blocked-tested-last", "--board blocked-tested-last.board", 1, "inefficient but not wrong"),
    ("crash-early", "7", 1, "output ends here"),
    ("any-square-recount", "4", 1, "48 solutions instead of 2"),
    ("same-square-again", "4", 1, "a second time"),
    ("loop-one-too-wide", "5", 1, "loop bounds"),
];

#[test]
fn replay_gives_each_sample_run_its_verdict_in_any_encoding() {
    let folder = format!("{}/tests/data/replays", env!("CARGO_MANIFEST_DIR"));
    for (name, args, status, expected) in SAMPLE_REPLAYS {
        for saved in
            saved_variants(&std::fs::read_to_string(format!("{folder}/{name}.txt")).unwrap())
        {
            let mut command = nqueens(&format!("replay {args} --report"));
            command.current_dir(&folder).write_stdin(saved);
            if status == 2 {
                assert_command_rejected(&mut command, expected);
            } else {
                assert!(stdout_of(&mut command, status).contains(expected), "{name}");
            }
        }
    }
}

#[test]
fn replay_judges_only_the_start_of_oversized_input() {
    let oversized = format!("{}\n", "-".repeat(999)).repeat(70_000);
    let report = stdout_of(
        nqueens("replay 4 --report").write_stdin(format!("place 0 0\nplace 1 1\n{oversized}")),
        1,
    );
    assert!(report.starts_with("line 2: "), "{report}");
    assert_command_rejected(
        nqueens("replay 4 --report").write_stdin(format!("place 0 0\n{oversized}")),
        "the first 64 MiB",
    );
}
